"""How strongly each mention of a concept points to a candidate."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.suggestions.concepts import Mention
from rules.suggestions.models import Candidate
from rules.suggestions.vocabulary import FAIR, STRONG, THEMES, Weights, themes_by_spelling
from rules.suggestions.words import possible_forms, split, stem

# A concept that says an entry's very name outweighs any theme.
_WHOLE_NAME, _LISTED_WORD, _WORD_OF_NAME, _WORD_OF_DESCRIPTION = 1.2, 1.0, 0.7, 0.45
MAIN_THEME, OTHER_THEME, HINTED_THEME = 1.0, 0.85, 0.55

_NAMED_THEMES = themes_by_spelling(STRONG)
_HINTED_THEMES = themes_by_spelling(FAIR)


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
    for spellings, index, value in (
        (description, _NAMED_THEMES, HINTED_THEME),
        (name, _HINTED_THEMES, HINTED_THEME),
        (name, _NAMED_THEMES, OTHER_THEME),
        (["".join(name)], _NAMED_THEMES, MAIN_THEME),
    ):
        for word in spellings:
            if word in index:
                for theme in index[word]:
                    themes[theme] = value
    words = dict.fromkeys(description, _WORD_OF_DESCRIPTION)
    for word in name:
        words[word] = _WORD_OF_NAME
    return themes, words


class Matcher:
    """A concept's mentions, indexed so that a candidate costs little unless it matches."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self._by_theme: dict[str, list[tuple[int, float]]] = defaultdict(list)
        self._by_spelling: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for position, mention in enumerate(mentions):
            for theme, weight in mention.themes.items():
                self._by_theme[theme].append((position, weight))
            for word in mention.words:
                for form in possible_forms(word):
                    self._by_spelling[form].append((position, word))
            for run in mention.runs:
                for form in (run, f"{run}s"):
                    self._by_spelling[form].append((position, form))

    def strengths(self, entry: Profile) -> dict[int, float]:
        """By each mention's position, whether it speaks for the entry or against it."""
        found: dict[int, float] = {}
        for theme in entry.themes.keys() & self._by_theme.keys():
            for position, weight in self._by_theme[theme]:
                found[position] = max(found.get(position, 0), weight * entry.themes[theme])
        for form in entry.words.keys() & self._by_spelling.keys():
            for position, word in self._by_spelling[form]:
                if form == word or stem(form) == stem(word):
                    found[position] = max(found.get(position, 0), entry.words[form])
        return found
