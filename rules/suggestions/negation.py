"""How far a "no", "never" or "hates" reaches."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.suggestions.vocabulary import Weights

AFFIRMED, DISTANT, NEGATED = 1.0, 0.4, -1.0

# How many words of no theme each kind reaches past: "never *touched* a sword", but not
# "no *luck* gambler".
_REACH = {"lacking": 0, "belittling": 0, "denying": 1, "disliking": 1, "distancing": 1}
_ALTERNATIVES = {"or", "nor"}


class Phrase(NamedTuple):
    """A word, or a run of them, in its place. `role` is its kind in the grammar, if it has one."""

    typed: str
    text: str
    role: str
    themes: Weights
    punctuation: str  # whatever comes before it


def stances(terms: Sequence[Phrase]) -> list[float]:
    """For each term, whether it is said of the character, of someone else, or denied."""
    result = [AFFIRMED] * len(terms)
    position = 0
    while position < len(terms):
        term = terms[position]
        end = position + 1
        if position and _is_verdict(terms, position):
            subject = position - 1 - (position > 1 and terms[position - 1].role == "empty")
            result[subject] = NEGATED  # "cooking skills: none"
        elif term.role in _REACH and not _is_the_premise(terms, position):
            end, cancelled = _scope(terms, position)
            if not cancelled:
                stance = DISTANT if term.role == "distancing" else NEGATED
                result[position + 1 : end] = [stance] * (end - position - 1)
        position = end
    return result


def _is_verdict(terms: Sequence[Phrase], position: int) -> bool:
    """Whether a denial follows its subject. "Patient zero" is no such thing."""
    term = terms[position]
    return term.role == "dismissing" or (
        term.role == "lacking" and term.punctuation == ":" and _ends_clause(terms, position)
    )


def _is_the_premise(terms: Sequence[Phrase], position: int) -> bool:
    """A "terrible wizard" is still a wizard, but a "knight, terrible cook" is no cook."""
    return terms[position].role == "belittling" and not any(t.themes for t in terms[:position])


def _scope(terms: Sequence[Phrase], start: int) -> tuple[int, bool]:
    """Where a negation ends, and whether a second one undoes it, as in "never without"."""
    role = terms[start].role
    if role == "denying" and (without := _later_in_clause(terms, start, "without")):
        return without + 1, True
    reach, has_object, has_theme = _REACH[role], False, False
    for position in range(start + 1, len(terms)):
        term = terms[position]
        if term.punctuation and not (has_object and _continues_list(terms, position)):
            return position, False
        if term.role == "cancelling" or term.role in _REACH:
            is_double = role == "denying" and not has_object and term.role != "belittling"
            undone = not has_theme and (term.role == "cancelling" or is_double)
            return position + undone, undone
        if term.text in _ALTERNATIVES or (
            term.text == "and" and role == "disliking" and _ends_clause(terms, position + 1)
        ):
            reach, has_object, has_theme = _REACH[role], False, False
        elif term.role == "breaking" or (has_theme and term.role not in ("", "determiners")):
            return position, False
        elif not term.role:
            if (
                role in ("lacking", "belittling")
                and has_theme
                and _changes_subject(terms, position)
            ):
                return position, False
            has_object, has_theme = True, has_theme or bool(term.themes)
            reach -= not term.themes
            if reach < 0 and not _is_followed_by_alternative(terms, position):
                return position + 1, False
        elif has_object and term.role == "linking" and role != "denying":
            return position, False
    return len(terms), False


def _later_in_clause(terms: Sequence[Phrase], start: int, word: str) -> int | None:
    for position in range(start + 1, len(terms)):
        if terms[position].punctuation or terms[position].role == "breaking":
            break
        if terms[position].text == word:
            return position
    return None


def _changes_subject(terms: Sequence[Phrase], position: int) -> bool:
    """In "no magic swordsman", the swordsman stands."""
    before, term = terms[position - 1], terms[position]
    return not term.punctuation and before.themes.keys().isdisjoint(term.themes)


def _ends_clause(terms: Sequence[Phrase], position: int) -> bool:
    return position + 1 >= len(terms) or bool(terms[position + 1].punctuation)


def _is_followed_by_alternative(terms: Sequence[Phrase], position: int) -> bool:
    return not _ends_clause(terms, position) and terms[position + 1].text in _ALTERNATIVES


def _continues_list(terms: Sequence[Phrase], position: int) -> bool:
    """Whether a comma is one of those in "can't cook, swim, drive or sing"."""
    for term in terms[position:]:
        if term.text in _ALTERNATIVES:
            return True
        if term.punctuation != "," or term.role:
            return False
    return False
