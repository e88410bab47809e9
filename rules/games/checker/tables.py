"""Mistakes in tables."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import islice, product

from rules import limits
from rules.creation.steps.table import RollOnTables
from rules.games import coverage
from rules.games.fields import Path, Problem
from rules.games.game import Game
from rules.games.tables import Effects, Row, Table, results_of
from rules.parsing.text import counted

_MOST_COMBINATIONS = 16


def path_of(table: Table, game: Game) -> Path:
    if table.id in game.file.tables:
        return "tables", table.id
    return "steps", next(
        place
        for place, step in enumerate(game.file.steps)
        if getattr(step, "rows", None) is table.rows
    )


def circles(game: Game) -> Iterator[Problem]:
    leads = {
        table.id: {
            other.id
            for row in table.rows
            for other in filter(None, map(game.table_named, row.then))
        }
        for table in game.tables.values()
    }
    try:
        order = list(TopologicalSorter(leads).static_order())
    except CycleError as error:
        circle = list(reversed(error.args[1]))
        yield Problem(
            path_of(game.tables[circle[0]], game),
            f"These tables lead round in a circle: {' → '.join(circle)}. Take one “then” out.",
        )
        return
    rolls: dict[str, int] = {}

    def rolls_after(effects: Effects) -> int:
        return sum(rolls[table.id] for table in filter(None, map(game.table_named, effects.then)))

    for table_id in order:
        rolls[table_id] = 1 + max(map(rolls_after, game.tables[table_id].rows))
    for step_id, place in game.step_places.items():
        most = max(map(rolls_after, game.steps[step_id].effects(game)), default=0)
        if most > limits.ROLLS_IN_A_STEP:
            yield Problem(
                ("steps", place),
                f"This may roll on {most:,} tables, and the limit is {limits.ROLLS_IN_A_STEP}. "
                "Split it.",
            )


def choices(game: Game) -> Iterator[Problem]:
    """Only a table step can stop to ask."""
    for step_id, place in game.step_places.items():
        step = game.steps[step_id]
        behind = [] if isinstance(step, RollOnTables) else game.tables_behind(step.effects(game))
        for table in (table for table in behind if table.choose != "roll"):
            message = f"This leads to {table.name}, which a player chooses from."
            yield Problem(("steps", place), f"{message} Give that a table step instead.")


def problems(table: Table, game: Game) -> Iterator[Problem]:
    if len({row.roll is None for row in table.rows}) > 1:
        place = next(place for place, row in enumerate(table.rows) if row.roll is None)
        yield Problem(
            ("rows", place), "Other rows say which roll gives them, so this one must too."
        )
        return
    yield from _too_long(table, game)
    switches = {game.quantity(s).id for row in table.rows for s in (row.when, row.unless) if s}
    for values in islice(product((False, True), repeat=len(switches)), _MOST_COMBINATIONS):
        rules = dict(zip(sorted(switches), values, strict=True))
        under = ", ".join(f"{key} {'on' if on else 'off'}" for key, on in rules.items())
        for problem in _coverage(table, game.in_force(table.rows, rules)):
            yield problem._replace(message=f"With {under}: {problem.message}") if under else problem
    if 2 ** len(switches) > _MOST_COMBINATIONS:
        yield Problem((), "The rows of one table can depend on up to four house rules.")


def _coverage(table: Table, rows: Sequence[Row]) -> Iterator[Problem]:
    if not rows:
        yield Problem((), "No row is left. Give it one that always counts.")
        return
    dice = table.dice_for(rows)
    if not table.dice and (misfit := _fits_no_die(rows)):
        yield Problem((), misfit)
    elif rows[0].roll:
        yield from coverage.problems((), (row.roll for row in rows if row.roll), dice)
    elif (results := results_of(dice)) is None or "!" in dice.text:
        yield Problem(
            (), f'With {dice}, each row must say which results give it, as in roll = "2-5".'
        )
    elif len(results) % len(rows):
        yield Problem(
            (),
            f"{dice} has {len(results)} results, which {counted(len(rows), 'row')} can’t share "
            'equally. Add or remove rows, or give each its own, as in roll = "2-5".',
        )


def _fits_no_die(rows: Sequence[Row]) -> str | None:
    """Without `dice`, a table rolls from 1 to the end of its last row."""
    ends = [end for row in rows if row.roll for ends in row.roll.intervals for end in ends]
    lowest, highest = min(ends, default=1), max(ends, default=1)
    if highest == limits.NUMBER:
        return 'Its last row has no end. Say what to roll, as in dice = "1d6".'
    if lowest in (1, -limits.NUMBER):
        return None
    example = "2d6" if lowest > 1 else f"1d{highest - lowest + 1} - {1 - lowest}"
    return f'Its rows start at {lowest}. Say what to roll, as in dice = "{example}".'


def _too_long(table: Table, game: Game) -> Iterator[Problem]:
    names, text = game.list_named(table.into or ""), game.text_named(table.into or "")
    limit = names.entry_limit if names else text.limit if text else limits.SENTENCE
    for place, row in enumerate(table.rows):
        if len(row.text) > limit:
            yield Problem(
                ("rows", place),
                f"This is {len(row.text)} characters long, and {table.into} holds {limit}. "
                "Shorten it.",
            )
