"""The pages of `/rules` on wounds, attacks and turns, for a game that declares any of them."""

from functools import partial

from rules.games import coverage
from rules.games.game import Game, HouseRules
from rules.parsing.text import listed
from rules.play.fights.attacks import weapons
from rules.play.fights.harm import health_name
from rules.play.wounds import WoundsRule
from rules.sheet import Fact, Pages, Section, Topic


def pages(game: Game, rules: HouseRules, initiative: str) -> Pages:
    found: Pages = {}
    if wounds := game.file.wounds:
        found["wounds"] = "Wounds", partial(_wounds, wounds, game, rules)
    if {"attack", "fight"} & game.file.model_fields_set:
        found["attack"] = "Attacks", partial(_attacks, game)
        found["fight"] = (
            "Turns in a fight",
            partial(_turns, game, initiative or game.fight.initiative),
        )
    return found


def _wounds(rule: WoundsRule, game: Game, rules: HouseRules) -> Topic:
    fatal = [place.name for place in rule.places if place.fatal]
    is_shared = bool(rule.together and game.is_on(rule.together, rules))
    death = f"death, counting {listed(fatal)} together" if is_shared and fatal else "death"
    facts = []
    for place in rule.places:
        parts = [f"Lowest die {coverage.spoken(place.roll)}"] if place.roll else []
        if result := death if place.fatal else place.lost:
            parts.append(f"At {rule.limit} in all, {result}")
        facts.append(Fact(place.name, ". ".join(parts)))
    care = rule.care
    text = (
        f"Each {rule.name} is a condition of its own. {care.name} clears them all: it takes "
        f"{care.time} {care.unit}s, and costs {care.cost}."
    )
    return Topic("Wounds", text, [Section("Places", facts)])


def _attacks(game: Game) -> Topic:
    rule = game.file.attack
    if rule.wounds:
        margin = getattr(game.check, "margin", "margin")
        text = f"A hit is a wound as severe as its {margin}. "
        text += "The lowest die, after any rerolls, says where."
    else:
        text = (
            f"A hit does the damage that the attacker names, which comes off {health_name(game)}."
        )
    if rule.avoid:
        text += f" The target may pay all of it in {game.label(rule.avoid)} instead, never a part."
    if rule.armour:
        text += f" {rule.armour[0]} stops one attack and is used up. {rule.piercing}: it does not."
    facts = [
        Fact(name, " · ".join(f"{reach} {modifier:+}" for reach, modifier in modifiers.items()))
        for name, modifiers in weapons(game).items()
    ]
    return Topic("Attacks", text, [Section("Modifiers, where there is an attack", facts)])


def _turns(game: Game, initiative: str) -> Topic:
    rule = game.fight
    if not rule.actions:
        note = rule.note if initiative == rule.initiative else "This is a house rule."
        text = f"Roll {initiative} on joining, and the highest goes first. {note}".strip()
        return Topic("Turns in a fight", f"{text} A GM can set other dice in /gm setup.")
    order = [Fact(str(place), action) for place, action in enumerate(rule.actions, 1)]
    text = "There is no initiative roll. Everyone takes one action a round, in this order."
    return Topic("Turns in a fight", text, [Section("Order", order)])
