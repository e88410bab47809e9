"""Finding the name that someone means."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from heapq import nlargest

from anyascii import anyascii

from rules import limits
from rules.parsing.text import cached_for_names, fold, listed, tidy
from rules.refusal import Refusal

# A sign that ends a word is part of it: C, C++ and C# are three names.
_LOOSE_SIGNS = re.compile(r"(?<![\w+#])[+#]+|(?<![+#])[+#]++(?=\w)")
_SPELLED = {"'": "", "&": " and ", "+": "+", "#": "#"}
_SPACE_IN_WORDS = re.compile(r"(?<!\d) | (?!\d)")
_SHORTLIST = 10


@cached_for_names
def search_key(text: str) -> str:
    """Looser than `fold`: words between single spaces, with Latin letters in plain ASCII.

    Other scripts and emoji are kept, since transliterating would merge different names, and so
    is a name of punctuation alone. Keys are for finding; `fold` says what is the same name.
    """
    folded = fold(text)
    return " ".join("".join(map(_plain, _LOOSE_SIGNS.sub(" ", folded))).split()) or folded


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if character in _SPELLED:
        return _SPELLED[character]
    category = unicodedata.category(character)
    if category in ("So", "Cn"):
        return f" {character} "
    if category[0] in "PZ" or (category[0] == "S" and character.isascii()):
        return " "
    if category == "Nd" or unicodedata.name(character, "").startswith(("LATIN", "MODIFIER")):
        return "".join(filter(str.isalnum, anyascii(character))).lower()
    return character


@cached_for_names
def _unspaced(text: str) -> str:
    """A space between digits stays, since “Bay 1-2” is not “Bay 12”."""
    return _SPACE_IN_WORDS.sub("", search_key(text))


def _equal(typed: str, names: Sequence[str]) -> Iterator[list[str]]:
    """The names that the text spells in full: as it is, without punctuation, without spaces."""
    for key in (fold, search_key, _unspaced):
        wanted = key(typed)
        yield [name for name in names if key(name) == wanted]


def _candidates(typed: str, names: Sequence[str]) -> Iterator[list[str]]:
    tidied = tidy(typed)
    yield [name for name in names if name == tidied]
    yield from _equal(typed, names)
    folded, wanted = fold(typed), search_key(typed)
    unspaced = wanted.replace(" ", "")
    keys = [(name, search_key(name)) for name in names]
    yield [name for name, key in keys if key.replace(" ", "") == unspaced]
    yield [name for name, key in keys if key.startswith(wanted) or fold(name).startswith(folded)]
    yield [name for name, key in keys if f" {wanted}" in key or _starts_word(folded, fold(name))]
    yield [name for name, key in keys if key.replace(" ", "").startswith(unspaced)]


def _starts_word(start: str, text: str) -> bool:
    return start in text and bool(re.search(rf"(?<!\w){re.escape(start)}", text))


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The names that the text equals; failing that, starts; failing that, starts a word of."""
    return next(filter(None, _candidates(_clipped(typed), list(names))), [])


def _clipped(typed: str) -> str:
    """Still too long to be any name, if it was, but no longer slow to compare."""
    return typed if len(typed) <= limits.SENTENCE else tidy(typed)[: limits.SENTENCE]


def spelled_as(typed: str, known: Iterable[str]) -> str:
    """The first known spelling of a name, or the name as typed if it is new."""
    return next(filter(None, _equal(typed, list(known))), [typed])[0]


def resolve(typed: str, names: Sequence[str], kind: str, aliases: Mapping[str, str] = {}) -> str:
    """The one name meant, or a refusal that lists the candidates."""
    matches = matching(typed, [*names, *aliases])
    found = list(dict.fromkeys(name if name in names else aliases[name] for name in matches))
    if len(found) == 1:
        return found[0]
    typed = tidy(typed)[: limits.NAME]
    if found:
        raise Refusal(f"“{typed}” could be {listed(found, 'or')}. Type more of the name.")
    if not names:
        raise Refusal(f"There is no {kind} to choose from.")
    raise Refusal(f"There is no {kind} called “{typed}”. Try {listed(near(typed, names), 'or')}.")


def near(typed: str, names: Sequence[str]) -> Sequence[str]:
    """The likeliest names behind a typo, or all of them if none is close."""
    # difflib is slow on long or many texts, so it sees only the starts of the likeliest few.
    wanted = search_key(_clipped(typed))[: limits.LABEL]
    pairs = {wanted[at : at + 2] for at in range(len(wanted))}
    by_key: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        by_key.setdefault(search_key(name)[: limits.LABEL], []).append(name)

    def likeness(key: str) -> float:
        return sum(map(key.__contains__, pairs)) / (len(key) + len(wanted) + 1)

    close = get_close_matches(wanted, nlargest(_SHORTLIST, by_key, key=likeness))
    return [name for key in close for name in by_key[key]] or names


def require_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if (key := fold(name)) in seen:
            raise Refusal(f"“{name}” is there twice. Each must be different.")
        seen.add(key)
