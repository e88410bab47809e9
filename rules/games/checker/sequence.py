"""Mistakes in the order of the steps."""

from collections.abc import Iterator, Sequence

from rules.creation.effects import changed_by
from rules.creation.steps import Step
from rules.creation.steps.pick import Pick
from rules.games.fields import Problem
from rules.games.game import Game
from rules.games.walking import formulas_in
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
    behind = formulas_in([*game.tables_behind(effects), *effects], game)
    # A row may set a score and then use it.
    needed = game.scores_behind(formula for _, formula in behind) - set(step.sets(game))
    at_risk = {game.score(name).id for name in step.scores_at_risk()}
    return needed | at_risk | game.scores_behind(step.formulas())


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
