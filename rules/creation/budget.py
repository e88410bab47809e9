"""The arithmetic of spending points. Every method returns a new spread, in the same order."""

from collections.abc import Mapping, Sequence

Spread = dict[str, int]


class Budget:
    def __init__(self, costs: Mapping[int, int], count: int, points: int) -> None:
        """`costs` has the whole price of each value, from the lowest value up."""
        self.costs, self.values = costs, list(costs)
        cheapest = min(costs.values())
        self._above_cheapest = {value: cost - cheapest for value, cost in costs.items()}
        self._floor = cheapest * count
        # Bit n of `_totals[k]` says whether k scores can cost exactly n above their cheapest.
        self._totals = [1]
        steps = set(self._above_cheapest.values())
        is_unbroken = len(steps) == max(steps) + 1
        for scores in range(1, count + 1):
            reached = (1 << scores * max(steps) + 1) - 1 if is_unbroken else 0
            for step in () if is_unbroken else steps:
                reached |= self._totals[-1] << step
            self._totals.append(reached)
        within = self._totals[-1] & (1 << min(max(points - self._floor, 0), 10**6) + 1) - 1
        # As much of the points as can be spent exactly, so that creation never gets stuck.
        self.points = self._floor + within.bit_length() - 1

    @property
    def leaves_no_choice(self) -> bool:
        return self.points - self._floor in (0, self._totals[-1].bit_length() - 1)

    def left(self, spread: Spread) -> int:
        return self.points - sum(self.costs[value] for value in spread.values())

    def nudged(self, spread: Spread, key: str, amount: int) -> Spread:
        """Move one score as far towards the amount as its limits and the points left allow."""
        now, wanted = spread[key], spread[key] + amount
        affordable = self.left(spread) + self.costs[now]
        allowed = (value for value, cost in self.costs.items() if cost <= affordable)
        return spread | {key: min(allowed, key=lambda v: (abs(v - wanted), abs(v - now)))}

    def spent_evenly(self, spread: Spread) -> Spread:
        """Hand out what is left, round and round, to every score with room."""
        spread, left = dict(spread), self.left(spread)
        higher = dict(zip(self.values, self.values[1:], strict=False))
        rising = list(spread)
        while left and rising:
            for key in list(rising):
                price = self.costs.get(higher.get(spread[key], spread[key]), 0)
                price -= self.costs[spread[key]]
                if spread[key] in higher and price <= left:
                    spread[key], left = higher[spread[key]], left - price
                else:
                    rising.remove(key)
        return self._exact(spread)

    def even(self, keys: Sequence[str]) -> Spread:
        return self.spent_evenly(dict.fromkeys(keys, self.values[0]))

    def specialist(self, keys: Sequence[str], favoured: Sequence[str]) -> Spread:
        """Fill the favoured scores to the top, one after another."""
        spread = dict.fromkeys(keys, self.values[0])
        for key in favoured:
            spread = self.nudged(spread, key, self.values[-1] - self.values[0])
        return self._exact(spread)

    def _exact(self, spread: Spread) -> Spread:
        """The nearest spread that leaves nothing over, where prices rise in uneven steps."""
        if not self.left(spread):
            return spread
        exact, left = {}, self.points - self._floor
        for place, (key, wanted) in enumerate(spread.items(), 1):
            rest = self._totals[len(spread) - place]
            possible = (
                v for v, c in self._above_cheapest.items() if c <= left and rest >> left - c & 1
            )
            exact[key] = min(possible, key=lambda value: abs(value - wanted))
            left -= self._above_cheapest[exact[key]]
        return exact
