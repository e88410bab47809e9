"""The index card, drawn by typst as a PNG or a PDF."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import data
from bot.cards.typesetter import Typesetter
from bot.interactions.replies import Made
from bot.ui.sheets import title
from bot.ui.text import clip
from rules.character import Character
from rules.games import GAMES

Format = Literal["png", "pdf"]

TEMPLATE = data.FOLDER / "card.typ"
_PIXELS_PER_INCH = 200
_TYPESETTER = Typesetter(TEMPLATE)
# Not the default executor, where a queue of cards would hold up DNS look-ups.
_WAITER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="cards")


def inputs(character: Character, file_format: Format) -> dict[str, str]:
    """The template gets the sheet as data, so players' text is never read as markup."""
    game, sheet = GAMES[character.game], character.sheet()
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
        "trackers": [tracker._asdict() for tracker in sheet.trackers],
        "sections": [section._asdict() for section in sheet.sections if section.facts],
        "house_rules": character.house_rules.changed(),
    }
    return {"card": json.dumps(card), "format": file_format}


def draw(character: Character, file_format: Format) -> bytes:
    """This blocks, so the bot calls it off the event loop."""
    sys_inputs = inputs(character, file_format)
    return _TYPESETTER.compile(format=file_format, ppi=_PIXELS_PER_INCH, sys_inputs=sys_inputs)


async def make(character: Character, file_format: Format) -> Made:
    loop = asyncio.get_running_loop()
    return Made(await loop.run_in_executor(_WAITER, draw, character, file_format))


def alt_text(character: Character) -> str:
    sheet = character.sheet()
    scores = ", ".join(f"{name} {value}" for name, value in (*sheet.stats, *sheet.skills))
    game = GAMES[character.game].title
    return clip(f"Index card for {title(character)}. {game}, {sheet.headline}. {scores}.", 1024)
