"""How strongly each mention of a concept points to a candidate."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.suggestions.concepts import Mention
from rules.suggestions.models import Candidate
from rules.suggestions.vocabulary import FAIR, STRONG, THEMES, Weights, themes_spelled
from rules.suggestions.words import possible_forms, split, stem

# A concept that says an entry's very name outweighs any theme.
_WHOLE_NAME, _LISTED_WORD, _WORD_OF_NAME, _WORD_OF_DESCRIPTION = 1.2, 1.0, 0.7, 0.45
MAIN_THEME, OTHER_THEME, HINTED_THEME = 1.0, 0.85, 0.55


class Profile(NamedTuple):
    """What a candidate can be matched by. A name of several words is also kept closed up."""

    whole_name: str
    themes: Weights
    words: Weights


@lru_cache(maxsize=8192)
def profile(candidate: Candidate) -> Profile:
    name = split(candidate.name)
    whole_name = "".join(name) or candidate.name
    if candidate.themes:
        themes, words = _declared(candidate.themes)
    else:
        themes, words = _inferred(name, split(candidate.description))
    words[whole_name] = _WHOLE_NAME
    return Profile(whole_name, themes, words)


def _declared(listed: Sequence[str]) -> tuple[dict[str, float], dict[str, float]]:
    themes: dict[str, float] = {}
    words = {}
    for position, parts in enumerate(map(split, listed)):
        if (theme := "-".join(parts)) in THEMES:
            themes.setdefault(theme, OTHER_THEME if position else MAIN_THEME)
        else:
            words["".join(parts)] = _LISTED_WORD
    return themes, words


def _inferred(name: list[str], description: list[str]) -> tuple[dict[str, float], dict[str, float]]:
    themes = {}
    for spellings, tier, value in (
        (description, STRONG, HINTED_THEME),
        (name, FAIR, HINTED_THEME),
        (name, STRONG, OTHER_THEME),
        (["".join(name)], STRONG, MAIN_THEME),
    ):
        for theme in themes_spelled(spellings, tier):
            themes[theme] = value
    words = dict.fromkeys(description, _WORD_OF_DESCRIPTION)
    for word in name:
        words[word] = _WORD_OF_NAME
    return themes, words


class Matcher:
    """A concept's mentions, indexed so that a candidate costs little unless it matches."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self._mentions = mentions
        self._by_theme: dict[str, list[tuple[int, float]]] = defaultdict(list)
        self._by_spelling: dict[str, list[int]] = {}
        self._spellings: set[str] = set()
        for position, mention in enumerate(mentions):
            for theme, weight in mention.themes.items():
                self._by_theme[theme].append((position, weight))
            self._spellings.update(mention.runs, *map(possible_forms, mention.words))
        self._themes = set(self._by_theme)

    def touched(self, entries: Sequence[Profile]) -> list[int]:
        """The indexes of the entries that may match at all."""
        no_theme, no_word = self._themes.isdisjoint, self._spellings.isdisjoint
        return [i for i, e in enumerate(entries) if not (no_theme(e.themes) and no_word(e.words))]

    def strengths(self, entry: Profile) -> dict[int, float]:
        """By each mention's position, whether it speaks for the entry or against it."""
        found: dict[int, float] = {}
        for theme in self._themes.intersection(entry.themes):
            for position, weight in self._by_theme[theme]:
                found[position] = max(found.get(position, 0), weight * entry.themes[theme])
        for form in self._spellings.intersection(entry.words):
            for position in self._saying(form):
                found[position] = max(found.get(position, 0), entry.words[form])
        return found

    def _saying(self, form: str) -> list[int]:
        if form not in self._by_spelling:
            self._by_spelling[form] = [
                position
                for position, mention in enumerate(self._mentions)
                if form in mention.runs or any(_shares_stem(form, word) for word in mention.words)
            ]
        return self._by_spelling[form]


def _shares_stem(form: str, word: str) -> bool:
    return form == word or (form in possible_forms(word) and stem(form) == stem(word))
