"""Conditions: named troubles, each with a severity that makes checks harder."""

from pydantic import Field

from rules import limits
from rules.characters.character import Character
from rules.games.fields import Model
from rules.history.events import Detail, Event
from rules.parsing.names import require_distinct, spelled_as
from rules.parsing.numbers import parse_change, read_conditions, within
from rules.parsing.text import checked
from rules.refusal import Refusal

# What `/track` calls a condition that the character does not have yet.
NEW = "Condition"


class ConditionsRule(Model):
    """Of the conditions that apply to a check, the worst is subtracted from it."""

    worst: int = Field(default=12, ge=1, le=100)
    """The highest severity."""


def require_legal(character: Character, conditions: dict[str, int]) -> None:
    if len(conditions) > limits.CONDITIONS:
        raise Refusal(f"The limit is {limits.CONDITIONS} conditions. Clear one with =0 first.")
    require_distinct([*(t.name for t in character.game.trackers.values()), NEW, *conditions])


def track(character: Character, name: str, typed: str) -> Event:
    rule, held, details = character.game.file.conditions, dict(character.conditions), []
    assert rule is not None
    changes = read_conditions(typed, held) if name == NEW else [(name, parse_change(typed))]
    for typed_name, change in changes:
        name = spelled_as(checked(typed_name, limits.LABEL), held)
        before = held.get(name, 0)
        severity = within(max(change.applied_to(before), 0), "Severity", 0, rule.worst)
        if not severity and not before:
            raise Refusal(f"There is no “{name}” to ease. To add it, write: {name} 2")
        held[name] = severity
        details.append(Detail("severity", name, before, severity))
    held = {name: severity for name, severity in held.items() if severity}
    require_legal(character, held)
    character.conditions = held
    return Event("condition", details=details)
