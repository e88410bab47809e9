"""Every mistake in a game that its models can't see by themselves."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from rules.creation import completeness
from rules.dice import name_key
from rules.games.checker import declarations, formulas, play, sequence, sizes, tables
from rules.games.fields import Path, Problem
from rules.games.game import Game
from rules.games.validation import Validation
from rules.refusal import Refusal

Search = Callable[[], Iterator[Problem]]
# A mistake in one of these may be why a score seems never to be set.
_SETTING_KEYS = {"into", "methods", "set", "add", "then", "tables"}
_LOST_MODIFIERS = {"modifier", "modifiers"}


def problems(game: Game, validation: Validation) -> list[Problem]:
    """Those of the validation too, less any that only follow from another."""
    found = list(validation.problems)
    if too_big := list(sizes.problems(game)):
        # The other searches would be slow.
        return found + too_big
    # A step or declaration that has lost a part can't be judged as a whole.
    damaged = {path[:2] for path in validation.removed}

    def is_forgiven(problem: Problem) -> bool:
        name = re.match(r"There is no .+? called “(.+?)”", problem.message)
        if name and name_key(name[1]).endswith(" mod") and _LOST_MODIFIERS & validation.lost_names:
            return True
        return bool(name and name_key(name[1]).removesuffix(" mod") in validation.lost_names)

    def run(search: Search, path: Path = ()) -> Iterator[Problem]:
        try:
            yield from (Problem(path + inner, message) for inner, message in search())
        except (Refusal, KeyError, AssertionError, RecursionError) as error:
            # A search may trip over a mistake that an earlier one has reported.
            if not found:
                if not isinstance(error, Refusal):
                    raise
                yield Problem(path, str(error))

    found += (p for p in run(partial(formulas.unknown_names, game)) if not is_forgiven(p))
    for path, search in _searches(game, is_whole=not damaged):
        found += (p for p in run(search, path) if p.path[:2] not in damaged and not is_forgiven(p))
    if not damaged and all(_SETTING_KEYS.isdisjoint(problem.path) for problem in found):
        found += run(partial(sequence.never_set, game))
    return found


def _searches(game: Game, *, is_whole: bool) -> Iterator[tuple[Path, Search]]:
    for search in (formulas.circles, *declarations.ALL, *play.ALL, tables.circles, tables.choices):
        yield (), partial(search, game)
    for table in game.tables.values():
        yield tables.path_of(table, game), partial(tables.problems, table, game)
    for step_id, place in game.step_places.items():
        yield ("steps", place), partial(game.steps[step_id].problems, game)
    yield (), partial(sequence.used_too_early, game)
    if is_whole:
        yield (), partial(completeness.problems, game)
        yield (), partial(sequence.used_while_blank, game)
        yield (), partial(sequence.rolled_before_chosen, game)
        yield (), partial(sequence.nothing_offered, game)
        yield (), partial(formulas.misspelt_names, game)
        yield (), partial(formulas.risks, game)
