"""A character, or any other set of facts, laid out for whoever draws it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.events import Line


class Fact(NamedTuple):
    """A labelled value. Running text has no label."""

    label: str
    value: str


class Section(NamedTuple):
    title: str
    facts: Sequence[Fact]
    # Short scores that share a line, such as stats, instead of taking one each.
    compact: bool = False


class Tracker(NamedTuple):
    """A number that goes up and down in play. One with a maximum is drawn as a bar."""

    name: str
    value: int
    maximum: int | None = None
    note: str = ""
    minimum: int = 0
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    headline: str
    description: str
    stats: Sequence[Fact]
    trackers: Sequence[Tracker]
    skills: Sequence[Fact]
    sections: Sequence[Section]


def scores(values: Mapping[str, int]) -> list[Fact]:
    return [Fact(name, str(value)) for name, value in values.items()]


def prose(title: str, *texts: str | None) -> Section:
    """A section of unlabelled lines. Blank ones are left out, and an empty section is not drawn."""
    return Section(title, [Fact("", text) for text in texts if text])


def differences(before: Sheet, after: Sheet) -> list[Line]:
    """Everything that reads differently on the second sheet, derived values included."""
    old, new = _labelled(before), _labelled(after)
    lines = [
        Line(label, f"{old.get(label) or 'none'} → {new.get(label) or 'none'}")
        for label in old | new
        if old.get(label, "") != new.get(label, "")
    ]
    old_items, new_items = Counter(_listed(before)), Counter(_listed(after))
    lines += [Line(title, f"removed: {item}") for title, item in (old_items - new_items).elements()]
    lines += [Line(title, f"added: {item}") for title, item in (new_items - old_items).elements()]
    return lines


def _labelled(sheet: Sheet) -> dict[str, str]:
    return {
        "Name": sheet.name,
        "Summary": sheet.headline,
        "Description": sheet.description,
        **dict(sheet.stats),
        **{f"{name} skill": value for name, value in sheet.skills},
        **{f"Maximum {t.name}": str(t.maximum) for t in sheet.trackers if t.maximum is not None},
    }


def _listed(sheet: Sheet) -> Iterable[tuple[str, str]]:
    for section in sheet.sections:
        for fact in section.facts:
            yield section.title, ": ".join(filter(None, fact))
