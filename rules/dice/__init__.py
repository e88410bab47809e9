"""Dice, and the one notation for them."""

from rules.dice.expression import Expression, parse
from rules.dice.names import name_key
from rules.dice.rolls import Dice, Roll

__all__ = ["Dice", "Expression", "Roll", "name_key", "parse"]
