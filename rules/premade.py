"""Characters made without a player, by the same state machines."""

from typing import Any, NamedTuple

from pydantic import BaseModel

import data
from rules.character import Character
from rules.dice import Dice
from rules.engine import Game, Plan, Turn
from rules.events import Event
from rules.house_rules import HouseRules


class Names(BaseModel):
    given: list[str]
    family: list[str]


NAMES = data.load("names.toml", Names)


class Premade(NamedTuple):
    character: Character
    events: list[Event]


def random_name(dice: Dice) -> str:
    return f"{dice.pick(NAMES.given)} {dice.pick(NAMES.family)}"


def generate(
    game: Game[Any], method_id: str | None, house_rules: HouseRules, plan: Plan
) -> Premade:
    method = game.method(method_id)
    while True:
        turn = Turn(plan.dice, plan.library)
        choose = game.autopilot(plan)
        draft = game.begin(method.id, house_rules)
        while prompt := game.prompt(draft, plan.library):
            draft = game.apply(draft, prompt, choose(draft, prompt), turn)
        character = game.finish(draft)
        if character.alive or not plan.must_survive:
            return Premade(character, turn.events)
