"""An event as one line of plain text, for a file rather than a message."""

from rules.dice import Roll
from rules.games.game import Game
from rules.history.events import Event
from rules.history.wording import report
from rules.sheet import Line


def in_one_line(event: Event, game: Game) -> str:
    """As in “Rest. Luck: 2d6 [1, 3] = 4, 2 → 6”."""
    worded = report(event, game)
    parts = (part.removesuffix(".") for part in (worded.title, *map(_line, worded.lines)))
    return " ".join(". ".join(filter(None, parts)).split())


def _line(line: Line) -> str:
    text = ", ".join(filter(None, [_roll(line.roll) if line.roll else "", line.text]))
    return ": ".join(filter(None, [line.label, text]))


def _roll(roll: Roll) -> str:
    faces = f" {list(roll.faces)}" if roll.faces not in ((), (roll.total,)) else ""
    return f"{roll.notation}{faces} = {roll.total}"
