"""Reading a concept: what it mentions, and which of those things it rules out."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rules.parsing.text import tidy
from rules.suggestions import vocabulary
from rules.suggestions.negation import Phrase, stances
from rules.suggestions.vocabulary import ROLES, Weights
from rules.suggestions.words import WORD, spelling

_PUNCTUATION = re.compile(r"[,.;:!?()\[\]|+—–…，。；]|\s-|-\s")
_LONGEST_PHRASE = 5
_LONGEST_WORD = 40


class Mention(NamedTuple):
    """A word or phrase of a concept. It counts against its themes if `stance` is negative."""

    typed: str
    themes: Weights
    stance: float
    words: tuple[str, ...]  # those that an entry may match outright
    runs: tuple[str, ...]  # it and its neighbours closed up, to match a name of several words


@lru_cache(maxsize=128)
def read(concept: str) -> tuple[Mention, ...]:
    terms = list(_terms(tidy(concept.replace("\n", ". "))))
    closed_up = [term.text.replace("-", "") for term in terms]
    mentions: dict[tuple[str, float], Mention] = {}
    for i, (term, stance) in enumerate(zip(terms, stances(terms), strict=True)):
        if term.role:
            continue
        themes = {theme: weight for theme, weight in term.themes.items() if weight > 0}
        mention = Mention(term.typed, themes, stance, _own_words(term), _runs(closed_up, i))
        mentions.setdefault((term.text, stance), mention)
        # "Shy" rules a theme out by itself, and "not shy" does not.
        if stance > 0 and (against := {t: -w for t, w in term.themes.items() if w < 0}):
            mentions[term.text, -1] = Mention(term.typed, against, -1, (), ())
    return tuple(mentions.values())


def _terms(text: str) -> Iterator[Phrase]:
    found = [match for match in WORD.finditer(text) if len(match[0]) <= _LONGEST_WORD]
    words = [spelling(match[0]) for match in found]
    gaps = ["", *(text[a.end() : b.start()] for a, b in pairwise(found))]
    marks = [mark[0] if (mark := _PUNCTUATION.search(gap)) else "" for gap in gaps]
    start = 0
    while start < len(words):
        end = min(start + _LONGEST_PHRASE, len(words))
        end = next((i for i in range(start + 1, end) if marks[i]), end)
        term, length = vocabulary.term_at(words[start:end])
        role = ROLES.get(term, "empty" if term.isdigit() else "")
        typed = text[found[start].start() : found[start + length - 1].end()]
        yield Phrase(typed, term, role, {} if role else vocabulary.weights(term), marks[start])
        start += length


def _own_words(term: Phrase) -> tuple[str, ...]:
    """A phrase's words count alone only in its sense: "sword saint" has a sword, but no saint."""
    parts = term.text.split("-")
    if len(parts) == 1:
        return (term.text,)
    in_sense = [part for part in parts if vocabulary.weights(part).keys() & term.themes.keys()]
    return ("".join(parts), *in_sense)


def _runs(texts: Sequence[str], position: int) -> tuple[str, ...]:
    runs = [
        "".join(texts[start:end]).removesuffix("s")
        for start in range(max(position - 2, 0), position + 1)
        for end in range(position + 1, min(start + 3, len(texts)) + 1)
    ]
    return (*runs, *[f"{run}s" for run in runs])
