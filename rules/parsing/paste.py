"""The one reader of lists: pasted text becomes lines of cells, without its markup."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from rules.parsing import markup
from rules.parsing.markup import COLONS, COMMAS, SEMICOLONS
from rules.parsing.shielding import (
    revealed,
    shield_bracketed,
    shield_known,
    shield_quoted,
    shielded,
)
from rules.parsing.text import cached_for_names, tidy

T = TypeVar("T")

SEPARATOR = re.compile(rf"([{COMMAS}{SEMICOLONS}•]| [·∙●▪◦] )")
DESCRIBER = re.compile(rf"[{COLONS}]| (?:--?|–|=|[-=]>|→) |(?<=\w)[-–] (?!and |or )|—")

_NOUNS = r"names?|skills?|techniques?|abilit(?:y|ies)|items?|gear|equipment|inventory|groups?|list"
_TITLE = re.compile(rf"(?i)(?:(?:my|new|starting) )?(?:{_NOUNS})(?: (?:{_NOUNS}))?")
_LEADING_TITLE = re.compile(rf"{_TITLE.pattern} ?[{COLONS}] ?(?=[^{COLONS}]+$)")
_DESCRIPTION_TITLE = re.compile(r"(?i)desc(?:ription)?s?|notes?|effects?|details?|flavou?r|text")
_OTHER_TITLE = re.compile(r"(?i)(?:skill|entry) ?\d+|qty|quantity|amount|weight|cost|id|no\.?|#")
# Code fences, rules, a spreadsheet's own hint, and what Discord puts around a copied message.
_FURNITURE = re.compile(
    r"(?m)^(?:```[a-z]*$|sep=.$|[-=_*]{3,}$"
    r"|.{1,80} — (?:\w+ at |[\d/.-]{8,10},? )?\d\d?:\d\d(?: ?[AP]M)?$)| ?\(edited\)$"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_HTML_STYLE = re.compile(r"</?(?:[biu]|em|strong)>")
_HTML_SPACE = re.compile(r"&nbsp;|<br ?/?>")
_TABLE_RULE = re.compile(r"\|? ?:?-+:? ?(?:\| ?:?-+:? ?)*\|?")
_WHOLLY_WRAPPED = re.compile(r"""\[\s*(["'].*["']),?\s*\]|`{1,3}([^`]++)`{1,3}""", re.DOTALL)
_HEADING = re.compile(r"#{1,6} (.+?)(?: #+)?|(.+?) #+")
_BOLD_START = re.compile(r"(?:__)?(\*{2,3}|__)([^*_]++)\1(?:__)?")
_CELL_BREAK = re.compile(r"\t|\|")
_NEXT_NUMBER = re.compile(r"(?:(?<=[ ,;])|^)\(?(\d{1,3})[.)](?!\d) ?")


class Reading(NamedTuple, Generic[T]):
    """Names with what follows each. If `ambiguous`, show them before saving them."""

    entries: list[tuple[str, T]]
    ambiguous: bool


@dataclass(slots=True)
class PastedLine:
    """Its cells are still shielded. One that is not a table's row has a single cell."""

    cells: list[str]
    bulleted: bool = False
    heading: bool = False
    bold_start: str = ""


class Paste(NamedTuple):
    lines: list[PastedLine]
    titles: list[str]  # of a table's columns
    ambiguous: bool


def read_paste(text: str, known: Iterable[str] = (), *, quantities: bool = False) -> Paste:
    """With `quantities`, a number before an item is kept unless it is plainly numbering."""
    rows = _COLOUR_CODE.sub("", text).splitlines()
    indents = {
        len(row) - len(row.lstrip()) for row in rows if row.lstrip().startswith(("- ", "* "))
    }
    text = "\n".join("\t".join(map(tidy, row.split("\t"))) for row in rows)
    text = _FURNITURE.sub("", shield_known(text, known)).strip("\n")
    text = _HTML_SPACE.sub(" ", _HTML_STYLE.sub("", text)).replace("&amp;", "&")
    if wrapped := _WHOLLY_WRAPPED.fullmatch(text):
        text = wrapped[1] or wrapped[2]
    rows = [part for row in shield_quoted(text).split("\n") for part in _numbered_parts(row)]
    rows = [row.removesuffix(", and") for row in rows if row.strip(f" \t|{COMMAS}{SEMICOLONS}")]
    rows, titles, titled = _without_header(rows)
    counted = _without_counters(rows, quantities)
    lines = [_line(row, row != before) for row, before in zip(counted, rows, strict=True)]
    return Paste([line for line in lines if any(line.cells)], titles, titled or len(indents) > 1)


def _numbered_parts(row: str) -> list[str]:
    """`1. A 2. B` is two lines, as when a page is copied without its line breaks."""
    if "1." not in row and "1)" not in row:
        return [row]
    starts: list[int] = []
    for found in _NEXT_NUMBER.finditer(row):
        if int(found[1]) == len(starts) + 1:
            starts.append(found.start())
    # After other words, as in “See rule 1. It…”, it takes three numbers to make a list.
    if len(starts) < (3 if starts and starts[0] else 2):
        return [row]
    cuts = [0, *starts, len(row)]
    return [row[start:end].strip() for start, end in pairwise(cuts)]


def _without_header(rows: list[str]) -> tuple[list[str], list[str], bool]:
    """A table's rows with tabs between cells, its columns' titles, and whether more was above."""
    for at, row in enumerate(rows[:-1][:5]):
        ruled = "|" in row and _TABLE_RULE.fullmatch(rows[at + 1])
        delimiter = next((mark for mark in "\t|;," if mark in row), None)
        if not delimiter:
            continue
        titles = [revealed(markup.without_emphasis(cell)).strip() for cell in row.split(delimiter)]
        detailed = any(is_description_title(t) or _OTHER_TITLE.fullmatch(t) for t in titles)
        if ruled or (detailed and any(map(is_title, titles))):
            body = [shield_bracketed(row) for row in rows[at + 1 + bool(ruled) :]]
            if delimiter != "\t":
                body = [row.replace("\t", " ") for row in body]
            # A description in the last column may hold the delimiter without being quoted.
            return (
                ["\t".join(row.split(delimiter, len(titles) - 1)) for row in body],
                titles,
                at > 0,
            )
    return rows, [], False


def _without_counters(rows: list[str], quantities: bool) -> list[str]:
    found = [markup.COUNTER.match(row) for row in rows]
    labels = [match[match.lastindex or 0] for match in found if match]
    counts = [int(label) if label.isdigit() else ord(label) - ord("A") + 1 for label in labels]
    # Numbering starts again under each heading.
    counting = max(counts, default=0) > 1 and all(
        count in (1, before + 1) for before, count in pairwise([0, *counts])
    )

    def is_counter(match: re.Match[str]) -> bool:
        if match["bare"]:
            return counting and not quantities
        return counting or not (quantities or match["letter"])

    pairs = zip(rows, found, strict=True)
    return [row[match.end() :] if match and is_counter(match) else row for row, match in pairs]


def _line(row: str, counted: bool) -> PastedLine:
    if row.isalpha():
        return PastedLine([row], counted)
    unmarked = markup.MARKERS.sub("", row, count=1)
    text, heading, bold_start = unmarked, False, ""
    if "#" in text and (found := _HEADING.fullmatch(text)):
        text, heading = found[1] or found[2], True
    if bold := _BOLD_START.match(text):
        bold_start = bold[2].rstrip(f"{COLONS}. ")
        after = text[bold.end(2) :].lstrip("*_")
        # A colon within a bold name is part of it, if a description follows.
        if DESCRIBER.search(bold_start) and DESCRIBER.match(after):
            text = text.replace(bold_start, shielded(bold_start), 1)
    text = shield_bracketed(markup.without_emphasis(text))
    if title := _LEADING_TITLE.match(text):
        text, bold_start = text[title.end() :], ""
    cells = [cell.strip() for cell in _CELL_BREAK.split(text)]
    heading = heading or text.rstrip("\t,; ").endswith(tuple(COLONS))
    return PastedLine(cells, counted or unmarked != row, heading, bold_start)


def is_title(text: str) -> bool:
    """Whether it only says what the list is, as “Skills” does."""
    return bool(_TITLE.fullmatch(text))


def is_description_title(text: str) -> bool:
    return bool(_DESCRIPTION_TITLE.fullmatch(text))


def parts_of(text: str) -> list[str]:
    """Split on commas, semicolons and bullets alike."""
    return [part for piece in SEPARATOR.split(text)[::2] if (part := piece.strip())]


@cached_for_names
def item(part: str) -> str:
    """One part as it will be kept, or nothing if it is only punctuation left by the list."""
    if part.isascii() and part.isalnum() and part not in ("and", "or"):
        return part
    part = markup.bare(markup.MARKERS.sub("", part.strip(), count=1))
    return tidy(revealed(part)) if part.strip(f"-–—*_.#>…{markup.BULLETS}") else ""
