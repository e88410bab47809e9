"""The names that a player can use in a roll, and can give to what they make up."""

from collections.abc import Collection, Mapping

from rules import limits
from rules.characters.character import Character
from rules.dice import name_key
from rules.parsing.names import require_distinct
from rules.refusal import Refusal

# What `/track` calls things that the character does not have yet.
NEW_CONDITION = "Condition"
NEW_COUNTER = "Counter"


def numbers_of(character: Character) -> Mapping[str, int]:
    """By `name_key`: all that the game's formulas can name, and whatever the table made up."""
    values = character.values
    made_up = character.skills | {name: c.value for name, c in character.counters.items()}
    declared = {key: values[key] for key in character.game.quantities}
    return {name_key(name): number for name, number in made_up.items()} | declared


def require_legal_names(
    character: Character, conditions: Collection[str], counters: Collection[str]
) -> None:
    game, rule = character.game, character.game.file.wounds
    wounds = sum(1 for name in conditions if rule and rule.place_of(name))
    for count, most, noun, advice in (
        (len(conditions) - wounds, limits.CONDITIONS, "conditions", "Clear one with =0"),
        (wounds, limits.WOUNDS, "wounds", "Clear one with =0"),
        (len(counters), limits.COUNTERS, "counters", "Change one to “remove”"),
    ):
        if count > most:
            raise Refusal(f"The limit is {most} {noun}. {advice} first.")
    # A quick foe has none of the game's trackers, and keeps its health in a counter.
    taken = [tracker.name for tracker in game.trackers.values()] if character.trackers else []
    require_distinct([*taken, NEW_CONDITION, *conditions, *counters])
