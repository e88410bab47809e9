from contextlib import suppress
from itertools import product
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Dice
from rules.dice.typed import read_roll
from rules.refusal import Refusal
from tests.dice import ScriptedDice

SHEET = {"agility": 2, "first aid": 55, "dex": 3}


@pytest.mark.parametrize(
    ("typed", "formula", "label", "times"),
    [
        ("1d20+6 dex save", "1d20+6", "dex save", 1),
        ("1d20 + DEX save", "1d20 + DEX", "save", 1),
        ("2d6+First Aid on Ben", "2d6+First Aid", "on Ben", 1),
        ("6x 4d6kh3", "4d6kh3", "", 6),
        ("6 × 4D6 KH 3 stats", "4D6 KH 3", "stats", 6),
        ("(DEX + 2)d10 cs >= 8 leap", "(DEX + 2)d10 cs >= 8", "leap", 1),
        ("1d20 CS exam", "1d20", "CS exam", 1),
        ("2*1d6", "2*1d6", "", 1),
        ("3x5", "3x5", "", 1),
        ("1d20 +-5 vs DC 15", "1d20 +-5", "vs DC 15", 1),
        ("1d20 − 1: Bandit 2, half-blind!", "1d20 − 1", "Bandit 2, half-blind!", 1),
        ("max(1d6, 2), 2nd try", "max(1d6, 2)", "2nd try", 1),
        ("2d20kh1 with advantage", "2d20kh1", "with advantage", 1),
        ("max(1d6, Agility) leap", "max(1d6, Agility)", "leap", 1),
        ("d100 # 隠密", "d100", "隠密", 1),
        ("2d6 damage from the dragon", "2d6", "damage from the dragon", 1),
    ],
)
def test_a_repeat_a_formula_and_a_label_are_told_apart(typed, formula, label, times):
    read = read_roll(typed, SHEET)
    assert (read.formula.text, read.label, read.times) == (formula, label, times)


@pytest.mark.parametrize(
    "typed",
    [
        *("1d20 5", "1d20 attack +5", "1d20 fire 2d6", "1d20 adv", "1d20 >= 15", "1d20+Luck"),
        *("1d20 hit with advantage", "1d20 hit -dex", "6d6 shoot cs6", "6d6>=5"),
        *("4d6 keep 3", "4d6 stats kh3", "1d20, 1d6", "6#4d6", "1d6 e6", "1d20 +", "1d20 hit −2"),
        *("0x 1d6", "31x 1d6", "attack 1d20", "1d20 .5", "1d20 to hit + dex", "", "2d6 (3)"),
    ],
)
def test_what_looks_like_notation_is_never_taken_for_a_label(typed):
    with pytest.raises(Refusal):
        read_roll(typed, SHEET)


def test_repeats_share_the_limit_on_dice():
    with pytest.raises(Refusal, match="more than 1,000 dice"):
        read_roll("100d6", ()).formula.worked(Dice(Random(1)), {}, 11)


PIECES = [*"0123456789dDkhlrox×!<>=+-−*/(),%F #:.é", "4d6", "max(", "kh", " dex ", "999999", "6x"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=14), min_size=25, max_size=25))
def test_any_text_is_rolled_or_refused(texts):
    for pieces in texts:
        with suppress(Refusal):
            formula, _, times = read_roll("".join(pieces), SHEET)
            assert len(formula.worked(Dice(Random(1)), SHEET, times)) == times


@given(st.integers(1, 3), st.integers(2, 5), st.integers(1, 3), st.integers(-9, 9), st.data())
def test_the_totals_of_every_way_to_fall_match_icepool(count, sides, keep, bonus, data):
    keep, end = min(keep, count), data.draw(st.sampled_from(["highest", "lowest"]))
    formula = read_roll(
        f"{count}d{sides}k{end[0]}{keep} - d2 +{bonus} + Agility hit", SHEET
    ).formula
    ways = icepool.Die(
        [
            formula.worked(ScriptedDice(*faces), SHEET)[0].total
            for faces in product(*[range(1, sides + 1)] * count, (1, 2))
        ]
    )
    expected = getattr(icepool.d(sides), end)(count, keep) - icepool.d(2) + bonus + 2
    assert ways.simplify().equals(expected.simplify())
