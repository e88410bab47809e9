"""An automatic d100 player, with a GM who takes every suggestion."""

from collections.abc import Callable

from rules.d100 import allocation
from rules.d100.draft import Build
from rules.d100.tables import TABLES
from rules.engine import Plan
from rules.premade import random_name
from rules.prompts import Action, Button, Prompt
from rules.refusal import Refusal


def autopilot(plan: Plan) -> Callable[[Build, Prompt], Action]:
    if plan.terms is not None:
        raise Refusal("d100 characters have no career terms. Leave terms out.")
    dice = plan.dice
    shuffled: set[str] = set()

    def choose(build: Build, prompt: Prompt) -> Action:
        if build.step == "concept":
            fields = {"name": random_name(dice), "concept": dice.pick(TABLES.concepts)}
            return Action("concept", fields=fields)
        if build.step in ("buy_stats", "buy_skills") and build.step not in shuffled:
            # Otherwise every point-buy character would have the same even spread.
            shuffled.add(build.step)
            scores, names = build.scores, list(build.scores)
            for amount in (-10, 10) * len(names):
                scores = allocation.nudge(scores, dice.pick(names), amount, build.budget)
            return Action("type_numbers", fields={"numbers": " ".join(map(str, scores.values()))})
        buttons = [control for control in prompt.controls if isinstance(control, Button)]
        return Action(buttons[0].verb)

    return choose
