"""Dice, and the one notation for them."""

from rules.dice.rolls import Dice, Roll

__all__ = ["Dice", "Roll"]
