"""Facts, dice and events as embeds. Text that does not fit goes on to further pages."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from discord import Embed

from bot.ui.text import chunks, clip, escape
from rules.dice import Roll
from rules.games.game import Game
from rules.history.events import Event
from rules.history.wording import Mood, Report, report
from rules.sheet import Line, Section

# A field's name and its text, both already escaped.
Block = tuple[str, str]

GREY = 0x99AAB5
AMBER = 0xF0B232
GREEN = 0x3BA55D
RED = 0xED4245
_MOOD_COLOURS: dict[Mood, int] = {"good": GREEN, "bad": 0xE67E22, "fatal": RED}

MESSAGE_BUDGET = 6000
_DESCRIPTION = 4096
_FIELD = 1024
_FIELDS = 25
# A game file may roll a thousand dice, and nobody reads them all.
_MOST_FACES = 50
# One pool and nothing else, so that its total is a number of successes.
_COUNTED = re.compile(r"\d+d\S+cs\S+")
_UNNAMED = "\u200b"


def pages(
    title: str,
    description: str = "",
    blocks: Iterable[Block] = (),
    *,
    colour: int = GREY,
    author: str = "",
    footer: str = "",
) -> list[Embed]:
    """As many embeds as the text needs. The title, author and footer are plain text."""
    title, heading = _title_and_heading(title)
    frame = len(title) + len(heading) + len(author) + len(footer)

    def new_page(text: str) -> Embed:
        page = _embed(title, heading + text, colour)
        if author:
            page.set_author(name=author)
        return page.set_footer(text=footer) if footer else page

    descriptions = chunks(description, _DESCRIPTION - len(heading))
    embeds = [new_page(text) for text in descriptions]
    used, fields = frame + len(descriptions[-1]), 0
    for name, text in blocks:
        for piece in chunks(text, _FIELD) if text else ():
            if fields == _FIELDS or used + len(name) + len(piece) > MESSAGE_BUDGET:
                embeds.append(new_page(""))
                used, fields = frame, 0
            embeds[-1].add_field(name=name, value=piece, inline=False)
            used, fields = used + len(name) + len(piece), fields + 1
            name = _UNNAMED
    return embeds


def notice(title: str, description: str = "", colour: int = GREY) -> Embed:
    """A message known to be short."""
    title, heading = _title_and_heading(title)
    return _embed(title, heading + description, colour)


def _embed(title: str, description: str, colour: int) -> Embed:
    return Embed(title=title or None, description=description.rstrip() or None, colour=colour)


def _title_and_heading(text: str) -> tuple[str, str]:
    """Text that needs escaping heads the description instead: in a title, escapes may show."""
    return (text, "") if escape(text) == text else ("", f"{bold(text)}\n")


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def block(section: Section) -> Block:
    if section.compact:
        # No-break spaces keep each score in one piece on a narrow screen.
        scores = (
            f"{escape(name)} {bold(value)}" if value else escape(name)
            for name, value in section.facts
        )
        text = " · ".join(score.replace(" ", "\xa0") for score in scores)
    else:
        text = "\n".join(_labelled(label, escape(value)) for label, value in section.facts)
    return escape(section.title), text


def _labelled(label: str, markdown: str) -> str:
    if label and markdown:
        return f"{bold(label)} · {markdown}"
    return bold(label) if label else markdown


def roll_text(roll: Roll) -> str:
    set_aside = "".join(f"~~{face}~~ " for face in (*roll.rejected, *roll.dropped)[:_MOST_FACES])
    is_fate = "dF" in roll.notation
    faces = [f"{face:+}" if face and is_fate else str(face) for face in roll.faces[:_MOST_FACES]]
    faces += ["…"] if len(roll.faces) > _MOST_FACES else []
    if _COUNTED.fullmatch(roll.notation):
        dice = f"{set_aside}{', '.join(faces)}".strip()
        successes = f"**{roll.total}** success{'' if roll.total == 1 else 'es'}"
        return f"🎲 {dice} → {successes}" if dice else f"🎲 {successes}"
    if roll.faces in ((), (roll.total,)):
        return f"🎲 {set_aside}**{roll.total}**"
    if sum(roll.faces) == roll.total and not is_fate:
        return f"🎲 {set_aside}{' + '.join(faces)} = **{roll.total}**"
    return f"🎲 {set_aside}{', '.join(faces)} → **{roll.total}**"


def lines_text(lines: Sequence[Line]) -> str:
    """Rolls that belong to nothing yet share a line, so that eight of them fit a phone."""
    runs = groupby(lines, lambda line: line.roll is not None and not line.label)
    return "\n".join((" · " if bare else "\n").join(map(_line_text, run)) for bare, run in runs)


def _line_text(line: Line) -> str:
    if line.roll is None:
        return _labelled(line.label, escape(line.text))
    if not line.label:
        return roll_text(line.roll).replace(" ", "\xa0") + (
            f" ({escape(line.text)})" if line.text else ""
        )
    rolled = f"{bold(line.label)} {roll_text(line.roll)}"
    return f"{rolled} · {escape(line.text)}" if line.text else rolled


def report_pages(worded: Report, author: str, colour: int, byline: str = "") -> list[Embed]:
    title = f"💀 {worded.title}" if worded.mood == "fatal" else worded.title
    description = f"{lines_text(worded.lines)}\n{byline}".strip()
    return pages(title, description, colour=_MOOD_COLOURS.get(worded.mood, colour), author=author)


def event_pages(event: Event, game: Game, author: str, byline: str = "") -> list[Embed]:
    return report_pages(report(event, game), author, game.colour, byline)


def summary_pages(reports: Sequence[tuple[str, Report]], note: str = "") -> list[Embed]:
    """What one change did to each of several characters, in one message. Shared lines come once."""
    shared = [line for line in reports[0][1].lines if all(line in r.lines for _, r in reports)]
    shared = [line for line in shared if not line.is_change]
    rolls = {(line.roll.notation, line.roll) for _, r in reports for line in r.lines if line.roll}
    if len(rolls) == 1 and not any(line.roll for line in shared):
        shared += [Line(notation, roll=roll) for notation, roll in rolls]
    room = (MESSAGE_BUDGET - 2000) // len(reports) // 2
    entries = []
    for name, worded in reports:
        own = (f"{line.label} {line.text}".strip() for line in worded.lines if line not in shared)
        name = clip(name, room // 3)
        text = escape(clip(", ".join(own), room - len(name)))
        entries.append(f"{'💀 ' if worded.mood == 'fatal' else ''}{bold(name)} · {text}")
    title = min((worded.title for _, worded in reports), key=len)
    description = "\n".join(filter(None, [lines_text(shared[:3]), *entries, escape(note)]))
    return pages(title, description, colour=_MOOD_COLOURS.get(reports[0][1].mood, GREY))
