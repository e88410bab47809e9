"""What happened to a character. Events are stored, and make up its history."""

from collections.abc import Sequence
from dataclasses import dataclass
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
    lines: Sequence[Line] = ()
    mood: Mood = "neutral"
    # A posted event stays in the channel as an embed of its own. The rest are only in the history.
    posted: bool = True


def chose(kind: str, title: str, *lines: Line) -> Event:
    return Event(kind, title, lines, posted=False)
