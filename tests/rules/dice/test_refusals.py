from collections import defaultdict
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import limits, parse
from rules.refusal import Refusal
from tests.dice import ScriptedDice


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (" \u200b", "is blank"),
        ("2d6 Dodge", "“Dodge” at character 5 is out of place. Put +"),
        ("2d6 Rage", "“Rage” at character 5"),
        ("2d6 3", "“3” at character 5"),
        ("2d6 +", "stops too soon. A number, dice or a score belongs there"),
        ("2d", "After “d” comes a number"),
        ("1d6r<", "Say which results"),
        ("5kh1", "straight after dice"),
        ("Level d6", "(Level)d6"),
        ("1.5 * STR", "Only whole numbers"),
        ("1,000", "without commas"),
        ("min(Gold, 1,500)", "“1,500” could be read in two ways"),
        ("8d6 d4", "“d4” could be read in two ways"),
        ("1d6! 2d6", "“! 2” could be read in two ways"),
        ("1, 2", "A comma belongs only in min or max"),
        ("max(1)", "two or more values"),
        ("floor(STR/2)", "Division rounds down"),
        ("abs(STR)", "only functions are min and max"),
        ("2**3", "no powers"),
        ("2d6 > 7", "can’t compare"),
        ("(score)d6>=6", "To count successes, write 6d6cs>=5"),
        ("6d6cs", "Say which results are successes"),
        ("6d6cs>=7", "No result of “d6cs>=7” sets off “cs>=7”"),
        ("6d6 + 1cs6", "straight after dice"),
        ("[2d6]", "round brackets"),
        ("(2d6", "never closed"),
        ("2d6) + (1", "“)” at character 4"),
        ("2d6 # hit", "“#” at character 5"),
        ("STR²", "“²” is not dice notation"),
        ("__", "not the name of a score"),
        ("1001d6", "more than 1,000 dice"),
        ("600d6 + 401d4", "more than 1,000 dice"),
        ("501d66", "more than 1,000 dice"),
        ("(50*50)d6", "more than 1,000 dice"),
        ("(-1)d6", "below zero"),
        ("1d0", "from 1 to 1,000,000 sides"),
        ("1d(2-2)", "from 1 to 1,000,000 sides"),
        ("1d1000001", "from 1 to 1,000,000 sides"),
        ("1d6r<7", "rolled again for ever"),
        ("1d2r1r2", "rolled again for ever"),
        ("1d1!", "explode for ever"),
        ("1d6r<6!", "explode for ever"),
        ("4dF!", "can’t explode"),
        ("1d6!!", "a single “!”"),
        ("1d6r1ro2", "both “r” and “ro”"),
        ("1d6r<1", "No result of “d6r<1” sets off “r<1”"),
        ("2d6kh3", "no more than there are"),
        ("2d6d2", "at least one die"),
        ("1/0", "divides by zero"),
        ("1d6 + STR / (2 - 2)", "divides by zero"),
        ("1" * 13, "up to 12 digits"),
        ("999999999 * 999999999", "multiplies to more than"),
        ("(" * 11 + "1" + ")" * 11, "up to 10 deep"),
        ("1+" * 150 + "1", "301 characters long, and the limit is 300"),
    ],
)
def test_a_mistake_is_named_before_any_die_is_rolled(text, said):
    with pytest.raises(Refusal) as refused:
        parse(text)
    assert said in str(refused.value)


@pytest.mark.parametrize(
    ("text", "score", "said"),
    [
        ("(n)d6", 1001, "more than 1,000 dice"),
        ("(n)d2!", 1000, "more than 1,000 dice"),
        ("d(n)!", 1, "explode for ever"),
        ("d(n)r<3", 2, "rolled again for ever"),
        ("d(n)", 0, "sides"),
        ("d6 / n", 0, "divides by zero"),
        ("n * n * n", 10**6, "multiplies to more than"),
    ],
)
def test_what_depends_on_a_score_is_refused_when_rolled(text, score, said):
    formula = parse(text)
    with pytest.raises(Refusal, match=said):
        formula.roll(ScriptedDice(seed=1), {"n": score})
    assert formula.distribution({"n": score}) is None


def test_rerolls_count_towards_the_limit_on_dice():
    assert parse("d2r1").roll(ScriptedDice(*[1] * 999, 2), {}).total == 2
    with pytest.raises(Refusal, match="more than 1,000 dice"):
        parse("d2r1").roll(ScriptedDice(*[1] * 1000), {})


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1000d1", 1000),
        ("1+" * 149 + "1", 150),
        ("-" * 299 + "1", -1),
        ("(" * 10 + "1" + ")" * 10, 1),
    ],
    ids=["dice", "terms", "signs", "brackets"],
)
def test_a_formula_at_a_limit_works(text, total):
    assert parse(text).roll(ScriptedDice(seed=1), {}).total == total
    assert parse(text).bounds({}) == (total, total)
    assert parse(text).distribution({}) == {total: 1}


NOTATION = "d d d6 2d6 4d d% dF d66 kh kl k dh dl r ro ! < >= = + + - * / x ( ) (d4) , min( max("
PIECES = [*NOTATION.split(), *"0123 é−２.", "66", "1000", "9" * 12, "STR", "(STR)", "Dodge"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(), st.integers(-3, 30))
def test_any_text_is_rolled_or_refused(text, score):
    with suppress(Refusal):
        formula = parse(text)
        values = defaultdict(lambda: score)
        formula.distribution(values)
        roll = formula.roll(ScriptedDice(seed=score), values)
        low, high = formula.bounds(defaultdict(lambda: (score, score)))
        assert low <= roll.total <= high
        assert len(roll.faces + roll.rejected + roll.dropped) <= limits.DICE
