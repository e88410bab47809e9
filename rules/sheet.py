"""A character, or any other set of facts, laid out for whoever draws it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.dice import Roll
from rules.history.events import Detail


class Line(NamedTuple):
    """One line of what happened, perhaps with its dice."""

    label: str
    text: str = ""
    roll: Roll | None = None
    # Whether it takes one of a character's own numbers from a before to an after.
    is_change: bool = False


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
    # The part of the note that says what has befallen the character, such as “unconscious”.
    state: str = ""


class Topic(NamedTuple):
    """A page of `/rules`."""

    title: str
    text: str
    sections: Sequence[Section] = ()


# By id: a page's title, and what makes the page once it is opened.
Pages = dict[str, tuple[str, Callable[[], Topic]]]


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    headline: str
    description: str
    stats: Sequence[Fact]
    trackers: Sequence[Tracker]
    skills: Sequence[Fact]
    sections: Sequence[Section]
    skills_title: str = "Skills"


def prose(title: str, *texts: str | None) -> Section:
    """A section of unlabelled lines. Blank ones are left out, and an empty section is not drawn."""
    return Section(title, [Fact("", text) for text in texts if text])


def differences(before: Sheet, after: Sheet) -> list[Detail]:
    """Everything that reads differently on the second sheet, derived values included."""
    old, new = _labelled(before), _labelled(after)
    details = [
        Detail("changed", label, old.get(label), new.get(label))
        for label in old | new
        if old.get(label, "") != new.get(label, "")
    ]
    was, now = Counter(_listed(before)), Counter(_listed(after))
    details += [Detail("removed", title, after=item) for title, item in (was - now).elements()]
    return details + [Detail("added", title, after=item) for title, item in (now - was).elements()]


def _labelled(sheet: Sheet) -> dict[str, str]:
    return {
        "Name": sheet.name,
        "Summary": sheet.headline,
        "Description": sheet.description,
        **dict(sheet.stats),
        **{name: value for s in sheet.sections if s.compact for name, value in s.facts},
        **{f"{name} skill": value or "held" for name, value in sheet.skills},
        **{f"Maximum {t.name}": str(t.maximum) for t in sheet.trackers if t.maximum is not None},
    }


def _listed(sheet: Sheet) -> Iterable[tuple[str, str]]:
    for section in (section for section in sheet.sections if not section.compact):
        for fact in section.facts:
            yield section.title, ": ".join(filter(None, fact))
