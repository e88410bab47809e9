"""The facts that make up a character's history. Their JSON is part of the stored format."""

from dataclasses import dataclass, field

from rules.dice import Roll

Value = int | str | list[str] | dict[str, int] | None


@dataclass(frozen=True, slots=True)
class Detail:
    """One thing that was rolled, chosen or changed."""

    kind: str
    # The id or name of what it happened to.
    subject: str = ""
    before: Value = None
    after: Value = None
    roll: Roll | None = None


@dataclass(frozen=True, slots=True)
class Event:
    kind: str
    # The step, group, skill, tracker or crew that it concerns.
    subject: str = ""
    details: list[Detail] = field(default_factory=list)
    outcome: str = ""
    numbers: dict[str, int] = field(default_factory=dict)
