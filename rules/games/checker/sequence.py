"""Mistakes in the order of the steps."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from rules.creation.effects import changed_by
from rules.creation.steps import Ask, Career, Step
from rules.creation.steps.pick import Pick
from rules.creation.steps.scoring import Scoring
from rules.creation.steps.table import RollOnTables
from rules.games.fields import Problem
from rules.games.game import Game
from rules.games.notation import RowTemplate
from rules.games.numbers import Score, TrackerRule
from rules.games.tables import Table
from rules.games.walking import formulas_in, parts
from rules.parsing.text import listed


def _orders(game: Game) -> Iterator[tuple[str, Sequence[Step]]]:
    """Each different run of steps that a method or one house rule gives."""
    runs = {
        (method.id, *(step.id for step in steps)): (method.id, steps)
        for method in game.methods
        for rules in game.rule_variants()
        for steps in [game.steps_for(method.id, rules)]
    }
    yield from runs.values()


def used_too_early(game: Game) -> Iterator[Problem]:
    needs = {key: _needed_by(step, game) for key, step in game.steps.items()}
    for _, steps in _orders(game):
        waiting = {score for step in steps for score in step.sets(game)}
        for step in steps:
            if early := sorted(needs[step.id] & waiting):
                yield Problem(
                    ("steps", game.step_places[step.id]),
                    f"This uses {listed(early)} before any step has set it. Move it later.",
                )
            waiting -= set(step.sets(game))


def _needed_by(step: Step, game: Game) -> set[str]:
    effects = step.effects(game)
    tables = game.tables_behind(effects)
    behind = [formula for _, formula in formulas_in([*tables, *effects], game)]
    # Adding to a counter works out where it starts.
    rows = (row for table in tables for row in table.rows)
    added: list[str] = [name for effect in (*effects, *rows) for name in effect.add]
    added += step.changes(game) if isinstance(step, Scoring) and step.add else []
    behind += (f for name in set(added) for f in game.quantity(name).formulas())
    # A row may set a score and then use it.
    needed = game.scores_behind(behind) - set(step.sets(game))
    at_risk = {game.score(name).id for name in step.scores_at_risk()}
    return needed | at_risk | game.scores_behind(step.formulas())


def used_while_blank(game: Game) -> Iterator[Problem]:
    """A text, a counter or a score that only some rows set would read as nothing."""
    fills = {key: _filled_by(step, game) for key, step in game.steps.items()}
    blank = set[str]().union(*fills.values())
    # These are `used_too_early`'s to report.
    blank -= {score for step in game.steps.values() for score in step.sets(game)}
    used_by = _uses_of_tables(game)
    for step_id, step in game.steps.items():
        blank -= fills[step_id]
        effects = step.effects(game)
        used = used_by(game.tables_behind(effects)) | _used_in([*effects, *step.formulas()], game)
        if early := used.keys() & blank:
            names = listed(sorted(used[key] for key in early))
            other_fix = "" if early & game.texts.keys() else " If 0 is meant, give it start = 0."
            yield Problem(
                ("steps", game.step_places[step_id]),
                f"This uses {names} before any step has set it. Move it later.{other_fix}",
            )


def rolled_before_chosen(game: Game) -> Iterator[Problem]:
    """Tables that are named together are all rolled before any is chosen from."""
    uses = _uses_of_tables(game)

    @cache
    def set_by(key: str) -> set[str]:
        table = game.tables[key]
        tables = [table, *game.tables_behind(table.rows)]
        return changed_by(game, table.rows) | _texts_from(tables, game)

    @cache
    def used_by(key: str) -> dict[str, str]:
        table = game.tables[key]
        return uses([table, *game.tables_behind(table.rows)])

    for step_id, place in game.step_places.items():
        step = game.steps[step_id]
        if not isinstance(step, RollOnTables):
            continue
        rows = (row for table in game.tables_behind(step.effects(game)) for row in table.rows)
        for names in dict.fromkeys([tuple(step.tables), *(tuple(row.then) for row in rows)]):
            chosen = set[str]()
            for table in filter(None, map(game.table_named, names)):
                if step.how(table) != "roll":
                    chosen |= set_by(table.id)
                elif early := sorted(
                    used_by(table.id)[key] for key in chosen if key in used_by(table.id)
                ):
                    yield Problem(
                        ("steps", place),
                        f"{table.name} uses {listed(early)}, but is rolled before the choice that "
                        "sets it. Give that table a later step.",
                    )


def _filled_by(step: Step, game: Game) -> set[str]:
    """The ids of the numbers and texts that it may change."""
    effects = step.effects(game)
    filled = {*changed_by(game, effects), *step.changes(game)}
    if isinstance(step, Ask):
        filled |= {text.id for text in step.texts(game)}
    elif isinstance(step, Career) and (title := game.text_named(step.title_into or "")):
        filled.add(title.id)
    return filled | _texts_from(game.tables_behind(effects), game)


def _texts_from(tables: Sequence[Table], game: Game) -> set[str]:
    return {text.id for table in tables if (text := game.text_named(table.into or ""))}


def _uses_of_tables(game: Game) -> Callable[[Sequence[Table]], dict[str, str]]:
    """`_used_in` for tables, reading each only once however many others lead to it."""
    used_in = cache(lambda key: _used_in([game.tables[key]], game))
    return lambda tables: {key: name for t in tables for key, name in used_in(t.id).items()}


def _used_in(written: Sequence[object], game: Game) -> dict[str, str]:
    """By id, the name of each text, and each score or counter with no start, that is named."""
    used = {}
    for _, formula in formulas_in(list(written), game):
        for number in map(game.quantity, formula.expression.names):
            if (isinstance(number, Score) and number.settings.start is None) or (
                isinstance(number, TrackerRule) and not number.formulas()
            ):
                used[number.id] = number.name
    for part in (part for each in written for _, part in parts(each)):
        slots = part.slots if isinstance(part, RowTemplate) else ()
        used |= {text.id: text.name for s in slots if (text := game.text_named(s.formula))}
    return used


def nothing_offered(game: Game) -> Iterator[Problem]:
    """Such a pick would be passed without a word."""
    is_offered = False
    for step_id, step in game.steps.items():
        if isinstance(step, Pick) and step.only_offered and not is_offered:
            yield Problem(
                ("steps", game.step_places[step_id], "only_offered"),
                "No earlier row has offers. Move this after one that does, or remove this key.",
            )
        effects = step.effects(game)
        rows = (row for table in game.tables_behind(effects) for row in table.rows)
        is_offered = is_offered or any(effect.offers for effect in (*effects, *rows))


def never_set(game: Game) -> Iterator[Problem]:
    changes = {
        key: {*changed_by(game, step.effects(game)), *step.changes(game)}
        for key, step in game.steps.items()
    }
    anywhere = {score for step in game.steps.values() for score in step.sets(game)}
    for method_id, steps in _orders(game):
        given = {score for step in steps for score in changes[step.id]}
        for key, scores in game.score_sets.items():
            unset = [
                score.name
                for score in scores.members()
                if score.id not in given and (score.id in anywhere or scores.range[0] > 0)
            ]
            if unset and scores.start is None:
                how = f" in the {method_id} method" if len(game.methods) > 1 else ""
                yield Problem(
                    ("scores", key),
                    f"No step{how} sets {listed(unset)}. Roll or buy it, or give it a start.",
                )
