"""Mistakes in the texts that a file uses without declaring them."""

from collections.abc import Iterator

from rules.creation.steps import Ask, Career
from rules.dice import name_key
from rules.games.checker import tables
from rules.games.fields import Path, Problem
from rules.games.game import Game
from rules.games.lists import NAME
from rules.games.tables import TableSettings


def path_of(key: str, game: Game) -> Path:
    """Where the text is declared, or else first used."""
    return ("texts", key) if key in game.file.texts else next(_uses(key, game))


def _uses(key: str, game: Game) -> Iterator[Path]:
    for place, step in enumerate(game.file.steps):
        if isinstance(step, Ask) and key in step.fields:
            yield "steps", place, "fields"
        elif isinstance(step, Career) and key == step.title_into:
            yield "steps", place, "title_into"
    yield from (tables.path_of(t, game) for t in game.tables.values() if t.into == key)


def misdirected(game: Game) -> dict[str, Problem]:
    """By the text that each table made, where it surely meant something else."""
    holders = [*game.file.tables.values(), *game.file.steps]
    written = {holder.into for holder in holders if isinstance(holder, TableSettings)}
    made = {table.into for table in game.tables.values()} - {NAME, *game.file.texts}
    return {
        key: Problem(path_of(key, game), advice)
        for key in game.texts
        if key in made and (advice := _meant(key, game) if key in written else _clash(key, game))
    }


def _clash(name: str, game: Game) -> str | None:
    if name_key(name) not in map(name_key, (*game.score_sets, *game.derived, *game.trackers)):
        return None
    return (
        f"This table fills a text of its own name, and a number is already called “{name}”. Give "
        "it another name or title, or say where its text goes with into."
    )


def _meant(into: str, game: Game) -> str | None:
    key = name_key(into)
    if game.names_rule(into) is game.skills:
        return 'A row gives a skill with a key of its own, as in { skills = "Stealth" }.'
    if key in game.quantities and game.quantities[key].id in (*game.scores, *game.trackers):
        return (
            f"“into” takes a text or a list, and {into} is a number. A row changes one with set or "
            f'add, as in {{ add = {{ "{into}" = 1 }} }}.'
        )
    for rule in game.lists.values():
        if key == name_key(rule.singular) or (key == "items" and rule is game.gear):
            return (
                f"There is no list called “{into}”. Did you mean {rule.id}? If it is a text, "
                "declare it under [texts]."
            )
    return None
