import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.parsing.names import matching, near, require_distinct, resolve, search_key, spelled_as
from rules.parsing.text import tidy
from rules.refusal import Refusal

NAMES = [
    *("Søren", "Łukasz", "Dr. Quill", "O’Neil", "Weapon (Pistol)", "Weapon (Carbine)", "First Aid"),
    *("Search & Rescue", "C++", "C#", "René", "Rene", "李", "里", "सीता", "सुता", "Иван"),
    *("🔥Blaze", "🐉", "🐲", "👩🏽‍🚀", "👩🏿‍🚀", "???", "!!!"),
]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("soren", "Søren"),
        ("luk", "Łukasz"),
        ("dr quill", "Dr. Quill"),
        ("dr.q", "Dr. Quill"),
        ("quill", "Dr. Quill"),
        ("oneil", "O’Neil"),
        ("o neil", "O’Neil"),
        ("neil", "O’Neil"),
        ("weapon pistol", "Weapon (Pistol)"),
        ("weapon: pi", "Weapon (Pistol)"),
        ("first-aid", "First Aid"),
        ("firstaid", "First Aid"),
        ("search and rescue", "Search & Rescue"),
        ("c+", "C++"),
        ("c#", "C#"),
        ("blaze", "🔥Blaze"),
        ("ИВ", "Иван"),
    ],
)
def test_a_name_is_found_without_its_marks_or_punctuation(typed, name):
    assert resolve(typed, NAMES, "name") == name


@pytest.mark.parametrize("name", NAMES)
def test_an_exact_name_wins(name):
    assert matching(name, NAMES) == [name]


@given(st.lists(st.text("aAé -.+李🐉", max_size=4).map(tidy).filter(bool), unique=True))
def test_every_name_can_be_reached(names):
    assert [resolve(name, names, "name") for name in names] == names


def test_different_names_keep_different_keys():
    assert len(set(map(search_key, NAMES))) == len(NAMES) - 1  # René and Rene
    assert search_key("  Dr. Søren O’Neil-Smith ") == "dr soren oneil smith"


def test_a_sign_that_ends_a_name_makes_it_another_name():
    assert matching("C#", ["C++"]) == []
    assert matching("c", ["C++", "Cooking"]) == ["C++", "Cooking"]


def test_a_start_matches_with_and_without_marks_alike():
    assert matching("so", ["Søren", "Sonya", "Ada"]) == ["Søren", "Sonya"]


def test_no_text_matches_everything_and_stray_punctuation_nothing():
    assert matching("", NAMES) == NAMES
    assert matching("%", NAMES) == []


def test_an_alias_stands_for_its_name_but_never_hides_another():
    assert resolve("money", ["Credits"], "tracker", {"Money": "Credits"}) == "Credits"
    assert resolve("money", ["Credits", "Money"], "tracker", {"Money": "Credits"}) == "Money"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("weapon", r"could be Weapon \(Pistol\) or Weapon \(Carbine\)"),
        ("frist aid", "no skill called “frist aid”. Try First Aid.$"),
        ("x" * 4000, "no skill called “x{100}”"),
    ],
    ids=["ambiguous", "typo", "long"],
)
def test_a_refusal_offers_the_candidates(typed, cause):
    with pytest.raises(Refusal, match=cause):
        resolve(typed, NAMES, "skill")


def test_a_typo_is_traced_among_many_names():
    assert near("sorne", [*(f"Sorcery {n}" for n in range(900)), "Søren"])[0] == "Søren"


def test_only_a_whole_name_takes_the_known_spelling():
    assert spelled_as("first-aid", NAMES) == "First Aid"
    assert spelled_as("first", NAMES) == "first"


def test_names_that_differ_only_in_case_are_refused():
    require_distinct(["C++", "C#", "First Aid", "First-Aid"])
    with pytest.raises(Refusal, match="“STEALTH” is there twice"):
        require_distinct(["Stealth", "STEALTH"])


def test_a_spelling_with_the_same_punctuation_is_preferred():
    assert spelled_as("re-cover", ["Re cover", "Re-cover"]) == "Re-cover"
