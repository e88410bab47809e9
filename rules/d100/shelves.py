"""The skill and technique lists, and what a concept suggests from them."""

import re
from collections import Counter
from collections.abc import Sequence

from rules import limits
from rules.d100.tables import SKILLS_GRANTED, STATS, TABLES, TECHNIQUES_CHOSEN, Starter
from rules.library import Entry, Library, Shelf
from rules.parsing.text import checked, fold, require_distinct, spelled_as, split_names
from rules.refusal import Refusal

_NOTE_LENGTH = 100
_NOT_SKILLS = {fold(name) for name in (*STATS, "Dodge")}
_STARTER_SKILLS = {fold(skill.name): skill for skill in TABLES.skills}


def skill_name(typed: str) -> str:
    if fold(typed) in _NOT_SKILLS:
        raise Refusal(f"Everyone already has {typed}, so a skill can’t be called that.")
    return checked(typed, limits.LABEL)


def _parse_entries(text: str) -> list[Entry]:
    """Names, in any list. A line that reads `Name: some words` gives one name its flavour."""
    entries = []
    for line in re.split(r"[\r\n;；]", text):
        parts = split_names(line) if line.count(":") > 1 else [line]
        for part in parts:
            names, _, note = part.partition(":")
            entries += [Entry.named(checked(name, limits.LABEL)) for name in split_names(names)]
            if entries and (note := checked(note, _NOTE_LENGTH, required=False)):
                entries[-1] = entries[-1]._replace(note=note)
    return entries


def _parse_skills(text: str) -> list[Entry]:
    return [entry._replace(name=skill_name(entry.name)) for entry in _parse_entries(text)]


SKILLS = Shelf(
    id="d100/skills",
    title="d100 skills",
    built_in=[Entry.named(skill.name, skill.note) for skill in TABLES.skills],
    parse=_parse_skills,
    example="Cooking, Sailing, Xenobiology",
    fewest=SKILLS_GRANTED,
)
TECHNIQUES = Shelf(
    id="d100/techniques",
    title="d100 techniques",
    built_in=[Entry.named(technique.name, technique.note) for technique in TABLES.techniques],
    parse=_parse_entries,
    example="Frost Lance: a spear of winter air",
    fewest=TECHNIQUES_CHOSEN,
)


def _words(text: str) -> set[str]:
    """Folded words, with a plural's `s` dropped so that “machines” finds “machine”."""
    return {word.removesuffix("s") for word in re.findall(r"\w{3,}", fold(text))} - {"and", "the"}


def _index(starters: Sequence[Starter]) -> dict[str, set[str]]:
    return {fold(starter.name): _words(f"{starter.name} {starter.tags}") for starter in starters}


_TAGS = {SKILLS.id: _index(TABLES.skills), TECHNIQUES.id: _index(TABLES.techniques)}


def suggest(shelf: Shelf, concept: str, library: Library) -> list[str]:
    """The entries whose tags, or names if they are the server's own, best match the concept."""
    words, tags = _words(concept), _TAGS[shelf.id]
    wanted = re.compile("|".join(map(re.escape, words)) or "$^")

    def matches(entry: Entry) -> int:
        if entry.key in tags:
            return len(words & tags[entry.key])
        # The search is far cheaper than splitting each name of a large library into words.
        return len(words & _words(entry.name)) if wanted.search(fold(entry.name)) else 0

    ranked = sorted(library.offered(shelf), key=matches, reverse=True)
    return [entry.name for entry in ranked[: shelf.fewest]]


def typed_names(shelf: Shelf, text: str, library: Library) -> list[str]:
    """Exactly as many distinct names as creation takes, spelled as the library has them."""
    names = [checked(name, limits.LABEL) for name in split_names(text)]
    if len(names) != shelf.fewest:
        raise Refusal(
            f"Give exactly {shelf.fewest} names, not {len(names)}, with commas or line breaks "
            "between them."
        )
    require_distinct(names)
    known = [entry.name for entry in library.everything(shelf)]
    return [spelled_as(name, known) for name in names]


def stats_by_importance(skills: Sequence[str]) -> list[str]:
    """The stats behind the skills first, then those that keep anyone alive."""
    uses = Counter(_STARTER_SKILLS[key].stat for key in map(fold, skills) if key in _STARTER_SKILLS)
    return sorted(["CON", "DEX", "WIL", "INT", "STR", "CHA", "SPD"], key=lambda stat: -uses[stat])


def suggested_equipment(skills: Sequence[str]) -> list[str]:
    return [_STARTER_SKILLS[key].kit for key in map(fold, skills) if key in _STARTER_SKILLS]


def all_skills(library: Library) -> list[str]:
    return [entry.name for entry in library.offered(SKILLS)]
