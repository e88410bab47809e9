"""Skill names, and the skill groups that a server can add to."""

import re

from rules import limits
from rules.library import Entry, Library, Shelf
from rules.night_tripper.tables import GROUP_SIZE, TABLES
from rules.parsing.text import checked, fold, listed, spelled_as, split_names
from rules.refusal import Refusal

# A group entry that names no category, so that one is rolled.
ANY_WEAPON = "Weapon"
WEAPON_SKILLS = [f"Weapon ({category})" for category in TABLES.weapons]
BUILT_IN_SKILLS = sorted(
    {*WEAPON_SKILLS, *(skill for group in TABLES.groups.values() for skill in group)}
)
_NOT_SKILLS = ("strength", "agility", "career", "career rank", "luck", "maximum luck", "untrained")
_SPELLINGS = {fold(skill): skill for skill in (*BUILT_IN_SKILLS, ANY_WEAPON)} | {
    fold(category): skill for category, skill in zip(TABLES.weapons, WEAPON_SKILLS, strict=True)
}


def skill_named(typed: str) -> str:
    """The proper name of a skill: `pistol` and `weapon: pistol` are both `Weapon (Pistol)`."""
    key = fold(typed)
    if key in _SPELLINGS:
        return _SPELLINGS[key]
    if key in _NOT_SKILLS:
        raise Refusal(f"“{typed}” is already part of the game, so a skill can’t be called that.")
    if weapon := re.fullmatch(r"weapon ?([(:-]?) ?(.+?) ?\)?", key):
        if (skill := _SPELLINGS.get(weapon[2])) in WEAPON_SKILLS:
            return skill
        if weapon[1]:
            raise Refusal(
                f"“{typed}” names no weapon category. Use {listed(TABLES.weapons, 'or')}."
            )
    return checked(typed, limits.LABEL)


def group_entries(group: Entry) -> list[str]:
    return group.note.split(", ")


def _group(name: str, entries: list[str]) -> Entry:
    if len(entries) != GROUP_SIZE:
        raise Refusal(
            f"A group needs a name and {GROUP_SIZE} entries, but “{name[: limits.LABEL]}” has "
            f"{len(entries)}. Write it as: {GROUPS.example}"
        )
    skills = [skill_named(entry) for entry in entries]
    note = ", ".join(spelled_as(skill, skills) for skill in skills)
    return Entry.named(checked(name, limits.LABEL), note)


def parse_groups(text: str) -> list[Entry]:
    """Each group is a name, usually with a colon after it, and five entries."""
    text = re.sub(r"(?i)\bweapon ?:", "Weapon -", text.replace("：", ":"))
    if ":" not in text:
        rows = [row for line in text.splitlines() if (row := split_names(line))]
        if any(len(row) == 1 for row in rows):
            rows = [split_names(text)]
        return [_group(row[0], row[1:]) for row in rows]
    groups: list[tuple[str, list[str]]] = []
    for item in split_names(text):
        name, colon, first = item.partition(":")
        if colon or not groups:
            groups.append((name, split_names(first)))
        else:
            groups[-1][1].append(item)
    return [_group(name, entries) for name, entries in groups]


GROUPS = Shelf(
    id="night-tripper/groups",
    title="Night Tripper skill groups",
    built_in=[Entry.named(name, ", ".join(skills)) for name, skills in TABLES.groups.items()],
    parse=parse_groups,
    example="Scout: Survival, Drive, Long Rifle, Medic, Weapon",
    fewest=1,
)


def all_skills(library: Library) -> list[str]:
    taught = {skill for group in library.offered(GROUPS) for skill in group_entries(group)}
    return sorted(taught - {ANY_WEAPON} | set(WEAPON_SKILLS))
