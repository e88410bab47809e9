"""Making a check from a sheet, applying a condition to it, and paying to reroll it."""

from collections import ChainMap
from collections.abc import Sequence
from zlib import crc32

from rules import limits
from rules.characters.character import Character, LastCheck
from rules.dice import Dice, Roll
from rules.history.events import Detail, Event
from rules.parsing.text import checked
from rules.play import trackers
from rules.play.checkable import brought_by, scores, stand_ins
from rules.play.checks import RollOver
from rules.prompts import Button
from rules.refusal import Refusal

_MOST_OFFERED = 5


def check(
    character: Character,
    name: str,
    dice: Dice,
    modifier: int = 0,
    conditions: Sequence[str] = (),
    target: int | None = None,
    *,
    label: str = "",
    by_gm: bool = False,
    score: int | None = None,
) -> Event:
    """Of the conditions that apply, only the worst counts. `score` is for a foe with no sheet."""
    rule, last = character.game.check, character.last_check
    assert rule is not None
    if target is not None and not isinstance(rule, RollOver):
        raise Refusal(f"{character.game.title} has no target numbers. Use a modifier instead.")
    stat = None
    if score is None and (score := scores(character).get(name)) is None:
        stat = stand_ins(character)[name]
        score = brought_by(stat, character.values)
    worst = max(conditions, key=character.conditions.__getitem__, default="")
    attempt = character.last_check = LastCheck(
        serial=last.serial + 1 if last else 1,
        name=name,
        score=score,
        modifier=modifier,
        condition=worst,
        severity=character.conditions.get(worst, 0),
        target=target,
        faces=[],
        label=checked(label, limits.DESCRIPTION, required=False),
        stand_in=stat.name if stat else "",
        by_gm=by_gm,
    )
    return _judged(character, attempt, _rolled(character, attempt, dice), [])


def _rolled(character: Character, attempt: LastCheck, dice: Dice) -> Roll:
    rule = character.game.check
    assert rule is not None
    roll = rule.dice.expression.roll(dice, ChainMap({"score": attempt.adjusted}, character.values))
    attempt.faces = list(roll.faces) if rule.reroll else []
    return roll


def _judged(character: Character, attempt: LastCheck, roll: Roll, earlier: list[Detail]) -> Event:
    rule, attempt.roll = character.game.check, roll
    assert rule is not None
    outcome, numbers = rule.judge(attempt, roll.total)
    for name, faces in (("critical success", rule.critical), ("fumble", rule.fumble)):
        if faces and not faces.distance(roll.total):
            outcome = name
    details = [Detail("label", after=attempt.label)] if attempt.label else []
    details += [Detail("stand_in", attempt.stand_in)] if attempt.stand_in else []
    details += [*earlier, Detail("check", attempt.condition, after=attempt.severity, roll=roll)]
    details += [Detail("down", t.id, after=value) for t, value in trackers.down(character)]
    if worse := _worse_conditions(character, attempt):
        details.append(Detail("not_applied", after=worse))
    numbers |= {"score": attempt.score, "modifier": attempt.modifier}
    return Event(
        "check", attempt.name, details, "disaster" if attempt.disaster else outcome, numbers
    )


def _worse_conditions(character: Character, attempt: LastCheck) -> dict[str, int]:
    """Those that would count for more than whatever was applied, from the worst."""
    held = sorted(character.conditions.items(), key=lambda condition: -condition[1])
    return {name: severity for name, severity in held if severity > attempt.severity}


def applicable(character: Character) -> list[Button]:
    """Buttons that count a condition against the latest check after all."""
    rule, attempt = character.game.check, character.last_check
    if not (rule and attempt and attempt.roll) or attempt.disaster:
        return []
    verb = "Roll again with" if rule.is_pool else "Apply"
    return [
        Button("apply", f"{verb} {name} (-{severity})", value=f"{attempt.serial}.{_token(name)}")
        for name, severity in _worse_conditions(character, attempt).items()
    ][:_MOST_OFFERED]


def _token(condition: str) -> str:
    return f"{crc32(condition.encode()):x}"


def apply_condition(character: Character, value: str, dice: Dice) -> Event:
    """The dice stand, unless the condition changes how many there are."""
    rule, attempt = character.game.check, character.last_check
    assert rule is not None
    assert attempt is not None
    assert attempt.roll is not None
    name = next(n for n in character.conditions if _token(n) == value.rpartition(".")[2])
    attempt.condition, attempt.severity = name, character.conditions[name]
    attempt.serial += 1
    roll = _rolled(character, attempt, dice) if rule.is_pool else attempt.roll
    return _judged(character, attempt, roll, [])


def rerolls(character: Character) -> list[Button]:
    """Buttons that follow the latest check. Their values differ from any earlier ones."""
    rule, attempt = character.game.check, character.last_check
    tracker = rule and rule.reroll and character.game.tracker_named(rule.reroll.tracker)
    if not (tracker and attempt) or attempt.disaster or character.trackers.get(tracker.id, 0) < 1:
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
