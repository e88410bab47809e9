"""What the steps that a GM answers share: sending a character back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules.creation.draft import Draft
from rules.creation.steps.base import Step
from rules.games.fields import Key, Problem
from rules.games.mistakes import unknown
from rules.prompts import SEND_BACK, Control

if TYPE_CHECKING:
    from rules.games.game import Game


class Review(Step):
    send_back: Key | None = None
    """The `ask` or `pick` step that a GM's note returns to. By default, the latest."""

    def sends_back_to(self, draft: Draft) -> Step | None:
        game = draft.game
        steps = game.steps_for(draft.method, draft.house_rules)
        earlier = steps[: [step.id for step in steps].index(self.id)]
        possible = [step for step in earlier if step.repeats(game) and not step.for_gm]
        possible = [step for step in possible if step.has_asked(draft)]
        named = game.step_named(self.send_back) if self.send_back else None
        return next((step for step in possible if step is named), next(reversed(possible), None))

    def send_back_form(self, draft: Draft) -> list[Control]:
        return [SEND_BACK] if self.for_gm and self.sends_back_to(draft) else []

    def problems(self, game: Game) -> Iterator[Problem]:
        if not self.send_back:
            return
        ids, target = list(game.steps), game.step_named(self.send_back)
        if target is None:
            yield Problem(("send_back",), unknown("step", self.send_back, ids))
        elif (
            ids.index(target.id) >= ids.index(self.id) or target.for_gm or not target.repeats(game)
        ):
            yield Problem(
                ("send_back",),
                "Dice, points and skills stand once they are set. Name an earlier step in which "
                "the player types something or picks from a list.",
            )
