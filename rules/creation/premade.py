"""Characters made without a player, by the same machine."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rules.characters.character import Character
from rules.creation import machine
from rules.creation.draft import Draft, Plan, Turn
from rules.games.game import Game, HouseRules
from rules.history.events import Event
from rules.refusal import Refusal

# Enough for a career that one in 1,300 survives, and few enough to give up within seconds.
_MOST_DEATHS = 30_000
HOPELESS = "Almost nobody survives that. Ask for fewer terms."


class Premade(NamedTuple):
    character: Character
    events: list[Event]


def attempts(game: Game, method_id: str | None, rules: HouseRules, plan: Plan) -> Iterator[Premade]:
    """One try after another, the dead included."""
    method = game.method(method_id).id
    steps = game.steps_for(method, game.rules_from(rules))
    if plan.terms is not None and all(step is not game.career for step in steps):
        raise Refusal(f"{game.title} characters have no career terms. Leave terms out.")
    while True:
        turn = Turn(plan.dice, plan.library)
        attempt = for_one_attempt(game, plan)
        draft = machine.begin(game, method, rules, turn)
        play_out(draft, attempt, turn)
        yield Premade(machine.finish(draft), turn.events)


def generate(game: Game, method_id: str | None, rules: HouseRules, plan: Plan) -> Premade:
    for made in islice(attempts(game, method_id, rules, plan), _MOST_DEATHS):
        if made.character.alive or not plan.must_survive:
            return made
    raise Refusal(HOPELESS)


def for_one_attempt(game: Game, plan: Plan) -> Plan:
    return replace(plan, terms=game.career.terms_for(plan)) if game.career else plan


def play_out(draft: Draft, plan: Plan, turn: Turn) -> None:
    """Make every remaining choice automatically, a GM's included."""
    while draft.step:
        step = draft.game.steps[draft.step]
        asked = step.prompt(draft, plan.library)
        machine.play(draft, asked, step.automatic(draft, asked, plan), turn)
