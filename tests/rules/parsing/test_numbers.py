import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.parsing.numbers import Change, parse_change, parse_number, read_conditions, read_scores
from rules.parsing.text import fold, tidy
from rules.refusal import Refusal

STATS = ["STR", "CON", "SPD"]


@pytest.mark.parametrize(
    ("typed", "result"),
    [("+2", 12), ("− 3", 7), ("=-4", -4), ("７", 7), ("+1,500", 1510), ("1.000.000", 10**6)],
)
def test_a_change_is_read_as_typed(typed, result):
    assert parse_change(typed).applied_to(10) == result


@pytest.mark.parametrize("typed", ["+0.500", "0,500", "00.500", "1.5", "1,000.500", "+-1", ""])
def test_a_fraction_is_never_read_as_thousands(typed):
    with pytest.raises(Refusal, match="not a whole number"):
        parse_change(typed)


def test_a_number_may_be_negative_only_where_its_range_is():
    assert [parse_number(typed, "Bonus", -3, 3) for typed in ("−2", "+2", "0")] == [-2, 2, 0]
    with pytest.raises(Refusal, match="from -3 to 3, not -4"):
        parse_number("-4", "Bonus", -3, 3)
    with pytest.raises(Refusal, match="whole number from 0 to 3"):
        parse_number("-1", "Bonus", 0, 3)


@pytest.mark.parametrize(
    "typed",
    [
        *("80 60 70", "80,60,70", "80-60-70", "80 - 60 - 70", "80.60.70", "80;\r\n60/70"),
        *("80\t60, and 70.", "８０ ６０ ７０", "- 80\n- 60\n- 70", "1. 80\n2. 60\n3. 70"),
        *("str80con60spd70", "CON=60 Strength: 80 sp 70", "80 STR, 70 spd and 60 con"),
        *("STR-80 CON - 60 SPD—70", "1. **STR**: 80\n2. CON (60)\n3. SPD 70"),
    ],
)
def test_scores_are_read_in_any_form(typed):
    assert read_scores(typed, STATS, {"Strength": "STR"}) == {"STR": 80, "CON": 60, "SPD": 70}


@pytest.mark.parametrize(
    "typed",
    ["-1 2 0", "−1, +2, 0", "con 2 str -1 spd 0", "STR-1 CON+2 SPD+0", "STR:-1,CON:2,SPD:0"],
)
def test_scores_may_be_negative(typed):
    assert read_scores(typed, STATS) == {"STR": -1, "CON": 2, "SPD": 0}


@pytest.mark.parametrize(
    ("typed", "scores"),
    [
        ("search and rescue 70 and zero-g 2 80", {"Search and Rescue": 70, "Zero-G 2": 80}),
        ("Zero-G 2, search & res 5", {"Zero-G": 2, "Search and Rescue": 5}),
        ("Zero-G 25", {"Zero-G": 25}),
        ("weapon pistol 3; 🐉 4; सीता 5", {"Weapon (Pistol)": 3, "🐉": 4, "सीता": 5}),
    ],
)
def test_names_may_hold_conjunctions_numbers_and_punctuation(typed, scores):
    names = ["Search and Rescue", "Zero-G", "Zero-G 2", "Weapon (Pistol)", "🐉", "सीता"]
    assert read_scores(typed, names) == scores


@settings(max_examples=200)
@given(
    st.lists(
        (st.text("a1 ,-(", max_size=5) | st.text(max_size=8)).map(tidy).filter(bool),
        min_size=1,
        max_size=5,
        unique_by=fold,
    ),
    st.data(),
)
def test_scores_read_back_as_they_are_offered(names, data):
    scores = {name: data.draw(st.integers(-200, 200)) for name in names}
    assert read_scores(", ".join(f"{n} {value}" for n, value in scores.items()), names) == scores


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("70", "That is 1 number. Give 3"),
        ("70 70", "2 numbers"),
        ("luck 70", "no score called"),
        ("s 70", "could be STR or SPD"),
        ("str 60, str 60", "twice"),
        ("str 1, con 1, spd 1, str 2, con 2", "twice"),
        ("str 60.5", "one whole number"),
        ("60.5 70", "one whole number"),
        ("str con 60 60", "one whole number"),
        ("str 1234567890123", "one whole number"),
        ("str-1", "minus sign"),
    ],
)
def test_bad_scores_are_refused_with_their_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_scores(typed, STATS)


@pytest.mark.parametrize(
    ("typed", "name", "change"),
    [
        *(
            (f"Wounded{end}", "Wounded", ("", 2))
            for end in (" 2", "2", ": 2", ", 2", " (2)", " 2.")
        ),
        *((f"Wounded{end}", "Wounded", ("-", 1)) for end in (" —1", "−1", " – 1", ": -1")),
        ("wounded +1", "wounded", ("+", 1)),
        ("Badly hurt = 0", "Badly hurt", ("=", 0)),
        ("Stage 2 Burn: 3", "Stage 2 Burn", ("", 3)),
        ("H1N1 flu 2", "H1N1 flu", ("", 2)),
        ("COVID-19 2", "COVID-19", ("", 2)),
        ("Hurt (arm, leg) 2", "Hurt (arm, leg)", ("", 2)),
        ("cold, wet +1", "cold, wet", ("+", 1)),
        ("Level 2 Curse 1", "Level 2 Curse", ("", 1)),
    ],
)
def test_a_condition_is_a_name_and_a_change(typed, name, change):
    assert read_conditions(typed, ["Cold, wet", "Level 2 Curse"]) == [(name, Change(*change))]


@pytest.mark.parametrize("between", [", ", ",", "; ", "\n", " ", " and ", ", and ", " / "])
def test_several_conditions_are_read_at_once(between):
    assert read_conditions(f"Wounded 3{between}Tired +1") == [
        ("Wounded", Change("", 3)),
        ("Tired", Change("+", 1)),
    ]


@pytest.mark.parametrize(
    "typed", ["", "Wounded", "2", "+2", "Wounded 1.5", "Wounded, Tired 1", "Wounded 2, Tired"]
)
def test_a_condition_without_a_name_or_a_whole_severity_is_refused(typed):
    with pytest.raises(Refusal, match="a name and a severity"):
        read_conditions(typed)
