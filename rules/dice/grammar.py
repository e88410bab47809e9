"""The notation's grammar, and the nodes that each of its rules builds."""

import re
import unicodedata

from lark import Lark, Token, Transformer, v_args

from rules.dice import limits
from rules.dice.arithmetic import Brackets, Negative, Node, Number, Operation, Variable
from rules.dice.die import Die, Sides, Trigger
from rules.dice.names import name_key
from rules.dice.pool import KeepOrDrop, Pool
from rules.refusal import Refusal

# Everything beyond ASCII may be a letter here, because `\w` misses many scripts' vowel signs.
_LETTER = r"(?:[a-z_]|(?!\d)[^\x00-\x7f])"
_WORD = rf"(?:{_LETTER}|[\d'&.])+"
# Notation's letters end a word or run into more notation. Those of “Dodge” and “Rage” do neither.
_ALONE = rf"(?=(?:k[hl]?|d[hl]?|ro?|cs|x)?(?!{_LETTER}))"
_DIE = rf"d(?= ?(?:[\d%(]|f{_ALONE}))"
_NOT_A_NAME = rf"\d* ?{_DIE}|x ?[\d(]|x {_LETTER}"

_GRAMMAR = rf"""
?sum: product | sum (PLUS | MINUS) product -> operation
?product: signed | product (TIMES | OVER) signed -> operation
?signed: amount | pool | NAME -> score
       | PLUS signed -> positive
       | MINUS signed -> negative
?amount: number | brackets | (MIN | MAX) "(" sum ("," sum)+ ")" -> extreme
brackets: "(" sum ")"
number: NUMBER

pool: [amount] _D (number | brackets | PERCENT | FATE) modifier*
?modifier: SELECT [number] -> selection
         | _D number -> drop_lowest
         | (REROLL | EXPLODE | SUCCESS) [COMPARISON] number -> trigger
         | EXPLODE -> explode

_D.2: /{_DIE}/
MIN.2: /min(?= ?\()/
MAX.2: /max(?= ?\()/
NAME: /(?={_LETTER}){_WORD}(?: (?!{_NOT_A_NAME}){_WORD})*/
NUMBER: /\d+/
PERCENT: "%"
FATE: /f{_ALONE}/
SELECT: /(?:k[hl]?|d[hl]){_ALONE}/
REROLL: /ro?(?!{_LETTER})/
EXPLODE: "!"
SUCCESS: /cs(?!{_LETTER})/
COMPARISON: /[<>]=?|=/
PLUS: "+"
MINUS: "-"
TIMES: /\*|x(?!{_LETTER})/
OVER: "/"
%ignore " "
"""


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def number(self, digits: str) -> Number:
        if len(digits) > limits.DIGITS:
            raise Refusal(f"A number may have up to {limits.DIGITS} digits. Use a smaller one.")
        return Number(int(digits))

    def score(self, name: str) -> Variable:
        for character in name:
            kind = unicodedata.category(character)
            if kind[0] not in "LM" and kind not in ("Nd", "Nl", "Cf") and character not in " _'&.":
                raise Refusal(f"“{character}” is not dice notation, nor part of a name. Remove it.")
        if not name_key(str(name)):
            raise Refusal(f"“{name}” is not the name of a score. Remove it.")
        return Variable(name_key(str(name)), str(name))

    def operation(self, left: Node, sign: Token, right: Node) -> Node:
        return Operation(left, "×" if sign.type == "TIMES" else str(sign), right)

    def positive(self, _: Token, inner: Node) -> Node:
        return inner

    def negative(self, _: Token, inner: Node) -> Node:
        return inner.inner if isinstance(inner, Negative) else Negative(inner)

    def brackets(self, inner: Node) -> Node:
        return Brackets("", (inner,))

    def extreme(self, name: Token, *choices: Node) -> Node:
        return Brackets(name.type.lower(), choices)

    def selection(self, action: str, number: Number | None) -> KeepOrDrop:
        action = action.lower()
        return KeepOrDrop("kh" if action == "k" else action, number.number if number else 1)

    def drop_lowest(self, number: Number) -> KeepOrDrop:
        return KeepOrDrop("dl", number.number)

    def trigger(self, action: str, comparison: str | None, number: Number) -> Trigger:
        return Trigger(action.lower(), (comparison or "").removeprefix("="), number.number)

    def explode(self, _: Token) -> Trigger:
        return Trigger("!")

    def pool(
        self, count: Node | None, size: Number | Brackets | Token, *modifiers: Trigger | KeepOrDrop
    ) -> Node:
        triggers = tuple(m for m in modifiers if isinstance(m, Trigger))
        selections = tuple(m for m in modifiers if isinstance(m, KeepOrDrop))
        actions = [trigger.action for trigger in triggers]
        if "r" in actions and "ro" in actions:
            raise Refusal("A die can’t have both “r” and “ro”. Keep one of them.")
        if actions.count("!") > 1:
            raise Refusal("A die explodes in one way. Write a single “!”, as in 1d6! or 1d6!>=5.")
        die = size if isinstance(size, Brackets) else Die(_sides(size), triggers)
        return Pool(count or Number(1), die, triggers, selections)


def _sides(size: Number | Token) -> Sides:
    if isinstance(size, Number):
        return "66" if size.number == 66 else size.number
    return 100 if size == "%" else "F"


PARSER = Lark(
    _GRAMMAR, start="sum", parser="lalr", transformer=_Builder(), g_regex_flags=re.IGNORECASE
)
