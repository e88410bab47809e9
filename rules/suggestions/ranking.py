"""Choosing the suggestions: matches first, then related entries, then the top of the list."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from heapq import heapify, heappop, heapreplace
from itertools import chain, islice

from rules.suggestions.concepts import read
from rules.suggestions.evidence import Evidence
from rules.suggestions.matching import OTHER_THEME, Matcher, Profile, profile
from rules.suggestions.models import Candidate, Precedent, Suggestion
from rules.suggestions.precedents import Likeness, nearest
from rules.suggestions.vocabulary import FAIR, THEMES

_ANSWERED = 0.6  # how much of a mention's weight is spent by an entry that fully answers it
_LATER = 0.995  # of two equal parts of a concept, the earlier leads
_PRECEDENT = 1.3  # what a grant to the very same concept is worth
_HELD = 0.1  # enough to choose between equal matches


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
    their themes. Without `fill`, only what the concept's words lead to is returned. What the
    concept rules out is never returned, even if that leaves a place empty.
    """
    if count <= 0:
        return []
    ranking = _Ranking(concept, candidates, held)
    if precedents and (likenesses := list(nearest(concept, precedents))):
        ranking.consult(likenesses)
    found = ranking.matches()
    if fill:
        found = chain(found, ranking.related(), ranking.filler())
    return list(islice(found, count))


def _clear_themes(entry: Profile) -> list[str]:
    clear = (theme for theme, value in entry.themes.items() if value >= OTHER_THEME)
    return sorted(clear, key=lambda theme: -entry.themes[theme])


def _related_themes(entry: Profile) -> list[str]:
    return [other for theme in _clear_themes(entry) for other in THEMES[theme].related]


class _Ranking:
    """One call's state. A candidate goes by its index in the list, which also settles ties."""

    def __init__(self, concept: str, candidates: Sequence[Candidate], held: Sequence[str]) -> None:
        self.mentions = read(concept)
        self.candidates = candidates
        self.profiles = list(map(profile, candidates))
        matcher = Matcher(self.mentions)
        self.evidence = {
            index: Evidence.weigh(matcher.strengths(self.profiles[index]), self.mentions)
            for index in matcher.touched(self.profiles)
        }
        self.held = {name: profile(Candidate(name)) for name in held}
        self.chosen: dict[str, Profile] = {}
        self.taken = {entry.whole_name for entry in self.held.values()}

    def consult(self, likenesses: Iterable[Likeness]) -> None:
        indexes = {entry.whole_name: index for index, entry in enumerate(self.profiles)}
        for likeness in likenesses:
            unshared = Matcher(likeness.unshared)
            for name in likeness.names:
                index = indexes.get(profile(Candidate(name)).whole_name)
                if index is None:
                    continue
                # Cooking for a "goblin chef" says nothing about a "goblin wizard".
                if max(unshared.strengths(self.profiles[index]).values(), default=0) < FAIR:
                    evidence = self.evidence.setdefault(index, Evidence())
                    evidence.bonus += (_PRECEDENT - evidence.bonus) * likeness.degree
                    evidence.shared_with_precedents += likeness.shared

    def matches(self) -> Iterator[Suggestion]:
        unanswered = [_LATER**position for position in range(len(self.mentions))]
        lent = {theme for entry in self.held.values() for theme in _clear_themes(entry)}
        queue = []
        for index, evidence in self.evidence.items():
            if evidence.is_match:
                evidence.bonus += 0 if lent.isdisjoint(self.profiles[index].themes) else _HELD
                queue.append((-evidence.score(unanswered), index))
        heapify(queue)
        while queue:
            # Scores only fall, so the leader is the best of all if its own has not.
            queued, index = queue[0]
            evidence = self.evidence[index]
            if (current := -evidence.score(unanswered)) > queued:
                heapreplace(queue, (current, index))
                continue
            heappop(queue)
            if self._is_free(index):
                for position, value in evidence.strengths.items():
                    unanswered[position] *= 1 - _ANSWERED * min(value, 1)
                yield Suggestion(self._take(index), evidence.words(self.mentions))

    def related(self) -> Iterator[Suggestion]:
        """Entries that go with what is held or chosen, taking one for each in turn."""
        turns = deque(
            [self._beside(n, _clear_themes(e) + _related_themes(e)) for n, e in self.held.items()]
            + [self._beside(name, _related_themes(entry)) for name, entry in self.chosen.items()]
        )
        while turns:
            turn = turns.popleft()
            if suggestion := next(turn, None):
                turns.append(turn)
                yield suggestion

    def _beside(self, name: str, themes: Iterable[str]) -> Iterator[Suggestion]:
        for theme in themes:
            fits = {
                index: entry.themes[theme]
                for index, entry in enumerate(self.profiles)
                if theme in entry.themes
                and entry.themes[theme] >= OTHER_THEME
                and self._may_fill(index)
            }
            if fits:
                yield Suggestion(self._take(max(fits, key=fits.__getitem__)), related_to=name)

    def filler(self) -> Iterator[Suggestion]:
        for index in filter(self._may_fill, range(len(self.candidates))):
            yield Suggestion(self._take(index))

    def _may_fill(self, index: int) -> bool:
        evidence = self.evidence.get(index)
        return self._is_free(index) and not (evidence and evidence.against)

    def _is_free(self, index: int) -> bool:
        return self.profiles[index].whole_name not in self.taken

    def _take(self, index: int) -> str:
        name, entry = self.candidates[index].name, self.profiles[index]
        self.taken.add(entry.whole_name)
        self.chosen[name] = entry
        return name
