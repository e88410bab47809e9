"""A roll and its working, in one message however many dice it has."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from discord import Embed

from bot.ui.embeds import MESSAGE_BUDGET, bold, pages
from bot.ui.text import clip, escape
from rules.dice.tray import Fallen
from rules.dice.working import Working

_TITLE = 200
# What is left for the working when a long title and author stand on each of two embeds.
_ROOM = MESSAGE_BUDGET - 1000


class Drawn(NamedTuple):
    embeds: list[Embed]
    # The whole working, where the embeds could not hold it.
    overflow: str = ""


def _die(fallen: Fallen) -> str:
    return str(fallen.result) if fallen.counts else f"~~{fallen.result}~~"


def _in_order(dice: Sequence[Fallen]) -> str:
    return ", ".join(map(_die, dice))


def _tallied(dice: Sequence[Fallen]) -> str:
    counts = sorted(Counter(dice).items(), reverse=True)
    return ", ".join(_die(die) + (f" ×{n}" if n > 1 else "") for die, n in counts)


def _line(working: Working, results: Callable[[Sequence[Fallen]], str]) -> str:
    parts = (p if isinstance(p, str) else f" ({results(p)})" for p in working.parts)
    # Only a name's underscores could be read as markdown.
    return f"🎲 {''.join(parts).replace('_', ' ')} = **{working.total}**"


def roll_pages(workings: Sequence[Working], label: str, author: str) -> Drawn:
    totals = [working.total for working in workings]
    title, lines = clip(", ".join(map(str, totals)), _TITLE), []
    if label and escape(label) == label:
        title = clip(f"{title} · {label}", _TITLE)
    if label and not title.endswith(label):
        lines.append(bold(label))
    ending = [f"In all **{sum(totals)}**"] if len(totals) > 1 else []

    def written(results: Callable[[Sequence[Fallen]], str]) -> str:
        return "\n".join([*lines, *(_line(working, results) for working in workings), *ending])

    in_order = written(_in_order)
    text = in_order if len(in_order) <= _ROOM else written(_tallied)
    if len(text) <= _ROOM:
        first, *rest = pages(title, text, author=author)
        return Drawn([first, *(Embed(description=e.description, colour=e.colour) for e in rest)])
    lines += [", ".join(f"**{total}**" for total in totals), *ending]
    text = "\n".join([*lines, "The dice are too many to show here, so they are in the file."])
    return Drawn(pages(title, text, author=author), in_order)
