"""Using a technique, or anything else on a list that spends a tracker."""

from typing import NamedTuple

from rules.characters import descriptions
from rules.characters.character import Character, Description
from rules.games.lists import ListRule
from rules.games.numbers import TrackerRule
from rules.history.events import Detail, Event
from rules.play import trackers
from rules.refusal import Refusal


class Usable(NamedTuple):
    rule: ListRule
    name: str
    described: Description
    tracker: TrackerRule


def usable(character: Character) -> list[Usable]:
    game = character.game
    return [
        Usable(rule, name, descriptions.of(character, rule, name), tracker)
        for rule in game.lists.values()
        if rule.spends and (tracker := game.tracker_named(rule.spends))
        for name in dict.fromkeys(character.lists.get(rule.id, ()))
    ]


def use(character: Character, used: Usable, cost: int) -> Event:
    tracker = used.tracker
    left = tracker.value(character.values) - cost
    if left < 0:
        raise Refusal(f"{used.name} costs {cost}, and {tracker.name} is at {left + cost:,}.")
    words = descriptions.in_words(used.described.model_copy(update={"cost": cost}))
    details = [Detail("words", after=words), trackers.set_value(character, tracker, left)]
    return Event("used", used.name, details)
