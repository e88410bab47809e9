"""Words: how text is split into them, and when two are forms of one."""

import re
import string
from functools import lru_cache

from Stemmer import Stemmer  # type: ignore[import-not-found]

from rules.parsing.text import fold

WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f\u0900-\u0963]|['’ʼ](?=\w))*|&")
_POSSESSIVE = re.compile(r"'[sd]$")
_PUNCTUATION_TO_SPACE = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_ENDINGS = ("", "s", "e", "es", "ed", "ing", "er", "ers", "y", "ist", "ism", "ion", "ation", "ics")


def spelling(typed: str) -> str:
    """One word as the vocabulary writes it: folded, with no possessive and no apostrophe."""
    return _POSSESSIVE.sub("", fold(typed)).replace("'", "").replace("&", "and")


def split(text: str) -> list[str]:
    """The words of a name or description, folded."""
    if text.isascii():  # Several times quicker, which a list of 1,000 entries needs.
        return text.encode().lower().translate(_PUNCTUATION_TO_SPACE).decode().split()
    return WORD.findall(fold(text).replace("'", " "))


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The Snowball stem, at which a long word for a doer meets the deed: glassblower, -blowing."""
    # A stemmer keeps its place in the word, so threads cannot share one.
    stemmed: str = Stemmer("english").stemWord(word)
    return stemmed.removesuffix("er") if len(stemmed) >= 9 else stemmed


@lru_cache(maxsize=256)
def possible_forms(word: str) -> frozenset[str]:
    """Spellings that may share a word's stem. One that turns up is still checked with `stem`."""
    root = stem(word)
    bases = {root, root + root[-1:], root.removesuffix("i")}
    return frozenset([word, f"{word}s", *[base + end for base in bases for end in _ENDINGS]])
