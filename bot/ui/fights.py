"""A fight's board, which always fits one embed."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import Embed

from bot.ui.embeds import pages
from bot.ui.text import clip, escape
from rules.characters.character import Character
from rules.play import trackers
from rules.play.fights import harm
from rules.play.fights.foes import SKILL
from rules.sheet import Tracker

# The most characters of a name and of its numbers, from roomy down to what 30 lines always fit in.
_WIDTHS = [(40, 300), (30, 120), (24, 70), (20, 36)]


class BoardLine(NamedTuple):
    name: str
    is_alive: bool
    can_act: bool
    # The initiative or the declared action.
    place: str
    numbers: str
    is_current: bool


def _tracker(tracker: Tracker) -> str:
    maximum = "" if tracker.maximum is None else f"/{tracker.maximum}"
    return f"{tracker.name} {tracker.value}{maximum}".replace(" ", "\xa0")


def numbers_of(character: Character) -> str:
    """Its trackers but for money and the like, with conditions before counters."""
    shown = trackers.shown(character)
    unbounded = {rule.name for rule in trackers.held(character) if not rule.max}
    unbounded -= {harm.health_name(character.game)}
    shown.sort(key=lambda t: t.name in character.counters and t.maximum is None)
    parts = [_tracker(tracker) for tracker in shown if tracker.name not in unbounded]
    return " · ".join(parts)


def foe_numbers(foe: Character, damage: str) -> str:
    parts = [f"{SKILL} {foe.skills[SKILL]}"] if foe.game.check else []
    parts += [f"{foe.game.label(key)} {value}" for key, value in foe.scores.items()]
    return " · ".join(filter(None, [numbers_of(foe), *parts, damage and f"Damage {damage}"]))


def state_of(character: Character) -> str:
    """All that the table is told of a foe."""
    if character.fate != "ready":
        return character.fate
    return "down" if harm.is_down(character) else "hurt" if harm.is_hurt(character) else ""


def _line(row: BoardLine, name_width: int, width: int) -> str:
    name = escape(clip(row.name, name_width))
    if not row.can_act:
        name = f"{'' if row.is_alive else '💀 '}~~{name}~~"
    elif row.is_current:
        name = f"▶ **{name}**"
    rest = " · ".join(filter(None, [row.place, row.numbers]))
    return f"{name} · {escape(clip(rest, width))}" if rest else name


def board(
    title: str, rows: Sequence[BoardLine], advice: str, *, colour: int, footer: str = ""
) -> Embed:
    for widths in _WIDTHS:
        lines = "\n".join(_line(row, *widths) for row in rows)
        said = "\n".join(f"*{escape(line)}*" for line in clip(advice, 200).splitlines())
        text = "\n\n".join(filter(None, [lines, said]))
        first, *rest = pages(title, text, colour=colour, footer=footer)
        if not rest:
            break
    return first
