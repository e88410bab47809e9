"""What `/rules` holds on one server: the pages of the methods on offer, and one for each skill."""

from collections.abc import Collection
from functools import partial

from rules.dice import name_key
from rules.games.game import Game, HouseRules
from rules.games.lists import SKILLS
from rules.library import Library
from rules.reference.topics import Maker, automatic_pages, contents, example
from rules.sheet import Fact, Section, Topic


def topics(
    game: Game, rules: HouseRules, library: Library, method_ids: Collection[str]
) -> dict[str, Maker]:
    """The game's contents, less the pages about steps that none of those methods has."""
    pages = contents(game, rules, library)
    if len(method_ids) == len(game.methods):
        return pages
    anyone = example(game, game.rules_from(rules))
    used, unused = set[str](), set[str]()
    for step in game.steps.values():
        tables = [table.id for table in game.tables_behind(step.effects(game))]
        keys = map(name_key, [*step.topics(anyone, library), *tables])
        (used if any(map(step.belongs_to, method_ids)) else unused).update(keys)
    unused -= used
    automatic = automatic_pages(game, anyone.house_rules, library)
    about = [(title, {key}) for key, (title, _) in automatic.items()]
    about += [(page.title, set(map(name_key, page.about))) for page in game.file.pages]
    shown = {title for title, keys in about if not keys or keys - unused}
    hidden = {title for title, _ in about} - shown
    return {title: make for title, make in pages.items() if title not in hidden}


def skills(game: Game, library: Library) -> dict[str, Maker]:
    """By name: the game's skills, or where GMs can change the list, this server's."""
    if shelf := game.shelves.get(f"{game.id}/{SKILLS}"):
        notes = {entry.name: entry.note for entry in library.offered(shelf)}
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
