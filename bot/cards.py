"""The index card, drawn by typst as a PNG or a PDF."""

import asyncio
import json
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING, Literal

import data
from bot.ui.sheets import title
from bot.ui.text import clip
from rules.character import Character
from rules.games import GAMES

if TYPE_CHECKING:
    import typst

Format = Literal["png", "pdf"]

_PIXELS_PER_INCH = 200


def _give_way() -> None:
    # Only on Linux does this lower the thread's priority, and not the whole process's.
    if sys.platform == "linux":
        os.nice(10)


# One humble thread, so that a rush of cards leaves the processor to the clicks.
_STUDIO = ThreadPoolExecutor(max_workers=1, thread_name_prefix="cards", initializer=_give_way)


async def in_background(job: Callable[[], bytes]) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_STUDIO, job)


@cache
def compiler(*, system_fonts: bool = True) -> "typst.Compiler":
    # Imported on first use, since loading it and finding fonts would slow every start.
    import typst

    fonts = typst.Fonts(include_system_fonts=system_fonts)
    return typst.Compiler(data.FOLDER / "card.typ", font_paths=fonts)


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
    drawn = compiler().compile(
        format=file_format, ppi=_PIXELS_PER_INCH, sys_inputs=inputs(character, file_format)
    )
    assert isinstance(drawn, bytes), "the template keeps a PNG to one page"
    return drawn


def alt_text(character: Character) -> str:
    sheet = character.sheet()
    scores = ", ".join(f"{name} {value}" for name, value in (*sheet.stats, *sheet.skills))
    game = GAMES[character.game].title
    return clip(f"Index card for {title(character)}. {game}, {sheet.headline}. {scores}.", 1024)
