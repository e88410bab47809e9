"""Numbers as people type them."""

import re
from typing import NamedTuple

from rules.parsing.text import fold
from rules.refusal import Refusal

# Thousands may be grouped by any common mark, as long as every group has three digits.
_NUMBER = r"\d{1,12}|\d{1,3}(?:[,.' _]\d{3}){1,3}"
_CHANGE = re.compile(rf"([+=-]?) ?(-?) ?({_NUMBER})")


class Change(NamedTuple):
    """`+2`, `-3`, `=10`, or a bare `10`, whose operator is empty."""

    operator: str
    amount: int

    @property
    def is_relative(self) -> bool:
        return self.operator in ("+", "-")

    def applied_to(self, value: int) -> int:
        if self.operator == "+":
            return value + self.amount
        return value - self.amount if self.operator == "-" else self.amount


def parse_change(text: str) -> Change:
    found = _CHANGE.fullmatch(fold(text))
    if not found or (found[2] and found[1] != "="):
        raise Refusal(f"“{text[:20]}” is not a whole number. Try +2, -3 or =10.")
    return Change(found[1], int(found[2] + re.sub(r"\D", "", found[3])))


def parse_number(text: str, label: str, lowest: int, highest: int) -> int:
    if not re.fullmatch(_NUMBER, fold(text)):
        raise Refusal(f"{label} must be a whole number from {lowest:,} to {highest:,}.")
    return within(parse_change(text).amount, label, lowest, highest)


def within(value: int, label: str, lowest: int, highest: int) -> int:
    if not lowest <= value <= highest:
        raise Refusal(f"{label} must be from {lowest:,} to {highest:,}, not {value:,}.")
    return value
