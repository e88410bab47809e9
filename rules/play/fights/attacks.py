"""An attack: its weapon and range, and what a hit does."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pydantic import BaseModel

from rules.characters.character import Character
from rules.dice import Dice, Roll, parse
from rules.dice.typed import read_labelled
from rules.history.events import Detail, Event
from rules.parsing.names import matching, resolve
from rules.parsing.numbers import Change
from rules.parsing.text import fold, listed
from rules.play import checkable, conditions
from rules.play.amounts import Amount
from rules.play.fights import harm
from rules.play.names import numbers_of
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.games.game import Game

# What a history says that a check or a change was for.
LABEL = "an attack"
_HITS = ("success", "critical success")
_MISSES = ("failure", "fumble", "disaster")
_DISTANCE = re.compile(r"(\d{1,9}(?:\.\d{1,3})?) ?(km|m|ft)?")
# From what people may type to what `_DISTANCE` reads.
_SPELLINGS = {
    r"kilomet(?:re|er)s?$": "km",
    r"met(?:re|er)s?$": "m",
    r"(?:feet|foot|ft\.)$": "ft",
    r"(?<=\d),(?=\d{3})": "",
}
_METRES = {"km": 1000.0, "m": 1.0, "ft": 0.3048}


class Hit(BaseModel):
    amount: int
    # The name of the wound, in a game where a hit is one.
    wound: str = ""
    roll: Roll | None = None

    def __str__(self) -> str:
        return f"{self.wound} {self.amount}" if self.wound else f"{self.amount:,} damage"


def weapons(game: Game) -> dict[str, dict[str, int]]:
    """Each skill that attacks, with its modifier at each range. Empty if any check can attack."""
    return {
        (skill.name if (skill := game.listed_skill(name)) else name): weapon.modifiers
        for weapon in game.file.attack.kinds
        for name in weapon.skills
    }


def weapon_declared(character: Character, action: str) -> str:
    """The weapon that a fight's action names, or the best of those with the range that it names."""
    known = weapons(character.game)
    meant = [name for name in known if name == action or name.endswith(f"({action})")]
    meant = meant or [name for name in known if range_declared(character.game, name, action)]
    return max(meant, key=lambda name: character.skills.get(name, -1), default="")


def range_declared(game: Game, weapon: str, action: str) -> str:
    """The range after an action's comma, as in “Melee, matched”, if that weapon has it."""
    said = fold(action.partition(",")[2])
    return next((name for name in weapons(game).get(weapon, {}) if fold(name) == said), "")


def weapon_meant(character: Character, typed: str) -> str:
    """With nothing typed, the character's best weapon."""
    known = weapons(character.game)
    if known and typed:
        labels = {o.label: o.value for o in checkable.options(character) if o.value in known}
        return resolve(typed, list(known), "weapon", labels)
    if held := [name for name in character.skills if name in known]:
        return max(held, key=character.skills.__getitem__)
    if not typed:
        choice = f": {listed(list(known), 'or')}" if known else ""
        raise Refusal(f"Say which skill the attack uses, in the skill option{choice}.")
    return checkable.name_meant(character, typed)


def range_meant(game: Game, weapon: str, typed: str) -> tuple[str, int]:
    """A range and its modifier. A distance between two ranges counts as the further."""
    modifiers = weapons(game).get(weapon, {})
    if not modifiers:
        if typed:
            raise Refusal(f"{weapon or game.title} has no ranges. Use a modifier instead.")
        return "", 0
    choices = listed([f"{name} ({modifier:+})" for name, modifier in modifiers.items()], "or")
    if not typed:
        raise Refusal(f"Give the range for {weapon}, in the range option: {choices}.")
    found, plain = matching(typed, modifiers), fold(typed)
    for spelling, short in _SPELLINGS.items():
        plain = re.sub(spelling, short, plain)
    if distance := _DISTANCE.fullmatch(plain):
        bands = [(_DISTANCE.fullmatch(fold(name)), name) for name in modifiers]
        if measured := [(band, name) for band, name in bands if band]:
            wanted = _in_metres(distance, measured[0][0][2] or "m")
            reaching = [(_in_metres(band, "m"), name) for band, name in measured]
            found = [name for metres, name in sorted(reaching) if metres >= wanted][:1]
    if len(found) != 1:
        raise Refusal(f"{weapon} has no attack at “{typed[:40]}”. Choose {choices}.")
    return found[0], modifiers[found[0]]


def _in_metres(distance: re.Match[str], usual_unit: str) -> float:
    return float(distance[1]) * _METRES[distance[2] or usual_unit]


def require_no_damage(game: Game, typed: str) -> None:
    """For a game in which a hit is a wound."""
    if typed:
        raise Refusal(f"In {game.title} the throw says how bad a hit is. Leave out the damage.")


def damage_formula(character: Character, typed: str) -> str:
    """Checked before the attack is rolled, so that a slip costs no roll."""
    game = character.game
    if game.file.attack.wounds:
        require_no_damage(game, typed)
        return ""
    if not typed:
        raise Refusal(f"{game.title} has no set damage. Add the damage option, as in damage: 1d8+2")
    if fold(typed).startswith("-"):
        raise Refusal("Give the damage without a minus sign, as in damage: 1d8+2")
    return read_labelled(typed, numbers_of(character)).formula.text


def table_judges(check: Event) -> bool:
    """A graded check, or one with no number to reach, does not say whether it hits."""
    return check.outcome not in (*_HITS, *_MISSES)


def hit_of(
    character: Character, check: Event | None, damage: str, dice: Dice, earlier: Roll | None
) -> Hit | None:
    """What the check does as it stands. Damage that was rolled `earlier` is not rolled again."""
    if check and check.outcome in _MISSES:
        return None
    rule = character.game.file.wounds
    if not (check and rule and character.game.file.attack.wounds):
        roll = earlier or parse(damage).roll(dice, numbers_of(character))
        return Hit(amount=max(roll.total, 0), roll=roll)
    lowest = min(
        face for d in check.details if d.kind == "check" and d.roll for face in d.roll.faces
    )
    _, place = min((p.roll.distance(lowest), p.name) for p in rule.places if p.roll)
    return Hit(amount=check.numbers.get("margin", 1), wound=rule.name_at(place))


def take(character: Character, hit: Hit) -> Event:
    if not hit.wound:
        return harm.damage(character, Amount(Change("-", hit.amount), reason=LABEL))
    severity = min(hit.amount, character.game.file.conditions.worst)
    reason = Detail("reason", after=LABEL)
    return conditions.change(character, [(hit.wound, Change("", severity))], [reason])
