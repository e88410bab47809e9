"""Dice, and rolls that remember how they fell."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Roll:
    """`faces` count, `rejected` were rolled again, and `dropped` were not kept or were no
    success. Each is in the order rolled."""

    notation: str
    faces: tuple[int, ...]
    total: int
    rejected: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()


class Dice:
    """Fair dice from the operating system, unless given a seeded source."""

    def __init__(self, source: Random | None = None) -> None:
        self._source = source or SystemRandom()

    def face(self, sides: int) -> int:
        return self._source.randrange(sides) + 1

    def pick(self, options: Sequence[T]) -> T:
        return options[self.face(len(options)) - 1]
