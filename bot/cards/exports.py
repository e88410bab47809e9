"""A character as a file."""

import json
from typing import Literal

from bot.cards import index_card
from bot.ui import sheets
from bot.ui.text import file_stem
from rules.characters.character import Character
from rules.characters.exports import exported

Format = Literal["json", "markdown", "png", "pdf"]


def filename(character: Character, file_format: Format) -> str:
    return f"{file_stem(character.name)}.{'md' if file_format == 'markdown' else file_format}"


def content(character: Character, file_format: Format) -> bytes:
    match file_format:
        case "json":
            return json.dumps(exported(character), ensure_ascii=False, indent=2).encode()
        case "markdown":
            return sheets.markdown(character).encode()
        case _:
            return index_card.draw(character, file_format).content
