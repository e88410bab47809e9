"""A career's skill groups, which a server can add to."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rules import limits
from rules.characters.skills import skill_named
from rules.creation.draft import Draft
from rules.creation.steps.career.settings import CareerSettings
from rules.library import Catalogue, Entry, Pasted
from rules.parsing.lists import read_groups
from rules.parsing.names import spelled_as
from rules.parsing.text import checked, fold
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.games.game import Game


def catalogue(career: CareerSettings, game: Game) -> Catalogue:
    built_in = [entry_for(game, group.name, group.skills) for group in career.groups]
    return Catalogue(
        id=f"{game.id}/groups",
        title=f"{game.title} {career.group_name}s",
        built_in=built_in,
        parse=partial(_read_paste, game, len(career.groups[0].skills)),
        example=career.group_example or f"{built_in[0].name}: {built_in[0].note}"[:100],
        fewest=1,
    )


def entry_for(game: Game, name: str, typed: list[str]) -> Entry:
    skills = [skill_named(game, skill) for skill in typed]
    if joined := next((skill for skill in skills if ", " in skill), None):
        raise Refusal(f"A skill in a group can’t have a comma in its name, as “{joined}” does.")
    note = ", ".join(spelled_as(skill, skills) for skill in skills)
    return Entry.named(checked(name, limits.LABEL), note)


def _read_paste(game: Game, size: int, text: str) -> Pasted:
    reading = read_groups(text, size)
    return Pasted(
        [entry_for(game, name, list(skills)) for name, skills in reading.entries], reading.ambiguous
    )


def skills_of(group: Entry) -> list[str]:
    return group.note.split(", ")


def suggested_title(career: CareerSettings, draft: Draft) -> str:
    """From the groups served in, if the file names that mix, or else from the best skill."""
    assert draft.career is not None
    names = {fold(n): fold(g.name) for g in career.groups for n in (g.id, g.name) if n}
    served = set(map(fold, draft.career.groups_served))
    for pair in career.titles:
        if {names.get(fold(group)) for group in pair.groups} == served:
            return pair.title
    best = max(draft.skills, key=draft.skills.__getitem__, default="")
    skill = draft.game.skills.by_name.get(fold(best))
    return (skill and skill.title) or draft.career.group
