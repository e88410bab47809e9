"""Dice, and rolls that remember how they fell."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Roll:
    """`faces` count, `rejected` were rolled again, and `dropped` were not kept. Each is in the
    order rolled."""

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

    def roll(self, count: int, sides: int) -> Roll:
        faces = tuple(self.face(sides) for _ in range(count))
        return Roll(f"{count}d{sides}", faces, sum(faces))

    def roll_until(self, sides: int, accept: Callable[[int], bool]) -> Roll:
        """Roll one die until it is acceptable, keeping the faces that were not."""
        rejected = []
        while not accept((roll := self.roll(1, sides)).total):
            rejected.append(roll.total)
        return replace(roll, rejected=tuple(rejected))

    def d3(self) -> Roll:
        """Half a d6, rounded up."""
        face = self.face(6)
        return Roll("1d3", (face,), (face + 1) // 2)

    def d66(self) -> Roll:
        """A tens die and a units die."""
        tens, units = self.face(6), self.face(6)
        return Roll("d66", (tens, units), tens * 10 + units)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.face(len(options)) - 1]
