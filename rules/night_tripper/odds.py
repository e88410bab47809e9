"""Exact chances of surviving a career, for the safest play: lose a rank while one is left."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product

from rules.night_tripper.tables import (
    STARTING_LUCK,
    NightTripperRules,
    TermResult,
    characteristic_rank,
    term_result,
)

_TWO_DICE = Counter(map(sum, product(range(1, 7), repeat=2)))


def _survivors(max_luck: int, ranks: int) -> Iterator[tuple[Fraction, int, int]]:
    """Each way to live through a term: its chance, and the Luck and ranks left after it."""
    for total, ways in _TWO_DICE.items():
        match term_result(total):
            case TermResult.DEATH:
                continue
            case TermResult.INJURY:
                losses = [(0, 1)] if ranks else [(1, 0), (2, 0), (3, 0)]
            case TermResult.CLOSE_CALL:
                losses = [(1, 0)]
            case TermResult.UNSCATHED:
                losses = [(0, 0)]
        for luck_lost, ranks_lost in losses:
            if max_luck > luck_lost:
                yield Fraction(ways, 36 * len(losses)), max_luck - luck_lost, ranks - ranks_lost


@cache
def survival(max_luck: int, ranks: int, terms: int) -> Fraction:
    if terms == 0:
        return Fraction(1)
    outcomes = _survivors(max_luck, ranks)
    return sum((p * survival(luck, left, terms - 1) for p, luck, left in outcomes), Fraction(0))


@cache
def death_next_term(max_luck: int, ranks: int) -> Fraction:
    return 1 - survival(max_luck, ranks, 1)


@cache
def new_character_survival(terms: int, house_rules: NightTripperRules) -> Fraction:
    """The chance to live through that many terms, before Strength and Agility are rolled."""
    chance = Fraction(0)
    for (first, first_ways), (second, second_ways) in product(_TWO_DICE.items(), repeat=2):
        ranks = characteristic_rank(first, house_rules) + characteristic_rank(second, house_rules)
        chance += Fraction(first_ways * second_ways, 36**2) * survival(STARTING_LUCK, ranks, terms)
    return chance


def percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}"
