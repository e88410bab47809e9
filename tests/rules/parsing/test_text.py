import sys
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.parsing.text import checked, counted, fold, tidy
from rules.refusal import Refusal

# Marks of several classes, and characters that decompose into marks.
MARKS = "\u0301\u0316\u0334\u05b0\u0e38\u0f73\u0344\uff9e\U0001d165"


@pytest.fixture
def normalised(monkeypatch):
    """Every text that is handed to `unicodedata.normalize`."""
    seen, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: seen.append(text) or normalize(form, text)
    )
    return seen


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("  Zoë   O’Neil ", "zoe o'neil"),
        ("Søren", "søren"),
        ("STRAẞE — “Ｘ”", 'strasse - "x"'),
        ("सीता", "सीता"),
        ("한글 ｶﾞ", "한글 ガ"),
        ("👩🏽‍🚀", "👩🏽🚀"),
    ],
)
def test_folded_keys_match_those_in_released_databases(text, key):
    assert fold(text) == key


@given(st.text(MARKS + "é★", min_size=40, max_size=120))
def test_a_long_run_of_marks_is_normalised_like_any_other_text(marks):
    assert tidy(f"a{marks}") == unicodedata.normalize("NFC", f"a{marks}")


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0e38\u200d\u05b0", "\u0e38\uff9e", "\u0f73"])
def test_marks_are_put_in_order_before_the_quadratic_sort_sees_them(marks, normalised):
    fold("a" + marks * 500)
    for text in [text for text in normalised if len(text) > 1]:
        classes = list(map(unicodedata.combining, text))
        assert not any(first > second > 0 for first, second in pairwise(classes))
        assert "\u0f73" not in text


@pytest.mark.parametrize("length", [2_000, 40_000])
def test_text_far_past_its_limit_is_refused_without_being_normalised(length, normalised):
    with pytest.raises(Refusal, match=f"{length + 1} characters long, and the limit is 100"):
        checked("a" + "\u0301\u0316" * (length // 2), 100)
    assert max(map(len, normalised)) <= 20


def test_the_limit_counts_tidied_characters():
    assert checked(" " * 3000 + unicodedata.normalize("NFD", "ᾂ" * 40), 40) == "ᾂ" * 40
    with pytest.raises(Refusal, match="41 characters"):
        checked("e\u0301" * 41, 40)


def test_a_refusal_quotes_nothing_that_cannot_be_sent():
    with pytest.raises(Refusal, match=r"^“x+…”"):
        checked("\ud800" + "x" * 9000, 40)


def test_folding_keeps_no_large_text():
    text = "Large " * 1000
    references = sys.getrefcount(text)
    fold(text)
    assert sys.getrefcount(text) == references


def test_counts_agree_with_their_nouns():
    assert [counted(n, "credit") for n in (0, 1, 1200)] == [
        "0 credits",
        "1 credit",
        "1,200 credits",
    ]
    assert [counted(n, "entry", "entries") for n in (1, 2)] == ["1 entry", "2 entries"]
