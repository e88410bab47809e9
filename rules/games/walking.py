"""Going through everything that a game file says."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pydantic import BaseModel

from rules.dice import name_key
from rules.games.fields import Path
from rules.games.notation import Formula, Template

if TYPE_CHECKING:
    from rules.games.game import Game


def parts(node: object, path: Path = ()) -> Iterator[tuple[Path, object]]:
    """Everything that was written in the file, keys included, with its path."""
    yield path, node
    if isinstance(node, BaseModel):
        for key in (key for key in type(node).model_fields if key in node.model_fields_set):
            yield from parts(getattr(node, key), (*path, key))
    elif isinstance(node, dict):
        for key, value in node.items():
            yield path, key
            yield from parts(value, (*path, str(key)))
    elif isinstance(node, list):
        for place, value in enumerate(node):
            yield from parts(value, (*path, place))


def formulas_in(node: object, game: Game, path: Path = ()) -> Iterator[tuple[Path, Formula]]:
    for where, part in parts(node, path):
        if isinstance(part, Formula):
            yield where, part
        elif isinstance(part, Template):
            for formula in (slot.formula for slot in part.slots):
                is_text = game.text_named(formula) or game.name_in_slot(formula)
                if not is_text and name_key(formula) != "method":
                    yield where, formula
