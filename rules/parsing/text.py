"""Text as people really type it: tidied for keeping, and folded for comparing."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Literal

from rules import limits
from rules.refusal import Refusal

# Controls, lone surrogates, zero-width spaces and direction overrides. Joiners stay, because
# emoji sequences and several scripts need them.
_UNWANTED = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_IGNORED_IN_COMPARING = re.compile("[\u0300-\u036f\u200c-\u200f\ufe0f]")
_PLAIN_PUNCTUATION = list(zip("‘’ʼ“”‐‑–—−", "'''\"\"-----", strict=True))
# Holds every long run of combining marks. The two half-width kana marks count as letters.
_MAYBE_MARKS = re.compile(r"(?:[^\w\x00-\x7f]|[\uff9e\uff9f]){32,}")
_MOST_COMPOSED = 4  # code points that normalising can join into one
_LONGEST_CACHED = 2 * limits.NAME
_MOST_CACHED = 4096


def tidy(text: str, *, lines: bool = False) -> str:
    """Normalise spacing and drop invisible debris. Text that shows nothing becomes empty."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    text = _normalised("NFC", _respaced(text, lines))
    return text if any(map(_is_visible, text)) else ""


def _respaced(text: str, lines: bool) -> str:
    text = _UNWANTED.sub("", text)
    if lines:
        return "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()
    return " ".join(text.split())


def _normalised(form: Literal["NFC", "NFKD"], text: str) -> str:
    """`unicodedata.normalize`, which alone takes quadratic time to put a run of marks in order."""
    decomposition: Literal["NFD", "NFKD"] = "NFD" if form == "NFC" else form

    def in_order(run: re.Match[str]) -> str:
        if unicodedata.is_normalized(decomposition, run[0]):
            return run[0]
        apart = "".join(map(partial(unicodedata.normalize, decomposition), run[0]))
        stretches = groupby(apart, lambda character: unicodedata.combining(character) > 0)
        return "".join("".join(sorted(part, key=unicodedata.combining)) for _, part in stretches)

    return unicodedata.normalize(form, _MAYBE_MARKS.sub(in_order, text))


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    # Unassigned code points count, since an emoji can be newer than Python's tables.
    return character not in _BLANK_LETTERS and (category[0] in "LNPS" or category in ("Cn", "Co"))


def checked(text: str, limit: int, *, required: bool = True, lines: bool = False) -> str:
    """The tidied text, or a refusal. Text that could never fit is refused without being tidied."""
    could_fit = _MOST_COMPOSED * limit
    if could_fit < len(text) <= could_fit + limits.FORM_TEXT:
        text = _respaced(text, lines)
    if len(text) <= could_fit:
        text = tidy(text, lines=lines)
    if required and not text:
        raise Refusal("This can’t be blank.")
    if len(text) > limit:
        start = tidy(text[:20])
        raise Refusal(f"“{start}…” is {len(text)} characters long, and the limit is {limit}.")
    return text


class _NameCache(dict[str, str]):
    def __init__(self, key: Callable[[str], str]) -> None:
        self._key = key

    def __missing__(self, text: str) -> str:
        result = self._key(text)
        if len(text) <= _LONGEST_CACHED:
            if len(self) >= _MOST_CACHED:
                self.clear()
            self[text] = result
        return result


def cached_for_names(key: Callable[[str], str]) -> Callable[[str], str]:
    """Remember the results for short texts only, so that the cache stays small."""
    return _NameCache(key).__getitem__


@cached_for_names
def fold(text: str) -> str:
    """The form in which names are compared: no case, accents, curly quotes or odd spacing.

    The database holds keys in this form, so a change to it needs a migration.
    """
    text = _normalised("NFKD", tidy(text)).casefold()
    text = _IGNORED_IN_COMPARING.sub("", text)
    for fancy, plain in _PLAIN_PUNCTUATION:
        text = text.replace(fancy, plain)
    return _normalised("NFC", text)


def listed(names: Sequence[str], conjunction: str = "and", most: int = 10) -> str:
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most} more"]
    *others, last = names
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """“1 credit”, “2 credits”. Give the plural where it is more than an added `s`."""
    return f"{count:,} {noun if abs(count) == 1 else plural or noun + 's'}"
