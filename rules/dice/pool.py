"""Several dice of one kind, such as `4d6kh3`, and which of them count."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.dice import limits
from rules.dice.arithmetic import Bounds, Node, Ranges, Values
from rules.dice.die import Die, Trigger
from rules.dice.odds import Tally, Ways
from rules.dice.tray import Faces, Fallen, Tray, require_few_enough
from rules.refusal import Refusal

# Bounds try each size that computed sides may give, if there are no more than this.
_SIZES_TRIED = 12
_computed_die = lru_cache(maxsize=512)(Die)


class KeepOrDrop(NamedTuple):
    """`kh3`, `kl1`, `dh1` or `dl1`."""

    action: str
    number: int

    def __str__(self) -> str:
        return f"{self.action}{self.number}"

    def applied_to(self, places: range) -> range:
        rest = max(0, len(places) - self.number)
        return {
            "kh": places[rest:],
            "kl": places[: self.number],
            "dh": places[:rest],
            "dl": places[self.number :],
        }[self.action]


def has_dice(node: Node) -> bool:
    return any(isinstance(part, Pool) for part in node.walk())


def counts_successes(node: Node) -> bool:
    return any(isinstance(part, Pool) and part.most_successes for part in node.walk())


@dataclass(frozen=True, eq=False)
class Pool(Node):
    """A count below one rolls no dice. `die` is a node if the number of sides is computed."""

    count: Node
    die: Die | Node
    triggers: tuple[Trigger, ...]
    selections: tuple[KeepOrDrop, ...]

    @property
    def parts(self) -> tuple[Node, ...]:
        return (self.count,) if isinstance(self.die, Die) else (self.count, self.die)

    @cached_property
    def may_explode(self) -> bool:
        return any(trigger.action == "!" for trigger in self.triggers)

    @cached_property
    def most_successes(self) -> int:
        """That one die could give, which is 0 for dice that are added up."""
        return sum(trigger.action == "cs" for trigger in self.triggers)

    def kept_places(self, size: int) -> range:
        """Which of so many dice count, when they are sorted from the lowest."""
        places = range(size)
        for selection in self.selections:
            places = selection.applied_to(places)
        return places

    def _die(self, values: Values, tray: Tray) -> Die:
        if isinstance(self.die, Die):
            return self.die
        return _computed_die(self.die.total(values, tray), self.triggers)

    def total(self, values: Values, tray: Tray) -> int:
        to_roll = self.count.total(values, tray)
        require_few_enough(to_roll)
        die = self._die(values, tray)
        thrown: list[tuple[int, Faces, list[int]]] = []
        while len(thrown) < to_roll:
            thrown.append(die.throw(tray))
            to_roll += self.may_explode and die.does("!", thrown[-1][0])
        kept = self._kept(thrown) if self.selections else range(len(thrown))
        fallen = tray.terms[self] = []
        total = 0
        for index, (result, faces, rejected) in enumerate(thrown):
            fallen += [Fallen(earlier, False) for earlier in rejected] if rejected else ()
            worth = die.worth(result)
            counts = index in kept and (worth > 0 or not self.most_successes)
            fallen.append(Fallen(result, counts))
            tray.record("kept" if counts else "dropped", faces)
            total += worth if counts else 0
        return total

    def _kept(self, thrown: Sequence[tuple[int, Faces, list[int]]]) -> set[int]:
        from_lowest = sorted(range(len(thrown)), key=lambda index: thrown[index][0])
        return {from_lowest[place] for place in self.kept_places(len(thrown))}

    def bounds(self, ranges: Ranges) -> Bounds:
        fewest, most = (min(max(0, count), limits.DICE) for count in self.count.bounds(ranges))
        if isinstance(self.die, Die):
            return self._bounds_with(self.die, fewest, most)
        smallest, largest = (max(1, sides) for sides in self.die.bounds(ranges))
        each = []
        if largest - smallest < _SIZES_TRIED:
            for sides in range(smallest, largest + 1):
                with suppress(Refusal):
                    each.append(
                        self._bounds_with(_computed_die(sides, self.triggers), fewest, most)
                    )
        if each:
            return min(low for low, _ in each), max(high for _, high in each)
        most = limits.DICE if self.may_explode else most
        if self.most_successes:
            return 0, len(self.kept_places(most)) * self.most_successes
        return len(self.kept_places(fewest)), len(self.kept_places(most)) * largest

    def _bounds_with(self, die: Die, fewest: int, most: int) -> Bounds:
        sizes = fewest, min(most * die.longest_chain, limits.DICE)
        lowest = die.lowest if self.selections else die.lowest_to_end_on
        corners = [len(self.kept_places(n)) * face for n in sizes for face in (lowest, die.highest)]
        return min(corners), max(corners)

    def ways(self, values: Values, tally: Tally) -> Ways:
        if isinstance(self.die, Die):
            dice = [(1, self.die, self.die.ways(tally))]
        else:
            sizes = self.die.ways(values, tally).items()
            each = ((weight, _computed_die(sides, self.triggers)) for sides, weight in sizes)
            dice = [(weight, die, die.ways(tally)) for weight, die in each]
        cases = []
        for count, ways_to_count in self.count.ways(values, tally).items():
            require_few_enough(count)
            places = self.kept_places(count)
            for ways_to_die, die, faces in dice:
                tally.spend(10 * (1 + len(self.selections)) + 10 * len(faces) * self.most_successes)
                kept = tally.kept(faces, count, places, die.worth) if places else {0: 1}
                cases.append((ways_to_count * ways_to_die, kept))
        return tally.mixed(cases)

    def written(self, values: Values, tray: Tray) -> str:
        # A count or size that is itself rolled stays as written, which explains its faces.
        if has_dice(self.count):
            count = self.count.written(values, tray)
        else:
            count = str(max(0, self.count.total(values, tray)))
        if isinstance(self.die, Node) and has_dice(self.die):
            die = f"d{self.die.written(values, tray)}{''.join(map(str, self.triggers))}"
        else:
            die = str(self._die(values, tray))
        if count == "1" and isinstance(self.die, Die) and self.die.sides == "66":
            count = ""
        return f"{count}{die}{''.join(map(str, self.selections))}"
