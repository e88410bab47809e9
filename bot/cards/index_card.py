"""The index card, drawn by typst as a PNG or a PDF."""

import json
import logging

import data
from bot.cards.typesetter import Format, Typeset, typeset
from bot.interactions.replies import Made
from bot.ui.sheets import title
from bot.ui.text import clip
from bot.workers import Unfinished, Worker
from rules.characters.character import Character
from rules.characters.sheets import sheet_of
from rules.parsing.text import listed
from rules.reference.house_rules import named_on_sheet
from rules.refusal import Refusal

log = logging.getLogger(__name__)

TEMPLATE = data.FOLDER / "card.typ"
_TYPESETTER = Worker(deadline=15)


def inputs(character: Character, file_format: Format) -> dict[str, str]:
    """The template gets the sheet as data, so players' text is never read as markup."""
    game, sheet = character.game, sheet_of(character)
    card = {
        "name": sheet.name,
        "fate": character.fate,
        "game": game.title,
        "colour": f"#{game.colour:06x}",
        "credit": game.credit,
        "headline": sheet.headline,
        "description": sheet.description,
        "stats": sheet.stats,
        "skills": sheet.skills,
        "skills_title": sheet.skills_title,
        "trackers": [tracker._asdict() for tracker in sheet.trackers],
        "sections": [section._asdict() for section in sheet.sections if section.facts],
        "house_rules": named_on_sheet(character),
    }
    return {"card": json.dumps(card, ensure_ascii=False), "format": file_format}


def draw(character: Character, file_format: Format) -> Made:
    """In this process, for the command line. The bot uses `make`."""
    page = typeset(TEMPLATE, inputs(character, file_format), file_format)
    return _made(page, "this computer", "Install one, such as Noto, and draw it again.")


async def make(character: Character, file_format: Format, portrait: bytes | None = None) -> Made:
    given = inputs(character, file_format)
    try:
        page = await _TYPESETTER.run(typeset, TEMPLATE, given, file_format, portrait)
    except Unfinished as error:
        log.warning("Gave up on a card: %s", error)
        raise Refusal(
            "I couldn’t draw that card in time. /sheet has everything, and a button to try again."
        ) from None
    return _made(page, "my host", "/sheet shows it properly.")


def _made(page: Typeset, computer: str, advice: str) -> Made:
    if not page.undrawn:
        return Made(page.content)
    return Made(
        page.content,
        f"Some text shows as boxes, because {computer} has no font for {listed(page.undrawn)}. "
        f"{advice}",
    )


def alt_text(character: Character) -> str:
    sheet = sheet_of(character)
    scores = ", ".join(f"{name} {value}" for name, value in (*sheet.stats, *sheet.skills))
    game = character.game.title
    return clip(f"Index card for {title(character)}. {game}, {sheet.headline}. {scores}.", 1024)
