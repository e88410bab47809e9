"""Which skills, techniques or equipment fit a character's concept, in any game."""

from rules.suggestions.models import Candidate, Precedent, Suggestion
from rules.suggestions.ranking import suggest

__all__ = ["Candidate", "Precedent", "Suggestion", "suggest"]
