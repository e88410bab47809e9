"""Hurting a character or a quick foe, and the ways to avoid it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from rules import limits
from rules.characters.character import Character, Counter
from rules.dice import Dice
from rules.games.numbers import TrackerRule, clamped
from rules.history.events import Detail, Event
from rules.parsing.names import spelled_as
from rules.parsing.text import fold
from rules.play import conditions, trackers, wounds
from rules.play.amounts import Amount, read_amount
from rules.play.names import numbers_of
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.games.game import Game

_NUMBER_FIRST = re.compile(r"[-+=(\d]|d[\d%]")


def harmed_tracker(game: Game) -> TrackerRule | None:
    rule = game.file.attack
    if rule.harms:
        return game.tracker_named(rule.harms)
    vital = [t for t in game.trackers.values() if t.dead_at or t.down_at]
    bounded = [] if rule.wounds else [t for t in game.trackers.values() if t.max]
    return next(iter(vital or bounded), None)


def health_name(game: Game) -> str:
    """What a quick foe's counter of health is called."""
    tracker = harmed_tracker(game)
    return tracker.name if tracker else "HP"


def _health_of(character: Character) -> str:
    """Where the game has no such tracker, a player starts the counter, and may call it “hp”."""
    name = health_name(character.game)
    return name if character.game.tracker_named(name) else spelled_as(name, character.counters)


def is_down(character: Character) -> bool:
    health = character.counters.get(_health_of(character))
    return bool(trackers.down(character)) or (health is not None and health.value == 0)


def can_act(character: Character) -> bool:
    return character.fate == "ready" and not is_down(character)


def is_hurt(character: Character) -> bool:
    name = _health_of(character)
    lost = (t.value < (t.maximum or 0) for t in trackers.shown(character) if t.name == name)
    return any(lost) or any(wounds.totals(character))


def damage(character: Character, amount: Amount) -> Event:
    """A bare number is taken, and more than is left takes all that is."""
    game, change = character.game, amount.change._replace(operator=amount.change.operator or "-")
    name, tracker = _health_of(character), harmed_tracker(game)
    if tracker and tracker.id in character.trackers:
        return trackers.track(character, tracker, amount._replace(change=change, is_damage=True))
    if (held := character.counters.get(name)) is None:
        if rule := game.file.wounds:
            example = rule.name_at(rule.places[0].name)
            raise Refusal(f"Say where and how badly, as in: {example} 2")
        raise Refusal(
            f"There is nothing to take damage from. Start a counter, {name}, with /track."
        )
    value = clamped(change.applied_to(held.value), (0, held.maximum or limits.NUMBER))
    character.counters[name] = Counter(value=value, maximum=held.maximum)
    details = [Detail("number", name, held.value, value, amount.roll), *amount.why]
    return Event("track", name, details, change.operator, {"amount": change.amount})


def as_typed(character: Character, typed: str, dice: Dice) -> Event:
    """`7`, `HP -7`, `2d6 fire`, `+5` to heal, or a condition such as `Head wound 2`."""
    health = re.escape(health_name(character.game))
    typed = re.sub(rf"^{health}[ :]*(?=[-−–+=])", "", typed, flags=re.I)
    if _NUMBER_FIRST.match(fold(typed)) and not re.match(r"\d+(?:nd|rd|th) ", typed):
        return damage(character, read_amount(typed, dice, numbers_of(character)))
    return conditions.add(character, typed, dice)


def pay_to_avoid(character: Character, harm: int) -> Event:
    """All of it or none."""
    tracker = character.game.tracker_named(character.game.file.attack.avoid or "")
    held = character.trackers.get(tracker.id, 0) if tracker else 0
    if tracker is None or held < harm:
        name = tracker.name if tracker else "points"
        raise Refusal(f"That takes all {harm:,} {name}, and {character.name} has {held:,}.")
    paid = trackers.set_value(character, tracker, held - harm)
    return Event("avoided", tracker.name, [paid])


def use_up_armour(character: Character) -> Event:
    """One from a counter, or else an item of gear."""
    words = character.game.file.attack.armour
    for name, counter in character.counters.items():
        if counter.value and wounds.mentions(name, words):
            character.counters[name] = counter.model_copy(update={"value": counter.value - 1})
            return Event(
                "avoided", name, [Detail("changed", name, counter.value, counter.value - 1)]
            )
    for rule in (rule for rule in character.game.lists.values() if rule.free):
        for item in character.lists.get(rule.id, []):
            if wounds.mentions(item, words):
                character.lists[rule.id].remove(item)
                return Event("avoided", item, [Detail("removed", rule.name, after=item)])
    raise Refusal(
        f"{character.name} has none left. It counts as an item of gear, or as a counter: "
        f"/track what: {words[0]} change: +1"
    )
