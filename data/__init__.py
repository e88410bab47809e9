"""The built-in games, the vocabulary and the card template, shipped as files beside this module."""

import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

Tables = TypeVar("Tables", bound=BaseModel)

FOLDER = Path(__file__).parent
# The files in `games`, in the order in which they are offered.
GAME_IDS = ("night-tripper", "d100")


def load(filename: str, model: type[Tables]) -> Tables:
    """Read a TOML file and check it, so that a slip in a table stops the bot at start."""
    return model.model_validate(tomllib.loads((FOLDER / filename).read_text(encoding="utf-8")))
