"""The parts of a formula other than its dice."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce

from rules.dice import limits
from rules.dice.odds import Tally, Ways
from rules.dice.tray import Tray
from rules.refusal import Refusal

Values = Mapping[str, int]
Bounds = tuple[int, int]
Ranges = Mapping[str, Bounds]


class Node(ABC):
    @property
    def parts(self) -> tuple["Node", ...]:
        return ()

    @abstractmethod
    def total(self, values: Values, tray: Tray) -> int:
        """Work it out, rolling any dice from left to right."""

    @abstractmethod
    def bounds(self, ranges: Ranges) -> Bounds:
        """No total is lower than the first, or higher than the second."""

    @abstractmethod
    def ways(self, values: Values, tally: Tally) -> Ways:
        """Every total that it can have, with the number of ways to it."""

    @abstractmethod
    def written(self, values: Values, tray: Tray) -> str:
        """In standard spelling, with computed counts and sides worked out."""

    def walk(self) -> list["Node"]:
        """This node and every node under it."""
        nodes = [self]
        for node in nodes:
            nodes += node.parts
        return nodes


@dataclass(frozen=True, eq=False)
class Number(Node):
    number: int

    def total(self, values: Values, tray: Tray) -> int:
        return self.number

    def bounds(self, ranges: Ranges) -> Bounds:
        return self.number, self.number

    def ways(self, values: Values, tally: Tally) -> Ways:
        return {self.number: 1}

    def written(self, values: Values, tray: Tray) -> str:
        return str(self.number)


@dataclass(frozen=True, eq=False)
class Variable(Node):
    key: str
    typed: str

    def total(self, values: Values, tray: Tray) -> int:
        return values[self.key]

    def bounds(self, ranges: Ranges) -> Bounds:
        return ranges[self.key]

    def ways(self, values: Values, tally: Tally) -> Ways:
        return {values[self.key]: 1}

    def written(self, values: Values, tray: Tray) -> str:
        return self.typed


def _small_enough(product: int) -> int:
    if abs(product) > limits.PRODUCT:
        raise Refusal(f"That multiplies to more than {limits.PRODUCT:,}. Use smaller numbers.")
    return product


def _divide(a: int, b: int) -> int:
    if b == 0:
        raise Refusal("That divides by zero. To divide by at least 1, write / max(1, …).")
    return a // b


_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": lambda a, b: _small_enough(a * b),
    "/": _divide,
}


@dataclass(frozen=True, eq=False)
class Operation(Node):
    left: Node
    sign: str
    right: Node

    @property
    def parts(self) -> tuple[Node, ...]:
        return self.left, self.right

    def total(self, values: Values, tray: Tray) -> int:
        return _OPERATIONS[self.sign](self.left.total(values, tray), self.right.total(values, tray))

    def bounds(self, ranges: Ranges) -> Bounds:
        left, (low, high) = self.left.bounds(ranges), self.right.bounds(ranges)
        right = [low, high]
        if self.sign == "/":
            # A quotient is largest where the divisor is nearest to zero. Zero itself is refused.
            right = [b for b in (low, -1, 1, high) if b and low <= b <= high] or [0]
        operation = operator.mul if self.sign == "×" else _OPERATIONS[self.sign]
        corners = [operation(a, b) for a in left for b in right]
        if self.sign == "×":
            _small_enough(max(min(corners), -max(corners), 0))
        return min(corners), max(corners)

    def ways(self, values: Values, tally: Tally) -> Ways:
        left, right = self.left.ways(values, tally), self.right.ways(values, tally)
        return tally.combined(left, right, _OPERATIONS[self.sign])

    def written(self, values: Values, tray: Tray) -> str:
        return f"{self.left.written(values, tray)} {self.sign} {self.right.written(values, tray)}"


@dataclass(frozen=True, eq=False)
class Negative(Node):
    inner: Node

    @property
    def parts(self) -> tuple[Node, ...]:
        return (self.inner,)

    def total(self, values: Values, tray: Tray) -> int:
        return -self.inner.total(values, tray)

    def bounds(self, ranges: Ranges) -> Bounds:
        low, high = self.inner.bounds(ranges)
        return -high, -low

    def ways(self, values: Values, tally: Tally) -> Ways:
        return tally.combined({0: 1}, self.inner.ways(values, tally), operator.sub)

    def written(self, values: Values, tray: Tray) -> str:
        return f"-{self.inner.written(values, tray)}"


@dataclass(frozen=True, eq=False)
class Brackets(Node):
    """`min(…)`, `max(…)`, or plain brackets, which have no name and one part to choose from."""

    name: str
    choices: tuple[Node, ...]

    @property
    def parts(self) -> tuple[Node, ...]:
        return self.choices

    def _choose(self, a: int, b: int) -> int:
        return min(a, b) if self.name == "min" else max(a, b)

    def total(self, values: Values, tray: Tray) -> int:
        return reduce(self._choose, [choice.total(values, tray) for choice in self.choices])

    def bounds(self, ranges: Ranges) -> Bounds:
        lows, highs = zip(*(choice.bounds(ranges) for choice in self.choices), strict=True)
        return reduce(self._choose, lows), reduce(self._choose, highs)

    def ways(self, values: Values, tally: Tally) -> Ways:
        each = (choice.ways(values, tally) for choice in self.choices)
        return reduce(lambda a, b: tally.combined(a, b, self._choose), each)

    def written(self, values: Values, tray: Tray) -> str:
        return f"{self.name}({', '.join(c.written(values, tray) for c in self.choices)})"
