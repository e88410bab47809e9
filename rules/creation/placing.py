"""Moving a fixed set of numbers between scores. Each function returns a new spread."""

from collections import Counter
from collections.abc import Sequence

from rules import limits
from rules.creation.budget import Spread
from rules.parsing.text import listed
from rules.refusal import Refusal


def best_first(spread: Spread, order: Sequence[str]) -> Spread:
    """The same numbers, with the highest on the first in the order."""
    return spread | dict(zip(order, sorted(spread.values(), reverse=True), strict=True))


def swapped(spread: Spread, first: str, second: str) -> Spread:
    return spread | {first: spread[second], second: spread[first]}


def placed(spread: Spread, typed: Spread) -> Spread:
    """Put the typed numbers where they are asked for; the rest move only if they must."""
    if Counter(typed.values()) - Counter(spread.values()):
        rolls = listed([str(n) for n in sorted(spread.values(), reverse=True)], most=limits.SCORES)
        raise Refusal(f"Use each of your rolls once: {rolls}.")
    for key, value in typed.items():
        if spread[key] != value:
            holder = next(k for k in spread if spread[k] == value and typed.get(k) != value)
            spread = swapped(spread, key, holder)
    return spread
