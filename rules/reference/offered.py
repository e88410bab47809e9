"""A page of `/rules` for each skill that a campaign offers."""

from functools import partial

from rules.games.game import Game
from rules.games.lists import SKILLS
from rules.library import Library
from rules.reference.topics import Maker
from rules.sheet import Fact, Section, Topic


def skills(game: Game, library: Library) -> dict[str, Maker]:
    """By name: the game's skills, or where GMs can change the list, this campaign's."""
    if catalogue := game.catalogue_if_any(SKILLS):
        notes = {entry.name: entry.note for entry in library.offered(catalogue)}
    else:
        listed = [*game.skills.entries, *game.skills.by_name.values()]
        notes = {str(skill.name): str(skill.note) for skill in listed}
    return {name: partial(_skill, game, name, note) for name, note in notes.items()}


def _skill(game: Game, name: str, note: str) -> Topic:
    facts = []
    if skill := game.listed_skill(name):
        facts = [
            Fact("Goes with", game.label(skill.stat or "")),
            Fact("Kinds", ", ".join(category.name for category in skill.categories)),
            Fact("Comes with", skill.item),
        ]
    text = note or f"One of the {game.skills.noun} of {game.title}."
    return Topic(name, text, [Section("In play", [fact for fact in facts if fact.value])])
