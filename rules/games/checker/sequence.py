"""Mistakes in the order of the steps."""

from collections.abc import Iterator

from rules.creation.effects import changed_by
from rules.games.checker.formulas import formulas_in
from rules.games.fields import Problem
from rules.games.game import Game, HouseRules
from rules.parsing.text import listed


def problems(game: Game) -> Iterator[Problem]:
    found = (
        p
        for method in game.methods
        for rules in game.rule_variants()
        for p in _in_order(game, method.id, rules)
    )
    yield from dict.fromkeys(found)


def _in_order(game: Game, method_id: str, rules: HouseRules) -> Iterator[Problem]:
    steps = game.steps_for(method_id, rules)
    waiting = {score for step in steps for score in step.sets(game)}
    given = set[str]()
    for step in steps:
        effects = step.effects(game)
        tables = game.tables_behind(effects)
        behind = [formula for _, formula in formulas_in([*tables, *effects], game)]
        needed = game.scores_behind([*step.formulas(), *behind])
        needed |= {game.score(name).id for name in step.scores_at_risk()}
        if early := sorted(needed & waiting):
            yield Problem(
                ("steps", game.step_places[step.id]),
                f"This uses {listed(early)} before any step has set it. Move it after that step.",
            )
        waiting -= set(step.sets(game))
        given |= {*step.sets(game), *changed_by(game, effects), *step.changes(game)}
    anywhere = {score for step in game.steps.values() for score in step.sets(game)}
    for key, scores in game.score_sets.items():
        unset = [
            s.name
            for s in scores.members()
            if s.id not in given
            and scores.start is None
            and (s.id in anywhere or scores.range[0] > 0)
        ]
        if unset:
            how = f" in the {method_id} method" if len(game.methods) > 1 else ""
            yield Problem(
                ("scores", key),
                f"No step{how} sets {listed(unset)}. Add a roll or buy step, or give it a start.",
            )
