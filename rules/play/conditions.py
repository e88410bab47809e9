"""Conditions: named troubles, each with a severity that makes checks harder."""

import re
from collections.abc import Sequence

from pydantic import Field

from rules import limits
from rules.characters.character import Character
from rules.dice import Dice, parse
from rules.dice.tray import FewDice
from rules.dice.typed import looks_like_notation
from rules.games.fields import Model
from rules.history.events import Detail, Event
from rules.parsing.lists import read_names
from rules.parsing.names import spelled_as
from rules.parsing.numbers import Change, read_conditions, within
from rules.parsing.text import checked, fold, listed, tidy
from rules.play import trackers, wounds
from rules.play.names import require_legal_names
from rules.refusal import Refusal

_DICE = re.compile(r"(?<!\w)\d*d\d+(?:\+\d+)?(?!\w)", re.I)
# Small letters after the last severity. A capital, a comma or “and” starts another condition.
_REASON = re.compile(r"(?<=\d) (?!and )([a-z]\D*)$")


class ConditionsRule(Model):
    """Of the conditions that apply to a check, the worst is subtracted from it."""

    worst: int = Field(default=100, ge=1, le=100)
    """The highest severity."""
    needs_severity: bool = False
    """Whether a condition must be given one. Otherwise a bare name has severity 1."""


class NothingToEase(Refusal):
    """All that was asked is to ease or clear a condition that the character lacks."""


def add(character: Character, typed: str, dice: Dice) -> Event:
    """Conditions as typed with their names: `Wounded 2, Tired +1`."""
    text, held, notes = tidy(typed, lines=True), character.conditions, list[Detail]()

    dice = FewDice(dice)

    def rolled(found: re.Match[str]) -> str:
        roll = parse(found[0]).roll(dice, {})
        notes.append(Detail("dice", roll=roll))
        return str(roll.total)

    text = _DICE.sub(rolled, text)
    if (reason := _REASON.search(text)) and not looks_like_notation(reason[1]):
        notes.append(Detail("reason", after=checked(reason[1], limits.DESCRIPTION)))
        text = text[: reason.start()]
    if character.game.file.conditions.needs_severity or any(map(str.isdigit, text)):
        return change(character, read_conditions(text, held), notes)
    if not (names := [spelled_as(name, held) for name in read_names(text, held)]):
        raise Refusal("Name the condition, as in Prone or Poisoned 10.")
    return change(character, [(name, Change("", held.get(name, 1))) for name in names], notes)


def change(
    character: Character, changes: Sequence[tuple[str, Change]], notes: Sequence[Detail] = ()
) -> Event:
    """A bare number sets a condition, but for a wound it is one more wound."""
    file, held, details, worsened = character.game.file, dict(character.conditions), [], []
    numbers = [*(rule.name for rule in trackers.held(character)), *character.counters]
    for typed_name, asked in changes:
        name = spelled_as(checked(typed_name, limits.LABEL), held)
        if name not in held and fold(name) in map(fold, numbers):
            raise Refusal(f"{name} is a tracker or a counter here, so it can’t be a condition too.")
        if file.wounds and file.wounds.place_of(name):
            if name not in held and not file.wounds.says_wound(name):
                name = spelled_as(file.wounds.name_at(name), held)
            if asked.amount and not asked.operator:
                name = wounds.unused_name(name, held)
        before = held.get(name, 0)
        severity = within(max(asked.applied_to(before), 0), "Severity", 0, file.conditions.worst)
        if not severity and not before:
            refusal = NothingToEase if len(changes) == 1 else Refusal
            there = [other for other in wounds.beside(character, name) if other != name]
            advice = f"Try {listed(there, 'or')}." if there else f"To add it, write: {name} 2"
            raise refusal(f"There is no “{name}” to ease. {advice}")
        held[name] = severity
        details.append(Detail("severity", name, before, severity))
        worsened += [name] if severity > before else []
        if file.wounds and not before and file.wounds.says_wound(name):
            notes = [*notes, *([] if file.wounds.place_of(name) else [Detail("no_place", name)])]
    held = {name: severity for name, severity in held.items() if severity}
    require_legal_names(character, held, character.counters)
    was_alive, died_of_them = character.alive, wounds.are_fatal(character)
    character.conditions = held
    results, kills = wounds.consequences(character, worsened)
    if kills:
        character.alive = False
    elif died_of_them and not (wounds.are_fatal(character) or character.died_in_creation):
        character.alive = not trackers.is_dead(character)
    if character.alive != was_alive:
        results.append(Detail("died") if was_alive else Detail("fate", before="dead"))
    return Event("condition", details=[*details, *notes, *results])
