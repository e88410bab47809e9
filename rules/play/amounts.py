"""A change to a number as a player types it: a sign, a number or dice, and perhaps a reason."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from rules.dice import Dice, Roll, limits
from rules.dice.expression import plain_signs
from rules.dice.typed import looks_like_notation, read_labelled
from rules.history.events import Detail
from rules.parsing.numbers import Change, parse_change, within
from rules.parsing.text import checked, tidy
from rules.refusal import Refusal

# A sign, a minus and a number in groups of three are at most this many words.
_WORDS_IN_A_NUMBER = 6
_OVER = re.compile(r"(\d+) ?/ ?\d+")


class Amount(NamedTuple):
    change: Change
    roll: Roll | None = None
    reason: str = ""
    is_damage: bool = False

    @property
    def why(self) -> list[Detail]:
        return [Detail("reason", after=self.reason)] if self.reason else []

    def signed(self) -> "Amount":
        """Itself, unless it leaves open whether to add, take or set."""
        if not self.change.operator:
            typed = self.roll.notation if self.roll else self.change.amount
            raise Refusal(
                f"Say which you mean: +{typed} to add, -{typed} to take, ={typed} to set."
            )
        return self

    def applied(self, name: str, value: int, lowest: int, highest: int) -> int:
        """Gains, damage and dice stop at the bounds, but nobody spends what they lack."""
        changed = self.change.applied_to(value)
        if self.change.operator == "+" or self.roll or self.is_damage:
            return max(lowest, min(changed, highest))
        if self.change.operator == "-" and changed < lowest == 0:
            raise Refusal(f"{name} is at {value:,}, so {self.change.amount:,} can’t be taken.")
        return within(changed, name, lowest, highest)


def read_amount(typed: str, dice: Dice, numbers: Mapping[str, int]) -> Amount:
    """The sign is for all that follows it: `-2d10+3` takes 2d10+3, and never gives any back."""
    text = tidy(typed)
    words = text.split(" ")
    for count in range(min(len(words), _WORDS_IN_A_NUMBER), 0, -1):
        reason = " ".join(words[count:])
        if not looks_like_notation(reason):
            with suppress(Refusal):
                change = parse_change(" ".join(words[:count]).rstrip(",:;"))
                return Amount(change, None, checked(reason, limits.LABEL, required=False))
    sign = plain_signs(text[:1]) if plain_signs(text[:1]) in ("+", "-", "=") else ""
    rest = text[len(sign) :]
    unreadable = Refusal(f"“{text[:20]}” is not a whole number, nor dice. Try +2, -2d6 or =10.")
    try:
        formula, reason, _ = read_labelled(rest, numbers)
    except Refusal as refusal:
        is_dice = re.search(r"\dd|d\d", rest, re.I)
        raise (refusal if is_dice else unreadable) from None
    # Whether -5+2 takes 7 or 3 is anyone's guess.
    if not formula.has_dice and re.search("[+-]", plain_signs(formula.text)):
        raise unreadable
    roll = formula.roll(dice, numbers)
    # Nobody divides to get 0 or 1: =20/75 is a number over its maximum, as a sheet shows it.
    if sign in ("", "=") and roll.total <= 1 and (over := _OVER.fullmatch(formula.text)):
        raise Refusal(f"“{text[:20]}” would be divided. To set the number, write ={over[1]}.")
    total = roll.total if sign == "=" else max(roll.total, 0)
    return Amount(Change(sign, total), roll if formula.has_dice else None, reason)


class SameDice(Dice):
    """Falls the same way again after `rewind`, so that one roll serves several characters."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._fallen: dict[tuple[int, int], int] = {}
        self._place = 0

    def rewind(self) -> None:
        self._place = 0

    def face(self, sides: int) -> int:
        self._place += 1
        if (key := (self._place, sides)) not in self._fallen:
            self._fallen[key] = self._dice.face(sides)
        return self._fallen[key]
