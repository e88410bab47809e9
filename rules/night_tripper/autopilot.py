"""An automatic Night Tripper player."""

from collections.abc import Callable

from rules.engine import Plan
from rules.night_tripper.draft import Lifepath
from rules.night_tripper.past import suggested_title
from rules.night_tripper.tables import TABLES
from rules.premade import random_name
from rules.prompts import Action, Choice, Prompt
from rules.refusal import Refusal

# About one career in 1,300 lasts this long, and the odds fall fast beyond it.
MOST_TERMS_TO_SURVIVE = 20


def autopilot(plan: Plan) -> Callable[[Lifepath, Prompt], Action]:
    dice = plan.dice
    terms = dice.face(6) if plan.terms is None else plan.terms
    if plan.must_survive and terms > MOST_TERMS_TO_SURVIVE:
        raise Refusal(
            f"Almost nobody survives {terms} terms. The limit is {MOST_TERMS_TO_SURVIVE}."
        )

    def choose(life: Lifepath, prompt: Prompt) -> Action:
        first = prompt.controls[0]
        match life.step:
            case "career" if life.terms >= terms:
                return Action("end")
            case "career":
                may_switch = any(control.verb == "switch" for control in prompt.controls)
                return Action("switch" if may_switch and dice.face(6) == 1 else "serve")
            case "injury":
                return Action(
                    "injury", ("strength" if life.strength > life.agility else "agility",)
                )
            case "identity":
                fields = {
                    "name": random_name(dice),
                    "career_title": suggested_title(life),
                    "detail": dice.pick(TABLES.suggestions.details),
                }
                return Action("identity", fields=fields)
            case "goal":
                return Action("goal", fields={"goal": dice.pick(TABLES.suggestions.goals)})
            case _ if isinstance(first, Choice):
                return Action(first.verb, (dice.pick(first.options).value,))
            case _:
                return Action(first.verb)

    return choose
