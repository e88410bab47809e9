"""Gathering the lines of a pasted list into named groups of one size."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules import limits
from rules.parsing.paste import DESCRIBER, Paste, PastedLine, Reading, is_title, item, parts_of
from rules.parsing.shielding import revealed
from rules.parsing.text import counted
from rules.refusal import Refusal

_DIE = re.compile(r"(?i) ?(?:[(\[]\d?d\d{1,3}[)\]]|^\d?d\d{1,3}$)")
_NUMBERED_TITLE = re.compile(r"\D*(\d{1,3})")
# The row of a rolled table that only points back at the others.
_ROLL_AGAIN = re.compile(
    r"(?i)\b(?:(?:choose|pick|select)\b[a-z ]{0,20}1 ?(?:[-–—]|to) ?\d|roll again\b|re-?roll\b).*"
)


def gather(paste: Paste, size: int) -> Reading[list[str]]:
    lines = [kept for line in _names_first(paste) if (kept := _without_dice(line)).cells]
    titles = [title for title in paste.titles if title and not _DIE.fullmatch(title)]
    if titles and not any(map(is_title, titles)):
        lines.insert(0, PastedLine(titles))
    widths = {len(line.cells) for line in lines}
    ambiguous = paste.ambiguous and not any(line.bulleted for line in lines)
    if len(lines) == size + 1 and len(widths) == 1 and widths != {1}:
        if widths == {size + 1}:
            ambiguous = True
        else:
            lines = [
                PastedLine(list(cells)) for cells in zip(*(n.cells for n in lines), strict=True)
            ]

    groups: list[tuple[str, list[str]]] = []
    for at, line in enumerate(lines):
        parts = [part for cell in line.cells for part in parts_of(cell) if item(part)]
        following = lines[at + 1 : at + 3]
        if not parts:
            continue
        if len(parts) == 1 and _is_title(line, following, size):
            ambiguous |= not is_title(item(parts[0]))
            continue
        if not groups or _opens_group(line, parts, following, size, len(groups[-1][1])):
            ambiguous |= bool(groups) and len(parts) == 1 and not _is_heading(line, following)
            groups.append(_opened(parts.pop(0)))
        for part in parts:
            ambiguous |= len(parts) == size and not groups[-1][1] and _may_be_a_name(part)
            if len(groups[-1][1]) >= size and len(parts) > size and DESCRIBER.search(part):
                groups.append(_opened(part))
            else:
                groups[-1][1].append(item(part))

    for name, entries in groups:
        if len(entries) == size - 1 > 0 and " and " in entries[-1]:
            entries[-1:] = entries[-1].rsplit(" and ", 1)
            ambiguous = True
        if len(entries) != size:
            raise Refusal(
                f"A group needs a name and {counted(size, 'entry', 'entries')}, but "
                f"“{name[: limits.LABEL]}” has {len(entries)}. Write its name, a colon, and the "
                "entries with commas between them."
            )
    return Reading(groups, ambiguous)


def _names_first(paste: Paste) -> list[PastedLine]:
    """Under titles such as `Group, Skill 1, Skill 2`, just those columns, in that order."""
    names = [at for at, title in enumerate(paste.titles) if is_title(title)]
    numbered = {
        at: int(found[1])
        for at, title in enumerate(paste.titles)
        if (found := _NUMBERED_TITLE.fullmatch(title))
    }
    if not names or not numbered:
        return paste.lines
    columns = [names[0], *sorted(numbered, key=numbered.__getitem__)]
    # A counter has been cut from the start of a bulleted row.
    rows = [dict(enumerate(line.cells, line.bulleted and names[0] > 0)) for line in paste.lines]
    # Cells with no title are kept, so that a row that is too long is refused.
    columns += range(len(paste.titles), max(map(len, rows), default=0))
    return [PastedLine([row[at] for at in columns if at in row] or [""]) for row in rows]


def _may_be_a_name(part: str) -> bool:
    return part[0].isupper() and bool(DESCRIBER.search(part))


def _without_dice(line: PastedLine) -> PastedLine:
    first, dice = _DIE.subn("", line.cells[0])
    cells = [_ROLL_AGAIN.sub("", cell) for cell in (first, *line.cells[1:])]
    cells = [cell for cell in cells if cell]
    if len(cells) > 1 and cells[0].isdigit():
        del cells[0]
    elif len(cells) == 1 and cells[0].isdigit() and len(line.cells) > 1:
        cells = []
    return replace(line, cells=cells, heading=line.heading or bool(dice and first))


def _is_heading(line: PastedLine, following: Sequence[PastedLine]) -> bool:
    over_bullets = bool(following) and following[0].bulleted and not line.bulleted
    return line.heading or over_bullets or line.bold_start == revealed(line.cells[0])


def _is_title(line: PastedLine, following: Sequence[PastedLine], size: int) -> bool:
    """Whether it heads other groups instead of entries."""
    if not following or line.bulleted or DESCRIBER.search(line.cells[0].rstrip(":")):
        return False
    first = following[0]
    parts = [part for cell in first.cells for part in parts_of(cell)]
    if len(parts) == size + 1 or (len(parts) == size and DESCRIBER.search(parts[0])):
        is_plain = not (line.heading or line.bold_start or parts[0][0].islower())
        return is_plain or is_title(item(line.cells[0]))
    could_be = line.heading or is_title(item(line.cells[0]))
    return could_be and len(parts) == 1 and not first.bulleted and _is_heading(first, following[1:])


def _opens_group(
    line: PastedLine, parts: Sequence[str], following: Sequence[PastedLine], size: int, held: int
) -> bool:
    if len(parts) == 1 and (line.heading or (not line.bold_start and _is_heading(line, following))):
        return True
    is_named = bool(DESCRIBER.search(parts[0]))
    if held < size:
        # Under a bare name, `Weapon: Pistol, …` is that group's entries and not another group.
        return held > 0 and len(parts) > 1 and held + len(parts) > size
    return is_named or len(parts) > 1 or bool(following and not line.bulleted)


def _opened(part: str) -> tuple[str, list[str]]:
    """The group that `Name` or `Name: first entry` starts."""
    name, *rest = DESCRIBER.split(part, maxsplit=1)
    if not item(name):
        raise Refusal("A group needs a name. Write it before the colon.")
    return item(name), [entry for entry in map(item, rest) if entry]
