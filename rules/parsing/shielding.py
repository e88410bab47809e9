"""Keeping a list from being split inside a known name, quotes or brackets.

Such punctuation is swapped for lone surrogates, which tidied text never holds, until `revealed`.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from rules.parsing.markup import BULLETS, COLONS, COMMAS, LEADING_MARKERS, SEMICOLONS
from rules.parsing.text import fold

_SEPARATORS = f"{COMMAS}{SEMICOLONS}{COLONS}|•\t\n"
_PUNCTUATION = f'{COMMAS}{SEMICOLONS}{COLONS}{BULLETS}|/=-–—()[]（）<>"“”*_`~#. '
# Stands at each end of shielded text, so that nothing there is taken for a bullet or a full stop.
_EDGE = "\0"
_SHIELD = {ord(mark): 0xD800 + number for number, mark in enumerate(_PUNCTUATION)}
_REVEAL = {shield: mark for mark, shield in _SHIELD.items()} | {ord(_EDGE): None}

_NAME_START = re.compile(rf"(?:^|(?<=[{_SEPARATORS}])) ?()(?:{LEADING_MARKERS})()(?:and |[*_`]+)?")
_NAME_END = re.compile(rf"(?=[*_`.]{{0,4}} ?(?:[{_SEPARATORS}]|$)| [-–—] | and )")
_QUOTED = re.compile(
    rf"(?:^|(?<=[{_SEPARATORS}])|(?<=[\"”])(?= ))(?P<before> ?(?:[-*] |\d{{1,3}}[.)] |and )?)"
    r"""(?:"((?:[^"]|"")*+)"|[“„]([^“”„\n]*+)[”“]|['‘]([^'‘’\n]*+)['’]|«([^«»\n]*+)»|「([^「」\n]*+)」)"""
    rf"(?=\.? ?(?:[{_SEPARATORS}]|$)| [-–—] | and | [\"“])"
)
_BRACKETED = re.compile(
    r"\((?:[^()\n\t]|\([^()\n\t]*+\))*+\)|\[[^\[\]\n\t]*+\]|（[^（）\n\t]*+）|<a?:\w++:\d++>"
)
# A thousands mark, a time or ratio, and a link.
_INSIDE_A_WORD = re.compile(r"(?<=\d)(?:,(?=\d{3}(?!\d))|:(?=\d))|://[^\s,;)]*")


def shielded(text: str) -> str:
    return f"{_EDGE}{text.translate(_SHIELD)}{_EDGE}"


def revealed(text: str) -> str:
    return text if text.isprintable() else text.translate(_REVEAL)


def shield_known(text: str, known: Iterable[str], before: re.Pattern[str] = _NAME_END) -> str:
    """Shield each known name, in any case, that starts an item and ends where `before` matches."""
    alike = _alike(text)
    spellings = set(map(_alike, known))
    spellings |= {name.replace(", ", ",") for name in spellings}
    present = {name for name in spellings if name and name in alike}
    if not present:
        return text
    lengths = sorted(set(map(len, present)), reverse=True)
    ends = {found.start() for found in before.finditer(text)}
    starts = {at for m in _NAME_START.finditer(text) for at in (m.end(1), m.end(2), m.end())}
    pieces, done = [], 0
    for start in sorted(starts):
        for length in lengths if start >= done else ():
            if (end := start + length) in ends and alike[start:end] in present:
                pieces += [text[done:start], shielded(text[start:end])]
                done = end
                break
    return "".join(pieces) + text[done:]


def _alike(text: str) -> str:
    """As near to `fold` as can be while every character keeps its position."""
    if text.isascii():
        return text.lower()
    return "".join(map(_alike_character, text))


@lru_cache(maxsize=4096)
def _alike_character(character: str) -> str:
    return key if len(key := fold(character)) == 1 else character


def shield_quoted(text: str) -> str:
    """Drop the quotes around whole items, as a spreadsheet writes them, and shield what is in."""

    def unquoted(found: re.Match[str]) -> str:
        inside = found[found.lastindex or 0].replace('""', '"')
        inside = " ".join(inside.split())
        outside = text[found.start() - 1 : found.start()] + text[found.end() : found.end() + 1]
        # A spreadsheet of one column quotes `Name: words, and more` too.
        if not inside or (": " in inside and not outside.strip("\n")):
            return found["before"] + inside
        comma = "," if text.startswith((' "', " “"), found.end()) else ""
        return found["before"] + shielded(inside) + comma

    return _QUOTED.sub(unquoted, text)


def shield_bracketed(text: str) -> str:
    text = _BRACKETED.sub(lambda m: m[0][0] + m[0][1:-1].translate(_SHIELD) + m[0][-1], text)
    return _INSIDE_A_WORD.sub(lambda found: found[0].translate(_SHIELD), text)
