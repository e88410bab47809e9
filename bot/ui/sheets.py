"""A character's sheet as embeds and as Markdown."""

from collections.abc import Sequence

from discord import Embed

from bot.ui.embeds import GREY, Block, block, bold, pages
from bot.ui.text import escape
from rules.characters.character import Character
from rules.characters.sheets import game_and_summary, sheet_of
from rules.reference.house_rules import named_on_sheet
from rules.sheet import Section, Sheet, Tracker, prose

_BAR_LENGTH = 10


def title(character: Character) -> str:
    return character.name if character.fate == "ready" else f"{character.name} ({character.fate})"


def tracker_text(tracker: Tracker) -> str:
    if tracker.maximum is None:
        text = f"{escape(tracker.name)} **{tracker.value:,}**"
    else:
        text = f"{_bar(tracker.value, tracker.maximum)} {escape(tracker.name)} "
        text += f"**{tracker.value}**/{tracker.maximum}"
    return f"{text} · {escape(tracker.note)}" if tracker.note else text


def _bar(value: int, maximum: int) -> str:
    """Only a full tracker looks full, and only an empty one looks empty."""
    length = min(max(maximum, 1), _BAR_LENGTH)
    filled = max(value * length // maximum, 1) if value > 0 else 0
    return "▰" * filled + "▱" * (length - filled)


def _blocks(character: Character, sheet: Sheet) -> list[Block]:
    return [
        block(Section("Stats", sheet.stats, compact=True)),
        *(block(scores) for scores in sheet.sections if scores.compact),
        block(Section(sheet.skills_title, sheet.skills, compact=True)),
        ("Status", "\n".join(map(tracker_text, sheet.trackers))),
        *(block(section) for section in sheet.sections if not section.compact),
        block(prose("House rules", *named_on_sheet(character))),
    ]


def sheet_pages(
    character: Character, author: str, footer: str, first: Sequence[Block] = ()
) -> list[Embed]:
    """A sheet may be posted anywhere, so it never holds the notes."""
    sheet = sheet_of(character.without_notes())
    return pages(
        title(character),
        f"{bold(sheet.headline)}\n{escape(sheet.description)}".strip(),
        [*first, *_blocks(character, sheet)],
        colour=character.game.colour if character.fate == "ready" else GREY,
        author=author,
        footer=footer,
    )


def markdown(character: Character) -> str:
    game, sheet = character.game, sheet_of(character)
    parts = [
        f"# {escape(title(character))}",
        escape(game_and_summary(character)),
        escape(sheet.description),
    ]
    for heading, text in _blocks(character, sheet):
        if text:
            lines = [f"- {line}" for line in text.splitlines() if line]
            parts += [f"## {heading}", "\n".join(lines)]
    return "\n\n".join(filter(None, [*parts, escape(game.credit)])) + "\n"
