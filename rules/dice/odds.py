"""Exact odds by counting the ways to each total, within a fixed amount of work."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import comb, lcm
from operator import add

# Each total, with the number of equally likely ways to it.
Ways = dict[int, int]

# A step is one multiplication and addition into a dict. Dearer work is charged as several.
_STEPS = 25_000
_STEPS_PER_CALL = 10


class NoExactOdds(Exception):
    """The totals have no end, or counting them would take too long."""


class Tally:
    """Counts for one formula. It counts steps and not time, so every machine answers alike."""

    def __init__(self) -> None:
        self._steps_left = _STEPS

    def spend(self, steps: int) -> None:
        self._steps_left -= steps + _STEPS_PER_CALL
        if self._steps_left < 0:
            raise NoExactOdds

    def combined(self, left: Ways, right: Ways, operation: Callable[[int, int], int]) -> Ways:
        self.spend(len(left) * len(right))
        ways: Ways = defaultdict(int)
        for a, ways_to_a in left.items():
            for b, ways_to_b in right.items():
                ways[operation(a, b)] += ways_to_a * ways_to_b
        return ways

    def mixed(self, cases: Sequence[tuple[int, Ways]]) -> Ways:
        """One of several cases happens, each as often as its weight says."""
        common = lcm(*(sum(case.values()) for _, case in cases))
        ways: Ways = defaultdict(int)
        for weight, case in cases:
            self.spend(len(case))
            scale = weight * common // sum(case.values())
            for total, count in case.items():
                ways[total] += count * scale
        return ways

    def kept(self, die: Ways, count: int, places: range, worth: Callable[[int], int]) -> Ways:
        """The worth of the dice in those places, when `count` dice are sorted from the lowest."""
        worths = {face: worth(face) for face in die}
        if len(places) == count:
            ways, each = {0: 1}, defaultdict[int, int](int)
            for face, weight in die.items():
                each[worths[face]] += weight
            for _ in range(count):
                ways = self.combined(ways, each, add)
            return ways
        # Deal the faces out from the lowest. A state is the places filled, and the sum kept.
        ways = defaultdict(int)
        states = {(0, 0): 1}
        higher = sum(die.values())
        for face, weight in sorted(die.items()):
            higher -= weight
            after: dict[tuple[int, int], int] = defaultdict(int)
            for (filled, total), so_far in states.items():
                left = count - filled
                # The numbers grow with the pool, and so does the cost of each.
                self.spend((left + 1) * (6 + count))
                for showing in range(left + 1):
                    reached = filled + showing
                    counting = max(0, min(reached, places.stop) - max(filled, places.start))
                    new_total = total + worths[face] * counting
                    new_ways = so_far * comb(left, showing) * weight**showing
                    if reached < places.stop:
                        after[reached, new_total] += new_ways
                    elif higher or reached == count:
                        ways[new_total] += new_ways * higher ** (count - reached)
            states = after
        return ways

    def chances(self, ways: Ways) -> dict[int, Fraction]:
        self.spend(len(ways) * _STEPS_PER_CALL)
        every_way = sum(ways.values())
        return {total: Fraction(ways[total], every_way) for total in sorted(ways)}
