"""What a character can make a check with, and which of those a player means."""

from collections import ChainMap

from rules.characters.character import Character, Values
from rules.characters.skills import UNTRAINED
from rules.games.notation import Formula
from rules.games.numbers import Derived, Score
from rules.parsing.lists import read_names
from rules.parsing.names import matching, resolve, spelled_as
from rules.parsing.text import fold
from rules.play import wounds
from rules.play.checks import RollUnder
from rules.prompts import Option
from rules.refusal import Refusal


def scores(character: Character) -> dict[str, int]:
    """What each thing that can be checked brings to the roll, likeliest first."""
    game, values, rule = character.game, character.values, character.game.skills
    if game.check is None:
        return {}
    found = {
        name: _of_skill(rule.modifier, name, rank, values)
        for name, rank in character.skills.items()
    }
    found |= {quantity.name: brought_by(quantity, values) for quantity in game.checked_with}
    for skill in rule.by_name.values():
        if skill.base is not None and skill.name not in found:
            found[skill.name] = _of_skill(rule.modifier, skill.name, skill.base, values)
    if rule.untrained:
        for name in (*sorted(skill.name for skill in rule.by_name.values()), UNTRAINED):
            found.setdefault(name, _of_skill(rule.untrained, name, 0, values))
    return found


def brought_by(quantity: Score | Derived, values: Values) -> int:
    if isinstance(quantity, Derived):
        return quantity.value(values)
    current = values.character.game.trackers.get(f"current_{quantity.id}")
    score = (current or quantity).value(values)
    is_under = isinstance(values.character.game.check, RollUnder)
    return score if is_under else quantity.modifier_at(score, values)


def _of_skill(formula: Formula, name: str, rank: int, values: Values) -> int:
    game, local = values.character.game, {"score": rank, "stat": 0}
    if "stat" in formula.expression.names:
        skill = game.skills.by_name.get(fold(name))
        local["stat"] = brought_by(game.score(skill.stat), values) if skill and skill.stat else 0
    return formula.expression.value(ChainMap(local, values))


def options(character: Character) -> list[Option]:
    game = character.game
    notes = {q.name: q.about for q in game.checked_with if isinstance(q, Score)}
    return [
        Option(name, f"{name} {game.check.shown(score)}", notes.get(name, ""))
        for name, score in scores(character).items()
        if game.check
    ]


def aliases(character: Character) -> dict[str, str]:
    """What else people may type: a fuller name, or an option's whole label."""
    longer = {
        q.long: q.name for q in character.game.checked_with if isinstance(q, Score) and q.long
    }
    return longer | {option.label: option.value for option in options(character)}


def stand_ins(character: Character) -> dict[str, Score]:
    """For each listed skill that the character lacks, the score that a check falls back to."""
    game, held = character.game, set(map(fold, character.skills))
    if game.skills.untrained or game.check is None:
        return {}
    listed = ((key, s) for key, s in game.skills.by_name.items() if s.base is None)
    return {s.name: game.score(s.stat) for key, s in listed if s.stat and key not in held}


def untrained_options(character: Character) -> list[Option]:
    rule, values = character.game.check, character.values
    return [
        Option(name, f"{name} (untrained: {stat.name} {rule.shown(brought_by(stat, values))})")
        for name, stat in stand_ins(character).items()
        if rule
    ]


def name_meant(character: Character, typed: str) -> str:
    """Part of a name on the sheet beats part of a skill that is not, but not the whole of one."""
    if typed in (names := list(scores(character))):
        return typed
    if not names:
        raise Refusal(f"{character.game.title} has no checks. Use /roll instead.")
    other_names, untrained = aliases(character), list(stand_ins(character))
    if (whole := spelled_as(typed, [*names, *other_names, *untrained])) in untrained:
        return whole
    if not matching(typed, [*names, *other_names]) and untrained:
        other_names = {option.label: option.value for option in untrained_options(character)}
        if matching(typed, [*untrained, *other_names]):
            names = untrained
    return resolve(typed, names, "skill or stat", other_names)


def conditions_meant(character: Character, typed: str) -> list[str]:
    """Naming a wound names all those to its place, so that the worst of them counts."""
    held, meant = list(character.conditions), list[str]()
    for name in read_names(typed, held) if typed else ():
        found = {tuple(wounds.beside(character, match)) for match in matching(name, held)}
        meant += found.pop() if len(found) == 1 else [resolve(name, held, "condition")]
    return meant
