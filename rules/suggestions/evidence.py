"""What a concept says for and against one candidate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.suggestions.concepts import Mention
from rules.suggestions.vocabulary import FAIR, STRONG

_LEAST_MATCH = 0.2
_SUPPORT = 0.2  # the share that each further mention adds to the strongest
_MOST_SUPPORT = 0.2


@dataclass(slots=True)
class Evidence:
    strengths: dict[int, float] = field(default_factory=dict)  # by each mention's position
    against: float = 0
    bonus: float = 0  # from precedents and from what the character holds
    shared_with_precedents: tuple[Mention, ...] = ()

    @classmethod
    def weigh(cls, strengths: Mapping[int, float], mentions: Sequence[Mention]) -> "Evidence":
        evidence = cls()
        for position in sorted(strengths):
            value = strengths[position] * mentions[position].stance
            if value >= _LEAST_MATCH:
                evidence.strengths[position] = value
            elif value < 0:
                evidence.against = max(evidence.against, -value)
        return evidence

    @property
    def is_match(self) -> bool:
        """A "soldier who hates guns" gets no guns, but a "pilot who hates flying" still flies."""
        if self.against >= FAIR:
            return max(self.strengths.values(), default=0) >= STRONG
        return bool(self.strengths or self.shared_with_precedents)

    def score(self, unanswered: Sequence[float]) -> float:
        """Saying one thing three ways adds little, so that it doesn't crowd out the rest."""
        scores = [value * unanswered[position] for position, value in self.strengths.items()]
        best = max(scores) if scores else 0
        return best + min(_SUPPORT * (sum(scores) - best), _MOST_SUPPORT * best) + self.bonus

    def words(self, mentions: Sequence[Mention]) -> tuple[str, ...]:
        """The words that matter: a faint hint isn't worth naming beside a plain statement."""
        least = max(self.strengths.values(), default=0) / 2
        found = [mentions[position] for position, value in self.strengths.items() if value >= least]
        return tuple(dict.fromkeys(m.typed for m in found or self.shared_with_precedents))
