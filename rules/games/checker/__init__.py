"""Every mistake in a game that its models can't see by themselves."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.creation import completeness
from rules.games.checker import declarations, formulas, sequence, tables
from rules.games.fields import Path, Problem
from rules.games.game import Game
from rules.refusal import Refusal

Check = Callable[[], Iterator[Problem]]


def problems(game: Game, removed: str = "", *, has_failed: bool = False) -> list[Problem]:
    """`removed` is text that was taken out of a faulty file, which may have declared names."""
    found: list[Problem] = []
    for path, check in _checks(game, removed):
        try:
            for problem in check():
                found.append(Problem(path + problem.path, problem.message))
        except (Refusal, KeyError, AssertionError, RecursionError) as error:
            # A check may trip over a mistake that an earlier one has reported.
            if not (found or has_failed):
                if not isinstance(error, Refusal):
                    raise
                found.append(Problem(path, str(error)))
    return found


def _checks(game: Game, removed: str) -> Iterator[tuple[Path, Check]]:
    yield (), partial(formulas.unknown_names, game, removed)
    yield (), partial(formulas.circles, game)
    for check in declarations.ALL:
        yield (), partial(check, game)
    yield (), partial(tables.circles, game)
    for table in game.tables.values():
        yield tables.path_of(table, game), partial(tables.problems, table, game)
    for step_id, place in game.step_places.items():
        yield ("steps", place), partial(game.steps[step_id].problems, game)
    yield (), partial(formulas.risks, game)
    if "'steps'" not in removed and "'kind'" not in removed:
        yield (), partial(sequence.problems, game)
        yield (), partial(completeness.problems, game)
