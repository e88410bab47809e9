"""Choosing the suggestions: matches first, then related entries, then the top of the list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from rules.suggestions.concepts import Mention, read
from rules.suggestions.matching import Profile, affinity, profile, shortlist, strength
from rules.suggestions.models import Candidate, Precedent, Suggestion
from rules.suggestions.precedents import nearest
from rules.suggestions.vocabulary import FAIR, STRONG, TOPICS, Weights

_LEAST_MATCH = 0.2
_CLEAR_MATCH = 0.8
_ANSWERED = 0.55  # how much of a mention's pull is spent by an entry that fully answers it
_SUPPORT = 0.2  # what each further mention adds, beside the strongest
_MOST_SUPPORT = 0.25
_PRECEDENT = 1.3
_HELD = 0.1  # enough to choose between equal matches


@dataclass
class _Evidence:
    """What speaks for and against one candidate. Mentions go by their place in the concept."""

    strengths: dict[int, float] = field(default_factory=dict)
    against: float = 0
    bonus: float = 0
    shared_with_precedents: list[Mention] = field(default_factory=list)

    @property
    def ruled_out(self) -> bool:
        """A "soldier who hates guns" gets no guns, but a "pilot who hates flying" still flies."""
        return self.against >= FAIR and max(self.strengths.values(), default=0) < STRONG

    def score(self, pull: Sequence[float]) -> float:
        scores = [value * pull[place] for place, value in self.strengths.items()]
        best = max(scores, default=0)
        return best + min(_SUPPORT * (sum(scores) - best), _MOST_SUPPORT * best) + self.bonus

    def words(self, mentions: Sequence[Mention]) -> tuple[str, ...]:
        """The words that matter: a faint hint isn't worth naming beside a plain statement."""
        least = max(self.strengths.values(), default=0) / 2
        found = [mentions[place] for place, value in self.strengths.items() if value >= least]
        return tuple(dict.fromkeys(m.typed for m in found or self.shared_with_precedents))


def reasons(concept: str, candidate: Candidate) -> tuple[str, ...]:
    """The concept's words, as typed, that lead to a candidate."""
    mentions = read(concept)
    evidence = _weigh(profile(candidate), mentions)
    return () if evidence.ruled_out else evidence.words(mentions)


def suggest(
    concept: str,
    candidates: Sequence[Candidate],
    count: int,
    *,
    precedents: Sequence[Precedent] = (),
    held: Sequence[str] = (),
    fill: bool = True,
) -> list[Suggestion]:
    """Up to `count` candidates, best first, answering each part of the concept before any twice.

    `held` are names that the character has already. They are not suggested again, and they lend
    their topics. Without `fill`, only what the concept's words lead to is returned. What the
    concept rules out is never returned, even if that leaves a place empty.
    """
    ranking = _Ranking(concept, candidates, held)
    ranking.consult(precedents)
    found = ranking.matches()
    if fill:
        found = chain(found, ranking.related(), ranking.filler())
    return list(islice(found, max(count, 0)))


def _weigh(entry: Profile, mentions: Sequence[Mention]) -> _Evidence:
    evidence = _Evidence()
    for place, mention in enumerate(mentions):
        value = strength(entry, mention) * mention.stance
        if value >= _LEAST_MATCH:
            evidence.strengths[place] = value
        elif value < 0:
            evidence.against = max(evidence.against, -value)
    return evidence


def _main_topics(entry: Profile, name: str) -> Weights:
    if entry.topics:
        return entry.topics
    named = (topic for mention in read(name) for topic in mention.topics)
    return {topic: value for topic in named if (value := affinity(entry, topic)) >= _CLEAR_MATCH}


class _Ranking:
    """One call's state. Candidates go by their place in the list, which also settles ties."""

    def __init__(self, concept: str, candidates: Sequence[Candidate], held: Sequence[str]) -> None:
        self.mentions = read(concept)
        self.candidates = candidates
        self.profiles = list(map(profile, candidates))
        self.evidence = {
            place: _weigh(self.profiles[place], self.mentions)
            for place in shortlist(self.profiles, (), self.mentions)
        }
        self.held = [(name, profile(Candidate(name))) for name in held]
        self.chosen: list[tuple[str, Profile]] = []
        self.taken = {entry.whole_name or name for name, entry in self.held}

    def consult(self, precedents: Sequence[Precedent]) -> None:
        affirmed = [mention for mention in self.mentions if mention.stance > 0]
        likenesses = list(nearest(affirmed, precedents))
        if not likenesses:
            return
        places = {entry.whole_name: place for place, entry in enumerate(self.profiles)}
        for likeness in likenesses:
            for name in likeness.names:
                place = places.get(profile(Candidate(name)).whole_name)
                # Cooking for a "goblin chef" says nothing about a "goblin wizard".
                if place is None or any(
                    strength(self.profiles[place], other) >= FAIR for other in likeness.unshared
                ):
                    continue
                evidence = self.evidence.setdefault(place, _Evidence())
                evidence.bonus += (_PRECEDENT - evidence.bonus) * likeness.degree
                evidence.shared_with_precedents += likeness.shared

    def matches(self) -> Iterator[Suggestion]:
        pull = [1.0] * len(self.mentions)
        left = {
            place: evidence
            for place, evidence in sorted(self.evidence.items())
            if (evidence.strengths or evidence.bonus) and not evidence.ruled_out
        }
        lent = {topic for name, entry in self.held for topic in _main_topics(entry, name)}
        for place in left.keys() & shortlist(self.profiles, lent) if lent else ():
            left[place].bonus += _HELD * max(affinity(self.profiles[place], t) for t in lent)
        while left:
            place = max(left, key=lambda place: left[place].score(pull))
            evidence = left.pop(place)
            if self._is_free(place):
                for mention, value in evidence.strengths.items():
                    pull[mention] *= 1 - _ANSWERED * min(value, 1)
                yield Suggestion(self._take(place), evidence.words(self.mentions))

    def related(self) -> Iterator[Suggestion]:
        """Entries that go with what is held or chosen, taking one for each in turn."""
        sources = [(name, _main_topics(entry, name)) for name, entry in self.held + self.chosen]
        queues = [self._beside(name, topics) for name, topics in sources]
        while queues:
            queue = queues.pop(0)
            if suggestion := next(queue, None):
                queues.append(queue)
                yield suggestion

    def _beside(self, name: str, topics: Weights) -> Iterator[Suggestion]:
        own = list(topics) if any(name == held for held, _ in self.held) else []
        for topic in (*own, *(other for main in topics for other in TOPICS[main].related)):
            fits = {p: affinity(self.profiles[p], topic) for p in shortlist(self.profiles, [topic])}
            for place in sorted(fits, key=lambda place: -fits[place]):
                if fits[place] >= _CLEAR_MATCH and self._may_fill(place):
                    yield Suggestion(self._take(place), related_to=name)
                    break

    def filler(self) -> Iterator[Suggestion]:
        for place in filter(self._may_fill, range(len(self.candidates))):
            yield Suggestion(self._take(place))

    def _may_fill(self, place: int) -> bool:
        return self._is_free(place) and not (
            place in self.evidence and self.evidence[place].against
        )

    def _is_free(self, place: int) -> bool:
        return (self.profiles[place].whole_name or self.candidates[place].name) not in self.taken

    def _take(self, place: int) -> str:
        name, entry = self.candidates[place].name, self.profiles[place]
        self.taken.add(entry.whole_name or name)
        self.chosen.append((name, entry))
        return name
