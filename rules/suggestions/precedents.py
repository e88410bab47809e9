"""What GMs granted before, as evidence about a similar concept."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import compress
from typing import NamedTuple

from rules.suggestions.concepts import Mention, read
from rules.suggestions.models import Precedent
from rules.suggestions.vocabulary import ROLES, STRONG, spellings
from rules.suggestions.words import possible_forms, split, stem

_NEAREST = 4
_LEAST_LIKENESS = 0.25
_SAME_TOPIC = 0.6  # beside 1 for the same word


class Likeness(NamedTuple):
    """An earlier grant, and how its concept compares with the present one."""

    names: tuple[str, ...]
    degree: float  # 0 to 1
    shared: tuple[Mention, ...]  # of the present concept
    unshared: list[Mention]  # of the earlier one


def nearest(mentions: Sequence[Mention], precedents: Sequence[Precedent]) -> Iterator[Likeness]:
    """The few precedents most like the concept. Only those are read in full."""
    if not (mentions and precedents):
        return
    forms = frozenset().union(*(possible_forms(word) for m in mentions for word in m.words))
    topics = {topic for mention in mentions for topic in _main_topics(mention)}
    kindred = forms.union(*(spellings(topic, STRONG) for topic in topics))

    def overlap(precedent: Precedent) -> float:
        words = _words(precedent.concept)
        return (len(words & forms) + len(words & kindred)) / (len(words) + len(mentions))

    for precedent in filter(overlap, nlargest(_NEAREST, precedents, key=overlap)):
        earlier = [mention for mention in read(precedent.concept) if mention.stance > 0]
        ours = [max((_alike(a, b) for b in earlier), default=0) for a in mentions]
        theirs = [max(_alike(a, b) for a in mentions) for b in earlier]
        degree = (sum(ours) + sum(theirs)) / (len(ours) + len(theirs))
        if degree >= _LEAST_LIKENESS:
            shared = tuple(compress(mentions, ours))
            unshared = [
                mention for mention, alike in zip(earlier, theirs, strict=True) if not alike
            ]
            yield Likeness(precedent.names, degree, shared, unshared)


@lru_cache(maxsize=4096)
def _words(concept: str) -> frozenset[str]:
    return frozenset(split(concept)).difference(ROLES)


def _main_topics(mention: Mention) -> set[str]:
    return {topic for topic, weight in mention.topics.items() if weight == STRONG}


def _alike(one: Mention, other: Mention) -> float:
    a, b = one.words[0], other.words[0]
    if a[:3] == b[:3] and stem(a) == stem(b):
        return 1
    return _SAME_TOPIC if _main_topics(one) & _main_topics(other) else 0
