"""A roll as a player types it: perhaps a repeat, then a formula, then perhaps a label."""

import re
from collections.abc import Container, Iterator
from itertools import islice
from typing import NamedTuple

from rules.dice import limits
from rules.dice.expression import Expression, parse, plain_signs
from rules.dice.names import name_key
from rules.parsing.text import checked, tidy
from rules.refusal import Refusal

_REPEAT = re.compile(r"(\d{1,12}) ?[x×✕✖ｘ]\ufe0f? ?(?=.*d ?[\d%f(])", re.I)
# Wherever these stand, they were meant to count.
_NOTATION = re.compile(
    r"(?<![^\W\d])d(?:\d|%|f\b)|\d ?d ?\d|[+*] ?[\w(]|(?<!\w)[-/x] ?\d|(?<!\S)-\w|[<>=] ?\d"
    r"|(?<![^\W\d])(?:k[hl]|d[hl])\d*\b|(?<![^\W\d])(?:k|ro?|cs)\d",
    re.I,
)
# These would be, straight after the dice, if only in another bot's notation.
_NOTATION_FIRST = re.compile(
    r"[-+*/^!<>=%)]|[.,]\d|\(?\d+(?![^\W_])|\d+[x×]|[a-z]{1,2}\d"
    r"|(?:[xdkr]|ro|keep|drop|reroll|explode|plus|minus|times)\b",
    re.I,
)
_ADVANTAGE = re.compile(r"\b(?:dis|(?:dis)?adv(?:antage)?)\b", re.I)
_KEEPS = re.compile(r"\d ?(?:k|d[hl])|min|max", re.I)
_LABEL_INSIDE = re.compile(r"(\d*d\d+) ([^\W\d]{3,}(?: [^\W\d]+)*) ?([-+] ?\d+)", re.I)
_BREAK = re.compile(r" ?[#:;] ?|,? ")
# A name on a sheet has fewer words than this, so the formula ends at one of the first breaks.
_BREAKS_TRIED = 8


class TypedRoll(NamedTuple):
    formula: Expression
    label: str
    times: int = 1


class UnknownName(Refusal):
    """The formula is sound, but for a name that stands for no number."""

    def __init__(self, name: str) -> None:
        super().__init__(f"“{name}” is not dice, nor a number on the sheet.")


def read_roll(typed: str, known: Container[str]) -> TypedRoll:
    """`known` holds the `name_key` of each name that stands for a number."""
    text, times = tidy(typed), 1
    if repeat := _REPEAT.match(text):
        text, times = text[repeat.end() :], int(repeat[1])
        if not 1 <= times <= limits.REPEATS:
            raise Refusal(f"A roll repeats 1 to {limits.REPEATS} times. To multiply, write *.")
    formula, label, _ = read_labelled(text, known)
    if _ADVANTAGE.search(label) and not _KEEPS.search(formula.text):
        raise Refusal("For advantage write 2d20kh1, and for disadvantage 2d20kl1.")
    return TypedRoll(formula, label, times)


def read_labelled(typed: str, known: Container[str]) -> TypedRoll:
    """The longest formula that the text starts with. What is left may not look like notation."""
    text = checked(typed, limits.LENGTH + limits.LABEL, required=False)
    refusals = []
    for written, label in reversed(list(islice(_splits(text), _BREAKS_TRIED))):
        try:
            formula = parse(written)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if unknown := sorted(name for name in formula.names if name not in known):
            refusals.append(UnknownName(unknown[0][: limits.LABEL]))
        else:
            return TypedRoll(formula, checked(label, limits.LABEL, required=False))
    if (found := _LABEL_INSIDE.fullmatch(text)) and name_key(found[2]) not in known:
        raise Refusal(f"A label goes last, as in: {found[1]} {found[3]} {found[2]}"[:200])
    raise next((r for r in reversed(refusals) if isinstance(r, UnknownName)), refusals[-1])


def _splits(text: str) -> Iterator[tuple[str, str]]:
    for found in _BREAK.finditer(text):
        written, label = text[: found.start()], text[found.end() :]
        plain = plain_signs(written)
        is_unfinished = plain.endswith(tuple("+-*/,")) or plain.count("(") > plain.count(")")
        if written and not is_unfinished and not looks_like_notation(label):
            yield written, label
    yield text, ""


def looks_like_notation(label: str) -> bool:
    plain = plain_signs(label)
    return bool(_NOTATION_FIRST.match(plain) or _NOTATION.search(plain))
