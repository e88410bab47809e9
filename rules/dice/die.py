"""One die: what it can show, when it is rolled again or explodes, and what it is worth."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, log
from typing import Literal, NamedTuple

from rules.dice import limits
from rules.dice.odds import NoExactOdds, Tally, Ways
from rules.dice.tray import Faces, Tray
from rules.refusal import Refusal

Sides = int | Literal["F", "66"]

_COMPARISONS = {
    "": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_NEGLIGIBLE_CHANCE = 1e-9


class Trigger(NamedTuple):
    """`r<50`, `ro1`, `!>=5` or `cs>=8`. With no number, it means the die's highest result."""

    action: str
    comparison: str = ""
    number: int | None = None

    def __str__(self) -> str:
        return f"{self.action}{self.comparison}{'' if self.number is None else self.number}"


@dataclass(frozen=True)
class Die:
    sides: Sides
    triggers: tuple[Trigger, ...] = ()

    def __post_init__(self) -> None:
        if isinstance(self.sides, int) and not 1 <= self.sides <= limits.SIDES:
            raise Refusal(f"A die has from 1 to {limits.SIDES:,} sides, not {self.sides:,}.")
        if not self.triggers:
            return
        if self.sides == "F" and any(trigger.action == "!" for trigger in self.triggers):
            raise Refusal("Fate dice can’t explode. Leave out the “!”.")
        if not self._standing:
            raise Refusal(f"“{self}” would be rolled again for ever. Let some result stand.")
        if all(self.does("!", run[0]) for run in self._standing):
            raise Refusal(f"“{self}” would explode for ever. Let some result not explode.")

    def __str__(self) -> str:
        sides = "(66)" if self.sides == 66 else self.sides
        return f"d{sides}{''.join(map(str, self.triggers))}"

    def throw(self, tray: Tray) -> tuple[int, Faces, list[int]]:
        """The result that stands, the faces that show it, and the results rolled again first."""
        rejected: list[int] = []
        result, faces = self._throw_once(tray)
        while self.triggers and (
            self.does("r", result) or (not rejected and self.does("ro", result))
        ):
            tray.record("rejected", faces)
            rejected.append(result)
            result, faces = self._throw_once(tray)
        return result, faces, rejected

    def _throw_once(self, tray: Tray) -> tuple[int, Faces]:
        if self.sides == "66":
            tens, units = tray.face(6), tray.face(6)
            return tens * 10 + units, (tens, units)
        face = tray.face(3) - 2 if self.sides == "F" else tray.face(self.sides)
        return face, (face,)

    def does(self, action: str, result: int) -> bool:
        return any(t.action == action and self._sets_off(t, result) for t in self.triggers)

    @cached_property
    def counts_successes(self) -> bool:
        return any(trigger.action == "cs" for trigger in self.triggers)

    def worth(self, result: int) -> int:
        """What a result adds to the total: itself, or a success for each `cs` that it meets."""
        if not self.counts_successes:
            return result
        return sum(t.action == "cs" and self._sets_off(t, result) for t in self.triggers)

    def _sets_off(self, trigger: Trigger, result: int) -> bool:
        number = self._results[-1] if trigger.number is None else trigger.number
        return bool(_COMPARISONS[trigger.comparison](result, number))

    def idle_triggers(self) -> Iterator[Trigger]:
        """Those that no result sets off."""
        return (t for t in self.triggers if not any(self._sets_off(t, r[0]) for r in self._runs))

    @cached_property
    def _results(self) -> Sequence[int]:
        if self.sides == "66":
            return [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
        return range(-1, 2) if self.sides == "F" else range(1, self.sides + 1)

    @cached_property
    def _runs(self) -> list[range]:
        """The results in runs that every trigger treats alike, so that a huge die is cheap."""
        if self.sides == "66":
            return [range(result, result + 1) for result in self._results]
        first, last = self._results[0], self._results[-1]
        marks = [last, *(t.number for t in self.triggers if t.number is not None)]
        cuts = {cut for mark in marks if first <= mark <= last for cut in (mark, mark + 1)}
        return [range(*ends) for ends in pairwise(sorted({first, *cuts}))]

    @cached_property
    def _standing(self) -> dict[range, int]:
        """The runs that can stand, with the number of ways to each result in them."""
        once = sum(len(run) for run in self._runs if self.does("ro", run[0]))
        at_first = len(self._results) if once else 1
        return {
            run: once + (0 if self.does("ro", run[0]) else at_first)
            for run in self._runs
            if not self.does("r", run[0])
        }

    # The least and the most that it can be worth.

    @cached_property
    def lowest(self) -> int:
        return min(self.worth(run[0]) for run in self._standing)

    @cached_property
    def lowest_to_end_on(self) -> int:
        return min(self.worth(run[0]) for run in self._standing if not self.does("!", run[0]))

    @cached_property
    def highest(self) -> int:
        return max(self.worth(run[-1]) for run in self._standing)

    @cached_property
    def longest_chain(self) -> int:
        """How many dice this one may become by exploding, but for a negligible chance."""
        ways = {run: len(run) * each for run, each in self._standing.items()}
        exploding = sum(count for run, count in ways.items() if self.does("!", run[0]))
        return ceil(log(_NEGLIGIBLE_CHANCE, exploding / sum(ways.values()))) if exploding else 1

    def ways(self, tally: Tally) -> Ways:
        if any(self.does("!", run[0]) for run in self._standing):
            raise NoExactOdds
        tally.spend(sum(map(len, self._standing)) + 50 * len(self._runs) * (1 + len(self.triggers)))
        return {result: each for run, each in self._standing.items() for result in run}
