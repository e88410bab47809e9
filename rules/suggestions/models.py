"""What goes into a suggestion, and what comes out."""

from typing import NamedTuple


class Candidate(NamedTuple):
    """An entry of a list.

    Its first theme is its main one, and a theme that the vocabulary lacks is a word to match.
    With no themes, it is matched by its name and description.
    """

    name: str
    description: str = ""
    themes: tuple[str, ...] = ()


class Precedent(NamedTuple):
    """What a GM granted to an earlier concept."""

    concept: str
    names: tuple[str, ...]


class Suggestion(NamedTuple):
    """An entry, and why it is offered.

    `words` are the concept's own, as typed. Failing those, `related_to` names the suggestion or
    held name that it goes with. With neither, it only fills a place.
    """

    name: str
    words: tuple[str, ...] = ()
    related_to: str = ""
