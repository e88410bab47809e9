"""What GMs granted before, as evidence about a similar concept."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import compress
from typing import NamedTuple

from rules.suggestions.concepts import Mention, read
from rules.suggestions.models import Precedent
from rules.suggestions.vocabulary import ROLES, STRONG, themes_spelled
from rules.suggestions.words import possible_forms, split, stem

_NEAREST = 4
_OPENING = 120  # Characters compared. They say who someone is, and they bound the work.
_LEAST_LIKENESS = 0.25
_SAME_THEME = 0.6  # beside 1 for the same word


class Likeness(NamedTuple):
    """An earlier grant, and how its concept compares with the present one."""

    names: tuple[str, ...]
    degree: float  # 0 to 1
    shared: tuple[Mention, ...]  # of the present concept
    unshared: list[Mention]  # of the earlier one


def nearest(concept: str, precedents: Sequence[Precedent]) -> Iterator[Likeness]:
    """The few precedents most like a concept. The rest are set aside by spelling alone."""
    mentions = _affirmed(concept)
    if not mentions:
        return
    forms = frozenset().union(*(possible_forms(word) for m in mentions for word in m.words))
    themes = _main_themes(mentions)

    def overlap(precedent: Precedent) -> float:
        words = _words(precedent.concept)
        # The same word counts twice, and another of its theme once.
        points = [2 if word in forms else not themes.isdisjoint(own) for word, own in words.items()]
        return sum(points) / (len(words) + len(mentions))

    for precedent in filter(overlap, nlargest(_NEAREST, precedents, key=overlap)):
        earlier = _affirmed(precedent.concept)
        ours, theirs = _found_in(mentions, earlier), _found_in(earlier, mentions)
        degree = (sum(ours) + sum(theirs)) / (len(ours) + len(theirs))
        if degree >= _LEAST_LIKENESS:
            unshared = [m for m, found in zip(earlier, theirs, strict=True) if not found]
            yield Likeness(precedent.names, degree, tuple(compress(mentions, ours)), unshared)


def _affirmed(concept: str) -> list[Mention]:
    return [mention for mention in read(concept[:_OPENING]) if mention.stance > 0]


@lru_cache(maxsize=1024)
def _words(concept: str) -> dict[str, list[str]]:
    """Each word, with its main themes."""
    words = split(concept[:_OPENING])
    return {word: themes_spelled([word], STRONG) for word in words if word not in ROLES}


def _main_themes(mentions: Sequence[Mention]) -> set[str]:
    return {theme for m in mentions for theme, weight in m.themes.items() if weight == STRONG}


def _found_in(mentions: Sequence[Mention], others: Sequence[Mention]) -> list[float]:
    """For each mention, how nearly the others say it too."""
    stems, themes = {stem(other.words[0]) for other in others}, _main_themes(others)
    return [
        1 if stem(m.words[0]) in stems else _SAME_THEME if _main_themes([m]) & themes else 0
        for m in mentions
    ]
