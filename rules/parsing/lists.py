"""Lists as people type them, or paste them from Discord, Word, Markdown or a spreadsheet.

Everything comes back tidied, in the order and spelling given, with repeats. Limits are the
caller's to check.
"""

import re
from collections.abc import Iterable

from rules import limits
from rules.parsing.entries import EntryReader
from rules.parsing.groups import gather
from rules.parsing.markup import COMMAS, SEMICOLONS
from rules.parsing.names import search_key
from rules.parsing.paste import Reading, is_title, item, read_paste
from rules.parsing.shielding import revealed

__all__ = ["Reading", "read_entries", "read_groups", "read_items", "read_names", "read_picks"]

_STRONG_SEPARATOR = re.compile(f"[{SEMICOLONS}•]")
_COMMA = re.compile(f"([{COMMAS}])")
_NOTHING = re.compile(r"(?i)(?:none|nothing|n/a)\.?")
# What follows a comma and is no item by itself: “Rope, 50 ft”, “Torch, x3”, “Lantern, hooded”.
_QUALIFIER = re.compile(
    r"(?:(?i:[x×]? ?\d[\d.,/d+]* ?(?:[x×%'’\"”]|ft|feet|foot|in|inch(?:es)?|yds?|yards?|[ckm]?m"
    r"|met(?:er|re)s?|lbs?|pounds?|k?g|oz|m?l|lit(?:er|re)s?|pints?|gallons?|hours?|days?|weeks?"
    r"|uses?|charges?|doses?|shots?|rounds?|damage|dmg)?\.?(?: long| left| each)?)"
    r"|[a-z]{3,}[^e\W]ed|small|large|heavy|empty|full|broken)(?: ?\([^()]*\))?\.?"
)


def read_entries(text: str) -> Reading[str]:
    """Names, each with its description or an empty one."""
    reader = EntryReader(read_paste(text))
    return Reading([(entry.name, entry.description) for entry in reader.entries], reader.ambiguous)


def read_names(text: str, known: Iterable[str] = (), count: int | None = None) -> list[str]:
    """The names alone, as `read_picks` finds them."""
    return [name for name, _ in read_picks(text, known, count)]


def read_picks(text: str, known: Iterable[str], count: int | None) -> list[tuple[str, str]]:
    """Names with their descriptions, where a doubtful part is a name. A `known` one is never split.

    A last “A and B” is two names if both are known, or if that makes up the `count` wanted.
    """
    known = list(known)
    keys = set(map(search_key, known))
    paste = read_paste(text, known)
    entries = EntryReader(paste, keys).entries
    if len(entries) < len(paste.lines) == count:
        entries = EntryReader(paste, keys, runs_on=False).entries
    picks = [(entry.name, entry.description) for entry in entries]
    if picks and len(last := picks[-1][0]) <= limits.NAME and search_key(last) not in keys:
        pair = re.split(r" (?:and|&) (?![^()]*\))", last, maxsplit=1)
        if len(picks) + 1 == count or keys.issuperset(map(search_key, pair)):
            picks[-1:] = [*((name, "") for name in pair[:-1]), (pair[-1], picks[-1][1])]
    return picks


def read_items(text: str, known: Iterable[str] = ()) -> list[str]:
    """One item a line, though a single line may be a list. A `known` item is never split."""
    known = list(known)
    if _NOTHING.fullmatch(text.strip()) and text.strip() not in known:
        return []
    paste = read_paste(text, known, quantities=True)
    lines = paste.lines
    if len(lines) > 1 and is_title(", ".join(filter(None, lines[0].cells)).rstrip(":")):
        lines = lines[1:]
    rows = [[cell for cell in line.cells if cell] for line in lines]
    if len(rows) != 1 or paste.titles:
        parts = [", ".join(cells) for cells in rows]
    elif len(rows[0]) > 1:
        parts = _with_qualifiers(rows[0], [", "] * len(rows[0]))
    elif lines[0].bulleted or _STRONG_SEPARATOR.search(rows[0][0]):
        parts = _STRONG_SEPARATOR.split(rows[0][0])
    else:
        pieces = _COMMA.split(rows[0][0])
        parts = _with_qualifiers(pieces[::2], ["", *pieces[1::2]])
    return [found for part in parts if (found := item(part))]


def _with_qualifiers(parts: list[str], separators: list[str]) -> list[str]:
    joined: list[str] = []
    for separator, part in zip(separators, parts, strict=True):
        if joined and _QUALIFIER.fullmatch(revealed(part).strip()):
            joined[-1] += separator + part
        else:
            joined.append(part)
    return joined


def read_groups(text: str, size: int) -> Reading[list[str]]:
    """Names, each with exactly `size` entries, or a refusal that names the group without."""
    return gather(read_paste(text), size)
