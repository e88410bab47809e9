"""The games' tables and the card template, shipped as files beside this module."""

import tomllib
from importlib.resources import files
from typing import TypeVar

from pydantic import BaseModel

Tables = TypeVar("Tables", bound=BaseModel)


def read(filename: str) -> str:
    return files(__name__).joinpath(filename).read_text(encoding="utf-8")


def load(filename: str, model: type[Tables]) -> Tables:
    """Read a TOML file and check it, so that a slip in a table stops the bot at start."""
    return model.model_validate(tomllib.loads(read(filename)))
