"""Every mistake in a game that its models can't see by themselves."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.creation import completeness
from rules.games.checker import declarations, formulas, sequence, tables
from rules.games.fields import Path, Problem
from rules.games.game import Game
from rules.games.validation import Validation
from rules.refusal import Refusal

Check = Callable[[], Iterator[Problem]]


def problems(game: Game, validation: Validation) -> list[Problem]:
    """Those of the validation too, less any that only follow from another."""
    found = list(validation.problems)
    # A step or declaration that has lost a part can't be judged as a whole.
    damaged = {path[:2] for path in validation.removed}

    def run(check: Check, path: Path = ()) -> Iterator[Problem]:
        try:
            yield from (Problem(path + inner, message) for inner, message in check())
        except (Refusal, KeyError, AssertionError, RecursionError) as error:
            # A check may trip over a mistake that an earlier one has reported.
            if not found:
                if not isinstance(error, Refusal):
                    raise
                yield Problem(path, str(error))

    found += run(partial(formulas.unknown_names, game, validation.lost_names))
    for path, check in _checks(game, is_whole=not damaged):
        found += (problem for problem in run(check, path) if problem.path[:2] not in damaged)
    if not damaged and not any(
        {"into", "methods", "set", "add", "then", "tables"} & set(p.path) for p in found
    ):
        found += run(partial(sequence.never_set, game))
    return found


def _checks(game: Game, *, is_whole: bool) -> Iterator[tuple[Path, Check]]:
    for check in (formulas.circles, *declarations.ALL, tables.circles, tables.choices):
        yield (), partial(check, game)
    for table in game.tables.values():
        yield tables.path_of(table, game), partial(tables.problems, table, game)
    for step_id, place in game.step_places.items():
        yield ("steps", place), partial(game.steps[step_id].problems, game)
    yield (), partial(sequence.used_too_early, game)
    if is_whole:
        yield (), partial(completeness.problems, game)
        yield (), partial(formulas.misspelt_names, game)
        yield (), partial(formulas.risks, game)
