"""Characters made without a player, by the same machine."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rules.characters.character import Character
from rules.creation import machine
from rules.creation.draft import Draft, Move, Plan
from rules.creation.steps import Ask
from rules.creation.steps.career.settings import TERMS
from rules.creation.steps.give import Give
from rules.creation.steps.pick import Pick
from rules.games.game import Game, HouseRules
from rules.games.lists import NAME, TextRule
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
        move = Move(plan.dice, plan.library)
        attempt = for_one_attempt(game, plan)
        draft = machine.begin(game, method, rules, move)
        play_out(draft, attempt, move)
        yield Premade(machine.finish(draft), move.events)


def generate(game: Game, method_id: str | None, rules: HouseRules, plan: Plan) -> Premade:
    for made in islice(attempts(game, method_id, rules, plan), _MOST_DEATHS):
        if is_as_planned(made.character, plan) or not plan.must_survive:
            return made
    raise Refusal(HOPELESS)


def is_as_planned(character: Character, plan: Plan) -> bool:
    """Alive, and with every term asked for: where nobody dies, a career can be cut short."""
    return character.alive and (plan.terms is None or character.scores[TERMS] >= plan.terms)


def concept_text(game: Game, method_id: str, rules: HouseRules) -> TextRule | None:
    """The typed text from which that method suggests skills or gear, or one called a concept."""
    steps = game.steps_for(method_id, rules)
    asked = [text for step in steps if isinstance(step, Ask) for text in step.texts(game)]
    sources = [step.suggest_from for step in steps if isinstance(step, Pick | Give)]
    named = (game.text_named(key) for key in (*sources, "concept") if key)
    return next((text for text in named if text in asked and text and text.id != NAME), None)


def for_one_attempt(game: Game, plan: Plan) -> Plan:
    return replace(plan, terms=game.career.terms_for(plan)) if game.career else plan


def play_out(draft: Draft, plan: Plan, move: Move) -> None:
    """Make every remaining choice automatically, a GM's included."""
    while draft.step:
        step = draft.game.steps[draft.step]
        asked = step.prompt(draft, plan.library)
        machine.play(draft, asked, step.automatic(draft, asked, plan), move)
