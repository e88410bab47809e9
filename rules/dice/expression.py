"""A formula in the dice notation: read once, then rolled, worked out or weighed."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType

from lark import UnexpectedCharacters, UnexpectedToken

from rules.dice import limits, mistakes
from rules.dice.arithmetic import Bounds, Node, Ranges, Values, Variable
from rules.dice.grammar import PARSER
from rules.dice.odds import NoExactOdds, Tally
from rules.dice.pool import counts_successes, has_dice
from rules.dice.rolls import Dice, Roll
from rules.dice.tray import Tray
from rules.dice.working import Working, parts_of
from rules.parsing.text import tidy
from rules.refusal import Refusal

_FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}
_SIGNS = {"−‐‑‒–—﹣➖": "-", "➕": "+", "×✕✖⋅·∗": "*", "÷➗∕": "/", "‘’": "'", "、،": ","}
_PLAIN = {
    **_FULL_WIDTH,
    **{ord(sign): plain for signs, plain in _SIGNS.items() for sign in signs},
    **str.maketrans({"≤": "<=", "≥": ">=", "\u200e": "", "\u200f": "", "\ufe0f": ""}),
}
# A formula with no dice never touches its tray, so they can all share one.
_UNUSED_TRAY = Tray(Dice())


class Expression:
    """Made by `parse`. `values` and `ranges` are keyed by `name_key`, and must cover `names`."""

    __slots__ = ("_notation", "_root", "has_dice", "names", "text")

    def __init__(self, text: str, root: Node) -> None:
        self.text = text
        self.names = frozenset(node.key for node in root.walk() if isinstance(node, Variable))
        self.has_dice = has_dice(root)
        self._root = root
        self._notation = ""

    @property
    def counts_successes(self) -> bool:
        return counts_successes(self._root)

    def roll(self, dice: Dice, values: Values) -> Roll:
        """Roll from left to right. A reroll or an explosion comes before the next die."""
        tray = Tray(dice)
        total = self._root.total(values, tray)
        # Only a score's name can make it read differently from one roll to the next.
        if self.names or not self._notation:
            self._notation = self._root.written(values, tray)
        return tray.as_roll(self._notation, total)

    def worked(self, dice: Dice, values: Values, times: int = 1) -> list[Working]:
        """Roll it so many times, term by term. The limit on dice is for all of them together."""
        tray = Tray(dice)
        return [
            Working(self._root.total(values, tray), list(parts_of(self._root, values, tray)))
            for _ in range(times)
        ]

    def value(self, values: Values) -> int:
        """The total of a formula that has no dice."""
        if self.has_dice:
            raise Refusal(f"“{self.text}” has dice in it, and a fixed number is needed here.")
        return self._root.total(values, _UNUSED_TRAY)

    def bounds(self, ranges: Ranges) -> Bounds:
        """The lowest and highest totals. They may be too wide if a score is used twice.

        A die is taken to stop exploding once the chance of going on is one in a billion.
        A division or product that would be refused throughout the ranges is refused here.
        """
        return self._root.bounds(ranges)

    def distribution(self, values: Values) -> Mapping[int, Fraction] | None:
        """The exact chance of each total, from the lowest.

        None if the dice explode, if there is too much to count, or if a roll might be refused.
        Rerolls are taken to go on past the limit on dice.
        """
        return _distribution(self._root, frozenset((name, values[name]) for name in self.names))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expression) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[Callable[[str], "Expression"], tuple[str]]:
        return parse, (self.text,)

    def __repr__(self) -> str:
        return f"parse({self.text!r})"

    def __str__(self) -> str:
        return self.text


@lru_cache(maxsize=256)
def _distribution(root: Node, values: frozenset[tuple[str, int]]) -> Mapping[int, Fraction] | None:
    tally = Tally()
    try:
        return MappingProxyType(tally.chances(root.ways(dict(values), tally)))
    except (NoExactOdds, Refusal):
        return None


def plain_signs(text: str) -> str:
    """With ASCII for each sign that a keyboard may write another way."""
    return text.translate(_PLAIN)


@lru_cache(maxsize=2048)
def parse(text: str) -> Expression:
    """Read a formula, or refuse it with where the mistake is and the likely fix."""
    if len(text) > limits.LENGTH:
        raise Refusal(
            f"That formula is {len(text):,} characters long, and the limit is {limits.LENGTH}."
        )
    text = tidy(text)
    if not (plain := tidy(plain_signs(text))):
        raise Refusal("The formula is blank. Write dice or a number, as in 2d6 + 1.")
    try:
        return Expression(text, _read(plain))
    except Refusal as refusal:
        shown = text if len(text) <= 60 else f"{text[:60]}…"
        raise Refusal(f"In “{shown}”: {refusal}") from None


def _read(plain: str) -> Node:
    mistakes.check_text(plain)
    try:
        root = PARSER.parse(plain)
    except UnexpectedCharacters as error:
        raise mistakes.unreadable(plain, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        position = len(plain) if error.token.type == "$END" else error.token.start_pos
        raise mistakes.unreadable(plain, position or 0) from None
    assert isinstance(root, Node)
    mistakes.check_meaning(root)
    return root
