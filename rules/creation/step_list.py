"""The steps of one method under one set of house rules, and what follows from their order."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from rules.creation.steps import Step

if TYPE_CHECKING:
    from rules.games.game import Game


class Place(NamedTuple):
    number: int
    # How many of the numbers in “Step 2 of 5” come before its own.
    screens_before: int
    # Whether the skills picked so far have yet to get their numbers.
    skills_unscored: bool
    may_rename: bool


class StepList:
    def __init__(self, game: Game, steps: Sequence[Step]) -> None:
        self._game, self.steps = game, steps
        self.screens = sum(step.screens for step in steps)

    @cached_property
    def places(self) -> dict[str, Place]:
        """By the id of the step."""
        game, steps = self._game, self.steps
        before = list(accumulate((step.screens for step in steps), initial=0))
        last_scoring = max((n for n, s in enumerate(steps) if s.scores_skills(game)), default=-1)
        return {
            step.id: Place(
                n, before[n], n <= last_scoring, not (step.for_gm or step.gives_name(game))
            )
            for n, step in enumerate(steps)
        }

    @cached_property
    def starting_scores(self) -> dict[str, int]:
        """Those that no step sets."""
        set_later = {score for step in self.steps for score in step.sets(self._game)}
        return {s.id: s.start for s in self._game.scores.values() if s.id not in set_later}
