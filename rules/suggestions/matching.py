"""How strongly each mention of a concept points to a candidate."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.suggestions.concepts import Mention
from rules.suggestions.models import Candidate
from rules.suggestions.vocabulary import FAIR, STRONG, TOPICS, Weights, topics_by_spelling
from rules.suggestions.words import possible_forms, split, stem

# A concept that says an entry's very name outweighs any topic.
_WHOLE_NAME, _LISTED_WORD, _WORD_OF_NAME, _WORD_OF_DESCRIPTION = 1.2, 1.0, 0.7, 0.45
MAIN_TOPIC, OTHER_TOPIC, HINTED_TOPIC = 1.0, 0.85, 0.55

_NAMED_TOPICS = topics_by_spelling(STRONG)
_HINTED_TOPICS = topics_by_spelling(FAIR)


class Profile(NamedTuple):
    """What a candidate can be matched by. A name of several words is also kept closed up."""

    whole_name: str
    topics: Weights
    words: Weights


@lru_cache(maxsize=8192)
def profile(candidate: Candidate) -> Profile:
    name = split(candidate.name)
    whole_name = "".join(name) or candidate.name
    if candidate.topics:
        topics, words = _declared(candidate.topics)
    else:
        topics, words = _inferred(name, split(candidate.description))
    words[whole_name] = _WHOLE_NAME
    return Profile(whole_name, topics, words)


def _declared(listed: Sequence[str]) -> tuple[dict[str, float], dict[str, float]]:
    topics: dict[str, float] = {}
    words = {}
    for position, parts in enumerate(map(split, listed)):
        if (topic := "-".join(parts)) in TOPICS:
            topics.setdefault(topic, OTHER_TOPIC if position else MAIN_TOPIC)
        else:
            words["".join(parts)] = _LISTED_WORD
    return topics, words


def _inferred(name: list[str], description: list[str]) -> tuple[dict[str, float], dict[str, float]]:
    topics = {}
    for spellings, index, value in (
        (description, _NAMED_TOPICS, HINTED_TOPIC),
        (name, _HINTED_TOPICS, HINTED_TOPIC),
        (name, _NAMED_TOPICS, OTHER_TOPIC),
        (["".join(name)], _NAMED_TOPICS, MAIN_TOPIC),
    ):
        for word in spellings:
            if word in index:
                for topic in index[word]:
                    topics[topic] = value
    words = dict.fromkeys(description, _WORD_OF_DESCRIPTION)
    for word in name:
        words[word] = _WORD_OF_NAME
    return topics, words


class Matcher:
    """A concept's mentions, indexed so that a candidate costs little unless it matches."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self._by_topic: dict[str, list[tuple[int, float]]] = defaultdict(list)
        self._by_spelling: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for position, mention in enumerate(mentions):
            for topic, weight in mention.topics.items():
                self._by_topic[topic].append((position, weight))
            for word in mention.words:
                for form in possible_forms(word):
                    self._by_spelling[form].append((position, word))
            for run in mention.runs:
                for form in (run, f"{run}s"):
                    self._by_spelling[form].append((position, form))

    def strengths(self, entry: Profile) -> dict[int, float]:
        """By each mention's position, whether it speaks for the entry or against it."""
        found: dict[int, float] = {}
        for topic in entry.topics.keys() & self._by_topic.keys():
            for position, weight in self._by_topic[topic]:
                found[position] = max(found.get(position, 0), weight * entry.topics[topic])
        for form in entry.words.keys() & self._by_spelling.keys():
            for position, word in self._by_spelling[form]:
                if form == word or stem(form) == stem(word):
                    found[position] = max(found.get(position, 0), entry.words[form])
        return found
