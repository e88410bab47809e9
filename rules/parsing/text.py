"""Text as people really type it: tidied for keeping, folded for comparing, split into lists."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache, partial
from typing import Annotated

from pydantic import AfterValidator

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
_PLAIN_PUNCTUATION = str.maketrans("‘’ʼ“”‐‑–—−", "'''\"\"-----")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)])\s+")
_COMMAS = ",，、،"
_SEMICOLONS = ";；؛"


def tidy(text: str, *, lines: bool = False) -> str:
    """Normalise spacing and drop invisible debris. Text that shows nothing becomes empty."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    text = unicodedata.normalize("NFC", _UNWANTED.sub("", text))
    if lines:
        text = "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()
    else:
        text = " ".join(text.split())
    return text if any(map(_is_visible, text)) else ""


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    # Unassigned code points count, since an emoji can be newer than Python's tables.
    return character not in _BLANK_LETTERS and (category[0] in "LNPS" or category in ("Cn", "Co"))


def checked(text: str, limit: int, *, required: bool = True, lines: bool = False) -> str:
    text = tidy(text, lines=lines)
    if required and not text:
        raise Refusal("This can’t be blank.")
    if len(text) > limit:
        raise Refusal(f"“{text[:20]}…” is {len(text)} characters long, and the limit is {limit}.")
    return text


Name = Annotated[str, AfterValidator(partial(checked, limit=limits.NAME))]
Label = Annotated[str, AfterValidator(partial(checked, limit=limits.LABEL))]
GearItem = Annotated[str, AfterValidator(partial(checked, limit=limits.GEAR_ITEM))]
Sentence = Annotated[str, AfterValidator(partial(checked, limit=limits.SENTENCE, required=False))]
Notes = Annotated[
    str, AfterValidator(partial(checked, limit=limits.NOTES, required=False, lines=True))
]


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared: no case, accents, curly quotes or odd spacing."""
    text = unicodedata.normalize("NFKD", tidy(text)).casefold()
    text = _IGNORED_IN_COMPARING.sub("", text).translate(_PLAIN_PUNCTUATION)
    return unicodedata.normalize("NFC", text)


def split_names(text: str) -> list[str]:
    """Split on commas, semicolons, tabs and line breaks alike."""
    return _items(re.split(f"[{_COMMAS}{_SEMICOLONS}\t\r\n]", text))


def split_gear(text: str, held: Sequence[str] = ()) -> list[str]:
    """Split on the strongest separator present, so that “Rope, 50 ft” can stand on a line."""
    if text in held:
        return [text]
    if "\n" in text:
        parts = text.splitlines()
    elif any(mark in text for mark in _SEMICOLONS):
        parts = re.split(f"[{_SEMICOLONS}]", text)
    else:
        parts = re.split(rf"[{_COMMAS}](?![^(]*\)|(?<=\d,)\d{{3}}\b)", text)
    items = [checked(item, limits.GEAR_ITEM) for item in _items(parts)]
    if len(items) > limits.GEAR_ITEMS:
        raise Refusal(f"That is {len(items)} items, and the limit is {limits.GEAR_ITEMS}.")
    return items


def _items(parts: Iterable[str]) -> list[str]:
    return [item for part in parts if (item := tidy(_BULLET.sub("", tidy(part))))]


def require_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"“{name}” is there twice. Each must be different.")
        seen.add(fold(name))


def spelled_as(typed: str, known: Iterable[str]) -> str:
    """The known spelling of a name, or the name as typed if it is new."""
    return next((name for name in known if fold(name) == fold(typed)), typed)


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The names that the text equals; failing that, starts; failing that, starts a word of."""
    wanted = fold(typed)
    folded = [(fold(name), name) for name in names]
    word_start = re.compile(rf"(?<!\w){re.escape(wanted)}")
    return (
        [name for key, name in folded if key == wanted]
        or [name for key, name in folded if key.startswith(wanted)]
        or [name for key, name in folded if word_start.search(key)]
    )


def resolve(typed: str, names: Sequence[str], kind: str, aliases: Mapping[str, str] = {}) -> str:
    """The one name meant, or a refusal that lists the candidates."""
    matches = matching(typed, [*names, *aliases])
    found = list(dict.fromkeys(aliases.get(name, name) for name in matches))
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
    by_key = {fold(name): name for name in names}
    return [by_key[key] for key in get_close_matches(fold(typed), by_key)] or names


def listed(names: Sequence[str], conjunction: str = "and", most: int = 10) -> str:
    if len(names) > most:
        names = [*names[:most], f"{len(names) - most} more"]
    *others, last = names
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
