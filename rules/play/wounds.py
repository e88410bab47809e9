"""Wounds: conditions that name a place on the body, add up there, and may kill."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pydantic import Field

from rules import limits
from rules.characters.character import Character
from rules.games.fields import Key, Label, Model, Note, Several, SwitchName, in_a_sentence
from rules.games.notation import CareFormula, Span
from rules.history.events import Detail
from rules.parsing.names import search_key
from rules.parsing.text import fold, listed

_SIDES = {"left", "right"}


class Place(Model):
    name: Label
    aliases: Several[Label] = Field(default=[], max_length=8)
    """Other words for it that people may type."""
    roll: Span | None = None
    """The lowest die of an attack that hits here."""
    fatal: bool = False
    """Whether wounds here kill when they reach the limit."""
    lost: Note = ""
    """What happens instead when they reach it."""


class Care(Model):
    """Formulas for `/care` may use the `worst` wound, their `total`, and the `level` of care."""

    name: Label = "Medical care"
    time: CareFormula = CareFormula("worst")
    unit: Label = "week"
    """What the time is counted in."""
    cost: CareFormula = CareFormula("0")
    paid_with: Key | None = None
    """The tracker that the cost comes out of."""
    level: Label = "Level"
    """What the game calls the quality of the care."""


class WoundsRule(Model):
    """A condition that names a place and a wound is one of its own, and adds to those there."""

    name: Label = "wound"
    aliases: Several[Label] = Field(default=[], max_length=8)
    """Other words that make a condition a wound."""
    places: list[Place] = Field(min_length=1, max_length=limits.PLACES)
    limit: int = Field(ge=1, le=1000)
    """The total in one place that kills, or loses it."""
    together: SwitchName | None = None
    """A yes-or-no house rule under which the fatal places share one total."""
    care: Care = Care()

    def says_wound(self, condition: str) -> bool:
        return mentions(condition, [self.name, *self.aliases])

    def place_of(self, condition: str) -> Place | None:
        """“Head wound” and “left arm” have one, and “Head cold” has none."""
        bare = " ".join(word for word in search_key(condition).split() if word not in _SIDES)
        for place in self.places:
            spellings = [place.name, *place.aliases]
            if mentions(condition, spellings) and (
                self.says_wound(condition) or bare in map(search_key, spellings)
            ):
                return place
        return None

    def name_at(self, place: str) -> str:
        return f"{place} {self.name}"[: limits.LABEL]


def mentions(condition: str, spellings: list[str]) -> bool:
    text = f" {search_key(condition)} "
    return any(
        f" {search_key(word)}{end} " in text for word in spellings for end in ("", "s", "ed")
    )


class Total(NamedTuple):
    """The wounds that count together, which are those of one place unless a house rule says."""

    places: list[Place]
    wounds: list[str]
    severity: int

    @property
    def name(self) -> str:
        first, *others = (place.name for place in self.places)
        return listed([first, *map(in_a_sentence, others)])


def totals(character: Character) -> Iterator[Total]:
    game, rule = character.game, character.game.file.wounds
    if rule is None or not character.conditions:
        return
    groups = [[place] for place in rule.places]
    if rule.together and game.is_on(rule.together, character.house_rules):
        groups = [[p for p in rule.places if p.fatal], *(g for g in groups if not g[0].fatal)]
    where = {name: rule.place_of(name) for name in character.conditions}
    for places in groups:
        if names := [name for name, place in where.items() if place in places]:
            yield Total(places, names, sum(map(character.conditions.__getitem__, names)))


def at_limit(character: Character) -> list[Total]:
    rule = character.game.file.wounds
    return [total for total in totals(character) if rule and total.severity >= rule.limit]


def are_fatal(character: Character) -> bool:
    """Wounds kill as they are taken, so an older or imported character may live with such."""
    return any(total.places[0].fatal for total in at_limit(character))


def beside(character: Character, condition: str) -> list[str]:
    """The condition, with every other wound to the same place."""
    rule = character.game.file.wounds
    if not (rule and (place := rule.place_of(condition))):
        return [condition]
    return [name for name in character.conditions if rule.place_of(name) == place]


def unused_name(name: str, held: dict[str, int]) -> str:
    """“2nd head wound”, for one beside the first."""
    taken, count = set(map(fold, held)), 1
    plain = re.sub(r"^\d+(?:nd|rd|th) ", "", name)
    while fold(name) in taken:
        count += 1
        ending = {2: "nd", 3: "rd"}.get(count, "th")
        name = f"{count}{ending} {plain[:1].lower()}{plain[1:]}"[: limits.LABEL].strip()
    return name


def consequences(character: Character, worsened: list[str]) -> tuple[list[Detail], bool]:
    """The totals that those wounds have added to, and whether one of them kills."""
    rule, details, kills = character.game.file.wounds, [], False
    for total in totals(character):
        if rule is None or set(worsened).isdisjoint(total.wounds):
            continue
        place, is_reached = total.places[0], total.severity >= rule.limit
        kills |= is_reached and place.fatal
        if place.fatal:
            details.append(Detail("wounds", total.name, rule.limit, total.severity))
        elif is_reached:
            details.append(Detail("lost", total.name, place.lost, total.severity))
    return details, kills


def ease_until_survivable(character: Character) -> list[Detail]:
    """Take the least that will do from the newest wounds."""
    rule, held, details = character.game.file.wounds, character.conditions, []
    for total in at_limit(character):
        excess = total.severity - rule.limit + 1 if rule and total.places[0].fatal else 0
        for name in reversed(total.wounds):
            if eased := min(excess, held[name]):
                details.append(Detail("changed", name, held[name], held[name] - eased))
                held[name], excess = held[name] - eased, excess - eased
    character.conditions = {name: severity for name, severity in held.items() if severity}
    return details
