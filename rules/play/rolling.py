"""Making a check from a sheet, and paying to reroll it."""

from collections import ChainMap
from collections.abc import Sequence

from rules.characters.character import Attempted, Character, Values
from rules.characters.skills import UNTRAINED
from rules.dice import Dice, Roll
from rules.games.fields import Formula
from rules.games.numbers import Derived, Score
from rules.history.events import Detail, Event
from rules.parsing.text import fold
from rules.play import trackers
from rules.play.checks import RollOver
from rules.prompts import Button, Option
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
    found |= {quantity.name: _of_number(quantity, values) for quantity in game.checked_with}
    if rule.untrained:
        for name in (*sorted(skill.name for skill in rule.by_name.values()), UNTRAINED):
            found.setdefault(name, _of_skill(rule.untrained, name, 0, values))
    return found


def _of_number(quantity: Score | Derived, values: Values) -> int:
    if isinstance(quantity, Derived):
        return quantity.value(values)
    current = values.character.game.trackers.get(f"current_{quantity.id}")
    return quantity.modifier_at((current or quantity).value(values), values)


def _of_skill(formula: Formula, name: str, rank: int, values: Values) -> int:
    game, local = values.character.game, {"score": rank, "stat": 0}
    if "stat" in formula.expression.names:
        skill = game.skills.by_name.get(fold(name))
        local["stat"] = _of_number(game.score(skill.stat), values) if skill and skill.stat else 0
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


def check(
    character: Character,
    name: str,
    dice: Dice,
    modifier: int = 0,
    conditions: Sequence[str] = (),
    target: int | None = None,
) -> Event:
    """Of the conditions that apply, only the worst counts."""
    rule, last = character.game.check, character.last_check
    assert rule is not None
    if target is not None and not isinstance(rule, RollOver):
        raise Refusal(f"{character.game.title} has no target numbers. Use a modifier instead.")
    worst = max(conditions, key=character.conditions.__getitem__, default="")
    attempt = Attempted(
        serial=last.serial + 1 if last else 1,
        name=name,
        score=scores(character)[name],
        modifier=modifier,
        condition=worst,
        severity=character.conditions.get(worst, 0),
        target=target,
        faces=[],
    )
    roll = rule.dice.expression.roll(dice, ChainMap({"score": attempt.adjusted}, character.values))
    if rule.reroll:
        attempt.faces, character.last_check = list(roll.faces), attempt
    return _judged(character, attempt, roll, [])


def _judged(character: Character, attempt: Attempted, roll: Roll, earlier: list[Detail]) -> Event:
    rule = character.game.check
    assert rule is not None
    outcome, numbers = rule.judge(attempt, roll.total)
    for name, faces in (("critical success", rule.critical), ("fumble", rule.fumble)):
        if faces and not faces.distance(roll.total):
            outcome = name
    details = [*earlier, Detail("check", attempt.condition, after=attempt.severity, roll=roll)]
    details += [Detail("down", t.id, after=value) for t, value in trackers.down(character)]
    numbers |= {"score": attempt.score, "modifier": attempt.modifier}
    return Event(
        "check", attempt.name, details, "disaster" if attempt.disaster else outcome, numbers
    )


def rerolls(character: Character) -> list[Button]:
    """Buttons that follow the latest check. Their values differ from any earlier ones."""
    rule, attempt = character.game.check, character.last_check
    tracker = rule and rule.reroll and character.game.tracker_named(rule.reroll.tracker)
    if not (tracker and attempt) or attempt.disaster or tracker.value(character.values) < 1:
        return []
    return [
        Button("reroll", f"Reroll the {face} (1 {tracker.name})", value=f"{attempt.serial}.{die}")
        for die, face in enumerate(attempt.faces)
    ]


def reroll(character: Character, value: str, dice: Dice) -> Event:
    """The new die stands."""
    game, rule, attempt = character.game, character.game.check, character.last_check
    assert rule is not None
    assert rule.reroll is not None
    assert attempt is not None
    tracker = game.tracker_named(rule.reroll.tracker)
    assert tracker is not None
    die, sides = (
        int(value.rpartition(".")[2]),
        rule.dice.expression.bounds({})[1] // len(attempt.faces),
    )
    face = dice.face(sides)
    left = tracker.value(character.values) - 1
    trackers.set_value(character, tracker, left)
    roll = Roll(f"1d{sides}", (face,), face)
    details = [Detail("reroll", tracker.id, attempt.faces[die], left, roll)]
    attempt.faces[die], attempt.serial = face, attempt.serial + 1
    if face == rule.reroll.disaster:
        attempt.disaster = True
        details.append(trackers.lower_maximum(character, tracker, left))
        details += [Detail("must_retire")] if character.retired else []
    whole = Roll(rule.dice.expression.text, tuple(attempt.faces), sum(attempt.faces))
    return _judged(character, attempt, whole, details)
