"""Telling names from their descriptions in a pasted list."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rules import limits
from rules.parsing.markup import COLONS, COMMAS, SEMICOLONS, unwrapped
from rules.parsing.names import search_key
from rules.parsing.paste import (
    DESCRIBER,
    SEPARATOR,
    Paste,
    PastedLine,
    is_description_title,
    is_title,
    item,
    parts_of,
)
from rules.parsing.shielding import revealed
from rules.parsing.text import fold, tidy

_LONGEST_NAME = 3  # in words, unless it is in title case
_WEAK_SEPARATOR = re.compile(r" [-–—] | ?/ ?")
_CSV_ROW = re.compile(rf"([^,;{COLONS}]+)[,;]([^,;{COLONS} ][^,;{COLONS}]*)[,;]*")


@dataclass(slots=True)
class PastedEntry:
    name: str
    describer: str = ""  # the colon or dash after the name
    words: list[str] = field(default_factory=list)

    @property
    def description(self) -> str:
        text = "".join(self.words).strip(f" {COMMAS}{SEMICOLONS}")
        return text and tidy(revealed(unwrapped(text)))

    def qualified(self) -> "PastedEntry":
        """The same text read as a name such as “Knowledge: History”, and whatever describes it."""
        qualifier, *rest = DESCRIBER.split("".join(self.words), maxsplit=1)
        describer = ": " if self.describer == ":" else self.describer
        return PastedEntry(f"{self.name}{describer}{item(qualifier)}", words=rest)


def _is_prose(text: str, longest: int = _LONGEST_NAME) -> bool:
    words = text.split()
    return len(words) > longest and not words[-1][0].isupper()


def _reads_as_name(text: str, beside: str) -> bool:
    """Whether it is short, and capitalised if the name beside it is."""
    if not text or text[0].isdigit() or _is_prose(text, 2):
        return False
    return not text[0].islower() or beside[:1].islower()


class EntryReader:
    """Reads a paste's lines into `entries`, noting whether any guess was made.

    Given `known` keys it is reading a list of names, so a doubtful part is kept as a name rather
    than lost in a description. Without `runs_on`, no line is taken to describe the one above.
    """

    def __init__(
        self, paste: Paste, known: Collection[str] | None = None, *, runs_on: bool = True
    ) -> None:
        self.entries: list[PastedEntry] = []
        self.ambiguous = paste.ambiguous
        self._names_only, self._known = known is not None, known or ()
        self._runs_on = runs_on
        lines = paste.lines
        if paste.titles:
            self._read_table(lines, paste.titles)
        elif rows := self._as_csv(lines):
            self._read_rows(rows)
        else:
            self._read_lines(lines)
        self._qualify_repeats()

    def _add(self, name: str, describer: str = "", words: str = "") -> None:
        if name := item(name):
            self.entries.append(PastedEntry(name, describer, [words] if words else []))
        elif words:
            self._add(words)

    def _read_table(self, lines: Sequence[PastedLine], titles: Sequence[str]) -> None:
        columns = [at for at, title in enumerate(titles) if title]
        names = next((at for at in columns if is_title(titles[at])), min(columns, default=0))
        others = [at for at in columns if at != names]
        described = [at for at in others if is_description_title(titles[at])] or others
        self.ambiguous |= len(others) > 1 or not any(map(is_title, titles))
        for line in lines:
            # Only a counter is ever cut from the start of a row.
            cells = dict(enumerate(line.cells, len(titles) - len(line.cells) == 1 and names > 0))
            self._add(
                cells.get(names, ""), words=" · ".join(filter(None, map(cells.get, described)))
            )

    def _as_csv(self, lines: Sequence[PastedLine]) -> list[list[str]]:
        """Rows of exactly two cells with no space between, as a spreadsheet saves them."""
        if len(lines) < 2 or self._names_only:
            return []
        rows = [len(line.cells) == 1 and _CSV_ROW.fullmatch(line.cells[0]) for line in lines]
        self.ambiguous |= all(rows)
        return [[row[1], row[2]] for row in rows if row] if all(rows) else []

    def _read_rows(self, rows: Sequence[Sequence[str]]) -> None:
        """Cells with no header are all names, unless some column reads as descriptions."""
        width = max(map(len, rows))
        later = [(item(row[0]), revealed(cell)) for row in rows for cell in row[1:]]
        is_prose = any(_is_prose(cell, 2) and not DESCRIBER.search(cell) for _, cell in later)
        unlike = any(
            not _reads_as_name(cell, name) and (width == 2 or cell.isdigit())
            for name, cell in later
        )
        if is_prose or unlike:
            self.ambiguous |= width > 2 or not is_prose
            for name, *rest in rows:
                self._add(name, words=" · ".join(rest))
        else:
            self.ambiguous |= width == 2 or len(rows) > 1
            for row in rows:
                for cell in row:
                    self._read_text(cell)

    def _read_lines(self, lines: Sequence[PastedLine]) -> None:
        filled = [[cell for cell in line.cells if cell] for line in lines]
        rows: list[list[str]] = []
        for at, (line, cells) in enumerate(zip(lines, filled, strict=True)):
            if len(cells) > 1:
                rows.append(cells)
                if at + 1 == len(lines) or len(filled[at + 1]) == 1:
                    self._read_rows(rows)
                    rows = []
            elif at + 1 < len(lines) and self._is_heading(line, cells[0], lines[at + 1], at):
                self.ambiguous |= not is_title(item(cells[0]))
            elif at and self._runs_on and self._continues(line, cells[0], lines[at - 1]):
                self.entries[-1].words += [" ", cells[0]]
                self.ambiguous = True
            else:
                self._read_line(cells[0], line.bold_start, alone=len(lines) == 1)

    def _is_heading(self, line: PastedLine, text: str, following: PastedLine, at: int) -> bool:
        if (line.heading or not at) and is_title(item(text)) and "\0" not in text:
            return True
        stands_out = line.heading or line.bold_start == text
        if line.bulleted or SEPARATOR.search(text) or not (stands_out or following.bulleted):
            return False
        if not stands_out:
            self.ambiguous = True
            return False
        # A heading over a sentence is a name over its description.
        return following.bulleted or (text[-1] in COLONS and not self._is_sentence(following))

    def _is_sentence(self, line: PastedLine) -> bool:
        text = line.cells[0]
        if " " not in text or line.heading or line.bold_start or DESCRIBER.search(text):
            return False
        start = SEPARATOR.split(text, maxsplit=1)[0]
        if text.endswith((".", "!")):
            return _is_prose(start, 1 if start == text and not self._names_only else 2)
        return _is_prose(start) and not self._names_only

    def _continues(self, line: PastedLine, text: str, previous: PastedLine) -> bool:
        """Whether it describes the name above it, or is the rest of a wrapped description."""
        if not self.entries or (line.bulleted and previous.bulleted):
            return False
        last = self.entries[-1]
        if last.words and text[0].islower() and not last.name[0].islower():
            return not self._names_only and not DESCRIBER.search(text)
        return not last.words and self._is_sentence(line) and not self._is_sentence(previous)

    def _read_line(self, text: str, bold_start: str, alone: bool) -> None:
        after = text[len(bold_start) :].lstrip(". ") if bold_start else ""
        if after[:1].isalnum() and text.startswith(bold_start) and not after.startswith("and "):
            self.ambiguous = True
            self._add(bold_start, words=after)
            return
        parts = _WEAK_SEPARATOR.split(text) if alone and not SEPARATOR.search(text) else []
        if len(parts) > 2 and all(_reads_as_name(part, text) for part in parts):
            self.ambiguous = True
            text = ",".join(parts)
        self._read_text(text, is_labelled=bool(bold_start))

    def _read_text(self, text: str, is_labelled: bool = False) -> None:
        if not DESCRIBER.search(text):
            parts = parts_of(text)
            for part in parts:
                self._add(part)
            # “Cooking, Sailing and Stealth” looks just like “Cooking, Search and Rescue”.
            if len(parts) > 1:
                self.ambiguous |= " and " in parts[-1] or any(map(_is_prose, parts))
            return
        pieces = SEPARATOR.split(text)
        described: PastedEntry | None = None
        for separator, part in zip(["", *pieces[1::2]], pieces[::2], strict=True):
            found = DESCRIBER.search(part)
            name, words = (part[: found.start()], part[found.end() :]) if found else (part, "")
            if described and not self._starts_entry(separator, item(name), words, described):
                described.words += [separator, part]
                continue
            self._add(name, found[0] if found else "", words)
            described = self.entries[-1] if words.strip() and item(name) else None
            if described and not is_labelled and self._is_qualified(described):
                self.ambiguous = True
                if self._names_only:
                    self.entries[-1] = described.qualified()
                    described = self.entries[-1] if self.entries[-1].words else None

    def _starts_entry(self, separator: str, name: str, words: str, described: PastedEntry) -> bool:
        """Whether a part that comes after a description is a new entry, or more of it."""
        words = words.strip()
        if not _reads_as_name(name, described.name) or words[:1].isdigit():
            self.ambiguous |= bool(words or (name and separator in SEMICOLONS))
            return False
        if words:
            return True
        self.ambiguous = True
        return separator not in COMMAS or (self._names_only and not name[0].islower())

    def _is_qualified(self, entry: PastedEntry) -> bool:
        """Whether “Knowledge: History” could be one name, which “Cooking: meals” could not."""
        whole = entry.qualified().name
        if len(whole) > limits.NAME:
            return False
        if self._known and search_key(whole) in self._known:
            return True
        qualifier = item(DESCRIBER.split(entry.words[0], maxsplit=1)[0])
        if not _reads_as_name(qualifier, entry.name) or search_key(entry.name) in self._known:
            return False
        if entry.name[0].islower():
            return entry.describer in COLONS
        return not _is_prose(qualifier, 1)

    def _qualify_repeats(self) -> None:
        """A name that comes twice with different words after it is a family of names."""
        described = {(fold(e.name), fold(e.description)) for e in self.entries if e.describer}
        counts = Counter(name for name, description in described if description)
        for at, entry in enumerate(self.entries):
            if entry.describer and entry.words and counts[fold(entry.name)] > 1:
                self.ambiguous = True
                if not _is_prose(DESCRIBER.split(entry.description, maxsplit=1)[0]):
                    self.entries[at] = entry.qualified()
