"""Totals, bounds and odds against icepool, which shares no code with ours."""

import operator
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d

from rules.dice import Dice, parse
from tests.dice import ScriptedDice

SCORE = 2
D66 = 10 * d(6) + d(6)


def chances(die):
    return {total: Fraction(n, die.denominator()) for total, n in die.items() if n}


@st.composite
def pools(draw):
    """Some notation, and the same dice in icepool."""
    size, die = draw(st.sampled_from([("4", d(4)), ("6", d(6)), ("F", d(3) - 2), ("(n+1)", d(3))]))
    reroll, die = draw(
        st.sampled_from(
            [
                ("", die),
                ("r1", die.reroll([1], depth="inf")),
                ("ro1", die.reroll([1], depth=1)),
            ]
        )
    )
    count = draw(st.integers(2, 4))
    some = draw(st.integers(1, count - 1))
    selection, total = draw(
        st.sampled_from(
            [
                ("", count @ die),
                (f"kh{some}", die.highest(count, some)),
                (f"kl{some}", die.lowest(count, some)),
                (f"dh{some}", die.lowest(count, count - some)),
                (f"d{some}", die.highest(count, count - some)),
            ]
        )
    )
    return f"{count}d{size}{reroll}{selection}", total


@st.composite
def joined(draw, parts):
    (a, left), (b, right) = draw(parts), draw(parts)
    ways = {
        f"({a} + {b})": operator.add,
        f"({a} - {b})": operator.sub,
        f"({a} * {b})": operator.mul,
        f"(-{a} / max(1, {b}))": lambda x, y: -x // icepool.highest(y, 1),
        f"min({a}, {b})": icepool.lowest,
        f"max({a}, {b})": icepool.highest,
    }
    text = draw(st.sampled_from(list(ways)))
    return text, ways[text](left, right)


numbers = st.integers(-3, 9).map(lambda n: (str(n), Die([n]))) | st.just(("n", Die([SCORE])))
formulas = st.recursive(pools() | numbers, joined, max_leaves=3)


@settings(max_examples=150)
@given(formulas, st.integers(0, 999))
def test_odds_bounds_and_totals_agree_with_icepool(formula, seed):
    text, die = formula
    expected = chances(die)
    assert parse(text).distribution({"n": SCORE}) == expected
    assert parse(text).bounds({"n": (SCORE, SCORE)}) == (min(expected), max(expected))
    assert parse(text).roll(ScriptedDice(seed=seed), {"n": SCORE}).total in expected


class OutOfFaces(Exception):
    pass


class Replay(Dice):
    def __init__(self, faces):
        self.faces = iter(faces)

    def face(self, sides):
        if (face := next(self.faces, None)) is None:
            raise OutOfFaces(sides)
        return face


def every_roll(formula, faces=()):
    """The totals of every way that the dice can fall."""
    try:
        return Die([formula.roll(Replay(faces), {}).total])
    except OutOfFaces as more:
        return Die([every_roll(formula, (*faces, n + 1)) for n in range(more.args[0])])


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("4d4kh3", d(4).highest(4, 3)),
        ("3d4dh1dl1", d(4).middle(3)),
        ("2d4ro1kl1", d(4).reroll([1], depth=1).lowest(2)),
        ("d66", D66),
        ("3dF", 3 @ (d(3) - 2)),
        ("(1d3)d4", d(3) @ d(4)),
        ("2d(1d3)", d(3).map(lambda sides: 2 @ d(sides))),
        ("(1d3-2)d4", Die([0, 0, d(4)])),
        ("(1d6-9)/1d3", (d(6) - 9) // d(3)),
        ("3d6cs>=5", 3 @ d(6).map(lambda n: int(n >= 5))),
        ("2d10cs>=7cs10", 2 @ d(10).map(lambda n: (n >= 7) + (n == 10))),
        ("2d4ro1cs<3", 2 @ d(4).reroll([1], depth=1).map(lambda n: int(n < 3))),
        ("3d4kh2cs2", icepool.map(lambda *f: sorted(f)[1:].count(2), d(4), d(4), d(4))),
        ("3dFcs1", 3 @ Die([0, 0, 1])),
        ("2d(1d3)cs3", Die([0, 0, 2 @ Die([0, 0, 1])])),
    ],
)
def test_rolling_every_way_gives_the_same_odds(text, die):
    assert chances(every_roll(parse(text))) == chances(die) == parse(text).distribution({})


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("1d100r<50", d(51) + 49),
        ("2d100kh1", d(100).highest(2)),
        ("2d66kl1", D66.lowest(2)),
        ("10d10kh3", d(10).highest(10, 3)),
        ("20d6", 20 @ d(6)),
        ("40d10cs>=8", 40 @ d(10).map(lambda n: int(n >= 8))),
    ],
)
def test_the_larger_rolls_of_real_games_have_exact_odds(text, die):
    assert list(parse(text).distribution({}).items()) == list(chances(die).items())


@pytest.mark.parametrize("text", ["1d6!", "1000d6", "1d1000000", "100d100kh50", "(d100)d(d100)"])
def test_endless_or_costly_odds_are_not_given(text):
    assert parse(text).distribution({}) is None


@pytest.mark.parametrize(
    ("text", "scores", "expected"),
    [
        ("(n - 10) / 2", (3, 18), (-4, 4)),
        ("(n/10)d6", (18, 45), (1, 24)),
        ("(n)dF", (-1, 3), (-3, 3)),
        ("12 / n", (-3, 4), (-12, 12)),
        ("n * -1d4", (-2, 3), (-12, 8)),
        ("2d(n)r1", (1, 8), (4, 16)),
        ("2d(n)", (4, 5000), (2, 10000)),
        ("1d1000000r<999999", (0, 0), (999_999, 1_000_000)),
        ("1d6!", (0, 0), (1, 72)),
        ("3d6!kh2", (0, 0), (2, 12)),
        ("(n)d6cs6", (0, 9), (0, 9)),
        ("3d6cs<3", (0, 0), (0, 3)),
        ("3d10cs>=7cs10", (0, 0), (0, 6)),
        ("3d6r<5cs>=5", (0, 0), (3, 3)),
        ("2d(n)cs>=6", (4, 5000), (0, 2)),
        ("1d6!cs6", (0, 0), (0, 12)),
    ],
)
def test_bounds_cover_every_value_of_a_score(text, scores, expected):
    assert parse(text).bounds({"n": scores}) == expected
