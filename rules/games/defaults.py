"""Filling in what a game file leaves unsaid, while its `Game` is being built."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, TypeVar

from rules import limits
from rules.creation.steps import Ask, Step
from rules.dice import name_key
from rules.games.fields import Key, Named
from rules.games.lists import GEAR, NAME, ListRule
from rules.games.notation import Formula
from rules.games.numbers import TrackerRule
from rules.games.tables import TableSettings

if TYPE_CHECKING:
    from rules.games.game import Game

D = TypeVar("D", bound=Named)


def under_their_keys(declared: Mapping[Key, D]) -> dict[str, D]:
    return {str(key): thing.under(str(key)) for key, thing in declared.items()}


def name_maximums(game: Game) -> None:
    """A score such as `max_luck` is called after its tracker, whose name is written once."""
    trackers = {name_key(f"max {key}"): t.under(key) for key, t in game.file.trackers.items()}
    for key, score in game.file.scores.items():
        if not score.name and (tracker := trackers.get(name_key(key))):
            name = f"Maximum {tracker.name}"[: limits.LABEL]
            game.score_sets[key] = game.score_sets[key].model_copy(update={"name": name})


def trackers(game: Game) -> Iterator[TrackerRule]:
    """One that is named after a score is that score's current value."""
    taken = {name_key(n) for score in game.scores.values() for n in (score.id, score.name)}
    for key, tracker in game.file.trackers.items():
        rule = tracker.under(str(key))
        if name_key(key) in taken:
            maximum = rule.max or Formula(key.replace("-", " "))
            rule = rule.model_copy(update={"id": f"current_{key}", "max": maximum})
        yield rule


def needs_gear(game: Game) -> bool:
    rows = (row for table in game.file.tables.values() for row in table.rows)
    return any(step.needs_gear for step in game.file.steps) or any(row.items for row in rows)


def supply_gear(game: Game) -> None:
    """Unless a list is free, the one called “gear” is, and the file need not declare it."""
    if game.gear:
        return
    if declared := next((r for r in game.lists.values() if name_key(r.id) == GEAR), None):
        if "free" not in declared.model_fields_set:
            game.lists[declared.id] = declared.model_copy(update={"free": True})
    elif needs_gear(game) or (_takes_rows(GEAR, game) and not game.text_named(GEAR)):
        game.lists[GEAR] = ListRule(free=True).under(GEAR)


def _takes_rows(key: str, game: Game) -> bool:
    holders = [*game.file.tables.values(), *game.file.steps]
    return any(isinstance(h, TableSettings) and name_key(h.into or "") == key for h in holders)


def completed_steps(game: Game) -> dict[str, Step]:
    steps: dict[str, Step] = {}
    for place, written in enumerate(game.file.steps):
        step = written.completed(game, taken=steps)
        steps[step.id], game.step_places[step.id] = step, place
    for key, table in game.tables.items():
        if table.choose != "roll" and not table.into:
            game.tables[key] = table.model_copy(update={"into": Key(table.name)})
    # In the order in which they are met, which the sheet keeps.
    met = [t for step in steps.values() for t in game.tables_behind(step.effects(game))]
    for table in (*met, *game.tables.values()):
        if table.into and not game.list_named(table.into):
            game.declare_text(table.into, table.name, fixed=True)
    return _with_a_name(game, steps)


def _with_a_name(game: Game, steps: dict[str, Step]) -> dict[str, Step]:
    """A method that never names its characters asks for a name at the end."""
    unnamed = [
        method.id
        for method in game.methods
        if not any(
            step.belongs_to(method.id) and not (step.when or step.unless) and step.gives_name(game)
            for step in steps.values()
        )
    ]
    if not unnamed:
        return steps
    ask = Ask(kind="ask", fields=[Key(NAME)], methods=unnamed, quiet=True)
    ordered = list(steps.values())
    ordered.insert(len(ordered) - ordered[-1].for_gm, ask.completed(game, taken=steps))
    return {step.id: step for step in ordered}
