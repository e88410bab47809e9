"""The names that a player can use in a roll."""

from collections import ChainMap
from collections.abc import Mapping

from rules.characters.character import Character
from rules.dice import name_key


def numbers_of(character: Character) -> Mapping[str, int]:
    """By `name_key`: all that the game's formulas can name, and whatever the table made up."""
    values = character.values
    declared = {key: values[key] for key in character.game.quantities}
    return dict(ChainMap(declared, {name_key(n): rank for n, rank in character.skills.items()}))
