"""Mistakes in what a file says of wounds, techniques, attacks and fights."""

from collections.abc import Iterator

from rules.games import coverage
from rules.games.fields import Path, Problem
from rules.games.game import Game
from rules.games.mistakes import unknown
from rules.parsing.text import fold
from rules.play.checks import RollOver


def tracker_names(game: Game) -> Iterator[Problem]:
    file = game.file
    named: dict[Path, str | None] = {
        ("attack", "harms"): file.attack.harms,
        ("attack", "avoid"): file.attack.avoid,
        ("wounds", "care", "paid_with"): file.wounds.care.paid_with if file.wounds else None,
        **{("lists", key, "spends"): rule.spends for key, rule in game.lists.items()},
    }
    for path, name in named.items():
        if name and not game.tracker_named(name):
            yield Problem(path, unknown("tracker", name, game.trackers))


def costs(game: Game) -> Iterator[Problem]:
    for key, rule in game.lists.items():
        if rule.spends and rule.free:
            yield Problem(("lists", key, "spends"), "Gear has no costs. Remove this, or “free”.")
        if not rule.spends and any(entry.cost is not None for entry in rule.entries):
            yield Problem(("lists", key), 'Say what its costs come from, as in spends = "mana".')


def wounds(game: Game) -> Iterator[Problem]:
    if (rule := game.file.wounds) is None:
        return
    for number, place in enumerate(rule.places):
        if not place.name or rule.place_of(rule.name_at(place.name)) is not place:
            yield Problem(
                ("wounds", "places", number),
                "Each place needs a short name that holds no earlier place’s name or alias.",
            )
    if rolls := [place.roll for place in rule.places if place.roll]:
        yield from coverage.problems(("wounds", "places"), rolls)


def attack(game: Game) -> Iterator[Problem]:
    rule, check, seen = game.file.attack, game.check, set()
    if rule.wounds and not (isinstance(check, RollOver) and check.margin and check.target):
        yield Problem(
            ("attack", "wounds"),
            "A wound is as severe as the check’s margin, so [check] must be roll-over, with a "
            "target and a margin.",
        )
    elif rule.wounds and check and (check.is_pool or not check.dice.expression.has_dice):
        yield Problem(
            ("attack", "wounds"), "A wound’s place needs a check with fixed dice, as 2d6."
        )
    elif rule.wounds and check and check.dice.expression.counts_successes:
        yield Problem(("attack", "wounds"), "A wound’s place needs dice that are added up, as 2d6.")
    if rule.wounds and not any(
        p.roll for p in (game.file.wounds.places if game.file.wounds else ())
    ):
        yield Problem(("attack", "wounds"), "Declare [wounds], and give its places a roll each.")
    if rule.kinds and check is None:
        yield Problem(("attack", "kinds"), "These are rolled as checks. Declare a [check].")
    skills = [skill.name for skill in game.skills.by_name.values()]
    checked_with = [quantity.name for quantity in game.checked_with]
    for number, weapon in enumerate(rule.kinds):
        for typed in weapon.skills:
            name = skill.name if (skill := game.listed_skill(typed)) else typed
            path = ("attack", "kinds", number, "skills")
            if name not in (*skills, *checked_with):
                yield Problem(path, unknown("skill or stat", typed, [*skills, *checked_with]))
            elif name in seen:
                yield Problem(path, f"{name} is already a weapon. List it once.")
            seen.add(name)


def fight(game: Game) -> Iterator[Problem]:
    rule = game.fight
    if len(set(map(fold, filter(None, rule.actions)))) < len(rule.actions):
        yield Problem(("fight", "actions"), "Each action needs a name of its own.")
    if rule.usual and rule.usual not in rule.actions:
        yield Problem(("fight", "usual"), unknown("action", rule.usual, rule.actions))
    if rule.actions and "initiative" in rule.model_fields_set:
        yield Problem(("fight",), "Turns go by initiative or by actions. Keep one of the two.")


ALL = (tracker_names, costs, wounds, attack, fight)
