"""The text in a game file that has a notation: formulas, templates and spans of results."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, NamedTuple, Self, TypeVar

from pydantic import Field

from rules import limits
from rules.dice import Expression, parse
from rules.games.fields import Written
from rules.parsing.text import checked, fold
from rules.refusal import Refusal

T = TypeVar("T")


class Formula(Written):
    """A number worked out from scores, with no dice."""

    limit = limits.FORMULA
    json_types: ClassVar[list[str]] = ["string", "integer"]
    may_roll: ClassVar[bool] = False
    # Names that mean something only where this kind of formula is used.
    local_names: ClassVar[frozenset[str]] = frozenset()

    @cached_property
    def expression(self) -> Expression:
        return parse(str(self))


class DiceFormula(Formula):
    may_roll = True


class ModifierFormula(Formula):
    local_names = frozenset({"score", "stat"})


class CheckFormula(DiceFormula):
    local_names = frozenset({"score"})


class CareFormula(Formula):
    local_names = frozenset({"worst", "total", "level"})


class Slot(NamedTuple):
    """`{age}`, `{2d6}`, or `{terms:term}` for a count with its noun."""

    formula: Formula
    noun: str


class Template(Written):
    """Text with slots for a character's texts and numbers."""

    limit = limits.NOTES
    formula: ClassVar[type[Formula]] = Formula

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(checked(text, cls.limit, required=False, lines=True))

    @cached_property
    def parts(self) -> list[str | Slot]:
        parts: list[str | Slot] = []
        for found in re.finditer(r"(\{\{|\}\})|\{([^{}:]+)(?::([^{}]+))?\}|[^{}]+|.", self):
            if found[2]:
                parts.append(Slot(self.formula(found[2].strip()), (found[3] or "").strip()))
            else:
                parts.append(found[0][0] if found[1] else found[0])
        return parts

    @property
    def slots(self) -> list[Slot]:
        return [part for part in self.parts if isinstance(part, Slot)]


class TitleTemplate(Template):
    limit = limits.TITLE


class RowTemplate(Template):
    limit = limits.SENTENCE
    formula = DiceFormula


class ItemTemplate(RowTemplate):
    limit = limits.GEAR_ITEM


_SPAN = re.compile(r"(-?\d{1,9}) ?(?:(?:-|to|\.\.) ?(-?\d{1,9})|(\+|or more)|(-|or less))?")


class Span(Written):
    """Results of a roll: `7`, `2-5`, `10+`, `6 or less`, or several with commas between."""

    json_types: ClassVar[list[str]] = ["string", "integer"]
    intervals: list[tuple[int, int]]

    @classmethod
    def read(cls, text: str) -> Self:
        span = super().read(text)
        span.intervals = [cls._interval(part.strip()) for part in fold(span).split(",")]
        return span

    @staticmethod
    def _interval(text: str) -> tuple[int, int]:
        if not (found := _SPAN.fullmatch(text)):
            raise Refusal(f"“{text}” is no range of results. Write 7, 2-5, 10+ or 6 or less.")
        # Percentile tables print 100 as 00, unless they count from it.
        last = found[2] or found[1]
        high = 100 if last == "00" else int(last)
        low = high if found[1] == last else int(found[1])
        if low > high == 0:
            raise Refusal(f"A die’s 0 is its highest face. Write {low}-{10 if low < 10 else 100}.")
        if low > high:
            raise Refusal(f"“{text}” runs backwards. Write {high}-{low}.")
        return -limits.NUMBER if found[4] else low, limits.NUMBER if found[3] else high

    def distance(self, result: int) -> int:
        """How far outside the span a result is, which is 0 for one inside it."""
        return min(max(low - result, result - high, 0) for low, high in self.intervals)


Lookup = Annotated[dict[Span, Formula], Field(max_length=limits.LOOKUP_ROWS)]


def looked_up(rows: Mapping[Span, T], result: int) -> T:
    """The row that covers a result or, past the table's end, the nearest."""
    return rows[min(rows, key=lambda span: span.distance(result))]
