"""How well one candidate answers one mention or one topic."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.suggestions.concepts import Mention
from rules.suggestions.models import Candidate
from rules.suggestions.vocabulary import FAIR, STRONG, TOPICS, Weights, spellings
from rules.suggestions.words import possible_forms, split, stem

# A concept that says an entry's very name outweighs any topic.
_WHOLE_NAME, _LISTED_WORD, _WORD_OF_NAME, _WORD_OF_DESCRIPTION = 1.2, 1.0, 0.7, 0.45
_MAIN_TOPIC, _OTHER_TOPIC, _HINTED_TOPIC = 1.0, 0.85, 0.55
_NOTHING: frozenset[str] = frozenset()


class Profile(NamedTuple):
    """A candidate, split into words once. It has `topics` and `listed`, or `name` and `text`."""

    whole_name: str
    topics: Weights
    listed: frozenset[str]
    name: frozenset[str]
    text: frozenset[str]  # every word that can match


@lru_cache(maxsize=8192)
def profile(candidate: Candidate) -> Profile:
    name = split(candidate.name)
    whole = "".join(name)
    if not candidate.topics:
        name.append(whole)
        text = frozenset(name + split(candidate.description))
        return Profile(whole, {}, _NOTHING, frozenset(name), text)
    topics: dict[str, float] = {}
    listed = set()
    for position, topic in enumerate(map(split, candidate.topics)):
        if (known := "-".join(topic)) in TOPICS:
            topics.setdefault(known, _OTHER_TOPIC if position else _MAIN_TOPIC)
        else:
            listed.add("".join(topic))
    return Profile(whole, topics, frozenset(listed), _NOTHING, frozenset([whole, *listed]))


def shortlist(
    profiles: Sequence[Profile], topics: Iterable[str], mentions: Iterable[Mention] = ()
) -> list[int]:
    """The positions of those that could match, which spares the rest a closer look."""
    wanted = set(topics)
    words: set[str] = set()
    for mention in mentions:
        wanted.update(mention.topics)
        words.update(mention.runs, (f"{run}s" for run in mention.runs))
        words.update(*map(possible_forms, mention.words))
    if any(entry.name for entry in profiles):
        words.update(*(spellings(topic, tier) for topic in wanted for tier in (STRONG, FAIR)))
    return [
        position
        for position, entry in enumerate(profiles)
        if not (words.isdisjoint(entry.text) and wanted.isdisjoint(entry.topics))
    ]


def affinity(entry: Profile, topic: str) -> float:
    """How much of an entry is about a topic."""
    if not entry.name:
        return entry.topics.get(topic, 0)
    strong = spellings(topic, STRONG)
    if not strong.isdisjoint(entry.name):
        return _MAIN_TOPIC if entry.whole_name in strong else _OTHER_TOPIC
    if strong.isdisjoint(entry.text) and spellings(topic, FAIR).isdisjoint(entry.name):
        return 0
    return _HINTED_TOPIC


def strength(entry: Profile, mention: Mention) -> float:
    """How strongly a mention points to an entry, whether for it or against it."""
    best = _outright(entry, mention)
    for topic, weight in mention.topics.items():
        if weight > best:
            best = max(best, weight * affinity(entry, topic))
    return best


def _outright(entry: Profile, mention: Mention) -> float:
    if entry.whole_name.removesuffix("s") in mention.runs:
        return _WHOLE_NAME
    if not entry.listed.isdisjoint(mention.runs):
        return _LISTED_WORD
    shared = {
        form
        for word in mention.words
        for form in possible_forms(word) & entry.text
        if stem(form) == stem(word)
    }
    if not shared:
        return 0
    if entry.whole_name in shared:
        return _WHOLE_NAME
    if not entry.name:
        return _LISTED_WORD
    return _WORD_OF_DESCRIPTION if shared.isdisjoint(entry.name) else _WORD_OF_NAME
