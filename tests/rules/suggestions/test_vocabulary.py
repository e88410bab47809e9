import re

from rules.suggestions.vocabulary import (
    GRAMMAR,
    ROLES,
    STRONG,
    TERMS,
    THEMES,
    term_at,
    themes_spelled,
)


def test_related_themes_and_endings_name_real_themes():
    named = {other for theme in THEMES.values() for other in theme.related}
    assert named | set(GRAMMAR.endings.values()) <= THEMES.keys()


def test_no_word_is_hidden_by_the_grammar():
    assert TERMS.keys() & ROLES.keys() == set()


def test_a_word_has_one_weight_in_a_theme():
    for name, theme in THEMES.items():
        terms = " ".join(theme.tiers.values()).split()
        assert len(terms) == len(set(terms)), name


def test_an_entrys_word_is_found_as_a_plural_or_an_ing_form():
    for word in ("bake", "bakes", "baking", "chefs", "foodtrucks"):
        assert "cooking" in themes_spelled([word], STRONG), word
    assert themes_spelled(["ladles", "s", "ing", ""], STRONG) == []


def test_every_term_is_spelled_so_that_it_can_be_found():
    for term in (*TERMS, *ROLES):
        assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+){0,4}", term)
        assert term_at(term.split("-"))[0] == term
