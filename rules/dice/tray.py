"""The dice of one roll, as they fall."""

from typing import Literal, NamedTuple

from rules.dice import limits
from rules.dice.rolls import Dice, Roll
from rules.refusal import Refusal

Faces = tuple[int, ...]


class Fallen(NamedTuple):
    """One die's result. It does not count if it was rolled again, dropped or no success."""

    result: int
    counts: bool


def require_few_enough(count: int) -> None:
    if count > limits.DICE:
        raise Refusal(
            f"That takes more than {limits.DICE:,} dice, counting rerolls and explosions. "
            "Roll fewer."
        )


class Tray:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._thrown = 0
        self._faces: dict[str, list[int]] = {"kept": [], "rejected": [], "dropped": []}
        # The results of each term of dice, in the order rolled.
        self.terms: dict[object, list[Fallen]] = {}

    def face(self, sides: int) -> int:
        self._thrown += 1
        require_few_enough(self._thrown)
        return self._dice.face(sides)

    def record(self, fate: Literal["kept", "rejected", "dropped"], faces: Faces) -> None:
        self._faces[fate] += faces

    def as_roll(self, notation: str, total: int) -> Roll:
        kept, rejected, dropped = map(tuple, self._faces.values())
        return Roll(notation, kept, total, rejected, dropped)


class FewDice(Dice):
    """Holds many formulas together to the limit of a single roll."""

    def __init__(self, dice: Dice) -> None:
        self._tray = Tray(dice)

    def face(self, sides: int) -> int:
        return self._tray.face(sides)
