"""A roll written out term by term, with every die in its place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.dice.arithmetic import Brackets, Negative, Node, Operation, Values, Variable
from rules.dice.pool import Pool, has_dice
from rules.dice.tray import Fallen, Tray

# Notation, or the results of the dice just before it.
Part = str | list[Fallen]


class Working(NamedTuple):
    total: int
    parts: Sequence[Part]


def parts_of(node: Node, values: Values, tray: Tray) -> Iterator[Part]:
    """For a node that has just been rolled into the tray."""
    match node:
        case Operation(left, sign, right):
            yield from parts_of(left, values, tray)
            yield f" {sign} "
            yield from parts_of(right, values, tray)
        case Negative(inner):
            yield "-"
            yield from parts_of(inner, values, tray)
        case Brackets(name, choices):
            for place, choice in enumerate(choices):
                yield ", " if place else f"{name}("
                yield from parts_of(choice, values, tray)
            yield ")"
        case Variable(key, typed):
            yield f"{typed} ({values[key]})"
        case Pool():
            yield node.written(values, tray)
            for rolled in filter(has_dice, node.parts):
                yield " with "
                yield from parts_of(rolled, values, tray)
                yield ":"
            yield tray.terms[node]
        case _:
            yield node.written(values, tray)
