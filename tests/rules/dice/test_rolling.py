import pickle

import pytest
from pydantic import TypeAdapter

from rules.dice import Roll, name_key, parse
from rules.refusal import Refusal
from tests.dice import ScriptedDice


def rolled(text, *faces, **values):
    dice = ScriptedDice(*faces)
    roll = parse(text).roll(dice, {name_key(name): value for name, value in values.items()})
    assert not dice.faces, "a scripted die was never rolled"
    return roll


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d6", (3, 5), Roll("2d6", (3, 5), 8)),
        ("d20", (17,), Roll("1d20", (17,), 17)),
        ("1d3", (3,), Roll("1d3", (3,), 3)),
        ("d%", (100,), Roll("1d100", (100,), 100)),
        ("d66", (5, 2), Roll("d66", (5, 2), 52)),
        ("d66r11", (1, 1, 2, 1), Roll("d66r11", (2, 1), 21, rejected=(1, 1))),
        ("2d66kl", (3, 1, 2, 6), Roll("2d66kl1", (2, 6), 26, dropped=(3, 1))),
        ("d(66)", (7,), Roll("1d(66)", (7,), 7)),
        ("4dF", (1, 2, 3, 3), Roll("4dF", (-1, 0, 1, 1), 1)),
        ("4d6kh3", (6, 1, 3, 5), Roll("4d6kh3", (6, 3, 5), 14, dropped=(1,))),
        ("4d6k3", (6, 1, 3, 5), Roll("4d6kh3", (6, 3, 5), 14, dropped=(1,))),
        ("4d6d1", (2, 4, 2, 5), Roll("4d6dl1", (4, 2, 5), 11, dropped=(2,))),
        ("2d20kl", (15, 4), Roll("2d20kl1", (4,), 4, dropped=(15,))),
        ("3d6dh1dl1", (6, 1, 3), Roll("3d6dh1dl1", (3,), 3, dropped=(6, 1))),
        ("2d100r<50", (49, 3, 50, 70), Roll("2d100r<50", (50, 70), 120, rejected=(49, 3))),
        ("2d6ro1", (1, 1, 4), Roll("2d6ro1", (1, 4), 5, rejected=(1,))),
        ("d6r1r=2", (2, 1, 3), Roll("1d6r1r2", (3,), 3, rejected=(2, 1))),
        ("2d6!", (6, 6, 1, 2), Roll("2d6!", (6, 6, 1, 2), 15)),
        ("d10!>=9", (9, 8), Roll("1d10!>=9", (9, 8), 17)),
        ("2d6kh2!r1", (6, 1, 2, 3), Roll("2d6!r1kh2", (6, 3), 9, (1,), (2,))),
        ("4d6cs>=5", (5, 1, 6, 4), Roll("4d6cs>=5", (5, 6), 2, dropped=(1, 4))),
        ("2D6 CS=6 + 1", (5, 1), Roll("2d6cs6 + 1", (), 1, dropped=(5, 1))),
        ("2d10!cs>7", (10, 8, 2), Roll("2d10!cs>7", (10, 8), 2, dropped=(2,))),
        ("2d10cs>=7cs10", (10, 7), Roll("2d10cs>=7cs10", (10, 7), 3)),
        ("3d6klcs>3", (6, 4, 5), Roll("3d6cs>3kl1", (4,), 1, dropped=(6, 5))),
        ("d8-d4*2", (8, 3), Roll("1d8 - 1d4 × 2", (8, 3), 2)),
        ("max(d4,d6,3)", (1, 2), Roll("max(1d4, 1d6, 3)", (1, 2), 3)),
        ("(d4)d6", (2, 5, 6), Roll("(1d4)d6", (2, 5, 6), 11)),
    ],
)
def test_a_roll_keeps_every_face_in_the_order_rolled(text, faces, expected):
    assert rolled(text, *faces) == expected


def test_a_computed_count_or_size_shows_as_worked_out():
    assert rolled("(age/10)d6", 1, 2, 3, age=38) == Roll("3d6", (1, 2, 3), 6)
    assert rolled("d(Hit Die) + CON", 8, hit_die=8, con=1) == Roll("1d8 + CON", (8,), 9)


@pytest.mark.parametrize("level", [0, -2])
def test_a_count_below_one_rolls_nothing(level):
    assert rolled("(level)d6 + 1", level=level) == Roll("0d6 + 1", (), 1)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - 3 - 2", 5),
        ("75 / 2", 37),
        ("-75/2", -38),
        ("0 - 75/2", -37),
        ("7 / 2 * 2", 6),
        ("+5 - -2", 7),
        ("min(3, 1, 2) + MAX (4,5)", 6),
    ],
)
def test_arithmetic_follows_the_usual_order_and_rounds_down(text, total):
    assert parse(text).value({}) == total


@pytest.mark.parametrize(
    "typed",
    [
        "4D6KH3*2+-5",
        " 4 d 6 kh 3 × 2 − 5 ",
        "４ｄ６ｋｈ３＊２－５",
        "4d6 d1 x2 – 5",
        "\ufeff4d6k3\xa0*\t2 -\u200e5\r\n",
        "٤d٦k٣ * ٢ - ٥",
    ],
)
def test_notation_works_as_people_type_it(typed):
    assert rolled(typed, 1, 4, 5, 6).total == 25


@pytest.mark.parametrize(
    "name",
    [
        *["DEX", "Dodge", "Death", "Fate", "Karma", "Khan", "Rage", "Rope", "Dflt", "XP", "Mind"],
        *["d", "k", "kh", "r", "ro", "f", "x", "max", "First Aid", "Max Luck", "Sixth Die"],
        *["Factor X", "Tier 2 Slots", "Thief’s Luck", "Ride & Drive", "Ловкость", "शक्ति", "筋力"],
    ],
)
def test_a_name_is_never_taken_for_notation(name):
    formula = f"{name} + 2d6+{name}*2 - ({name})d4"
    assert parse(formula).names == {name_key(name)}
    assert rolled(formula, 3, 4, 2, **{name: 1}).total == 8


def test_a_name_matches_however_it_is_spaced_or_accented():
    assert {name_key(n) for n in ("Max Luck", "max_luck", "MAX  LUCK", "max-lúck")} == {"max luck"}
    assert parse("max_luck + MAX  LUCK").names == {"max luck"}


def test_a_hyphen_in_a_formula_is_a_minus():
    assert parse("Max-Luck").value({"max": 5, "luck": 2}) == 3


def test_scores_are_only_ever_looked_up():
    class Lazy:
        def __getitem__(self, key):
            return len(key)

    assert parse("STR * Luck").value(Lazy()) == 12
    assert parse("(STR)d1").roll(ScriptedDice(1, 1, 1), Lazy()).total == 3
    assert parse("(STR)d1").distribution(Lazy()) == {3: 1}


def test_a_formula_with_dice_has_no_fixed_value():
    assert not parse("STR / 2").has_dice
    with pytest.raises(Refusal, match="has dice in it"):
        parse("1 + max(1, d6)").value({})


def test_formulas_are_equal_by_text_and_survive_pickling():
    before = parse("2d6 + STR")
    parse.cache_clear()
    after = pickle.loads(pickle.dumps(before))
    assert after is not before
    assert {before, after, parse("2d6")} == {before, parse("2d6")} != {before}


def test_a_roll_stored_without_dropped_faces_still_loads():
    stored = '{"notation": "1d100", "faces": [60], "total": 60, "rejected": [4]}'
    assert TypeAdapter(Roll).validate_json(stored) == Roll("1d100", (60,), 60, (4,), ())
