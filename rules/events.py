"""What happened to a character. Events are stored, and make up its history."""

from dataclasses import dataclass, field
from typing import Literal

from rules.dice import Roll

Mood = Literal["neutral", "good", "bad", "fatal"]


@dataclass(frozen=True, slots=True)
class Line:
    label: str
    text: str = ""
    roll: Roll | None = None


@dataclass(frozen=True, slots=True)
class Event:
    kind: str
    title: str
    lines: list[Line] = field(default_factory=list)
    mood: Mood = "neutral"
    # A posted event stays in the channel as an embed of its own. The rest are only in the history.
    posted: bool = True


def chose(kind: str, title: str, *lines: Line) -> Event:
    return Event(kind, title, list(lines), posted=False)
