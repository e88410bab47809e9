"""Tables, and what their rows do to a character."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, Literal, TypeVar

from pydantic import Field

from rules import limits
from rules.dice import Expression, name_key, parse
from rules.games.fields import (
    Conditional,
    Key,
    Label,
    ListName,
    Model,
    Named,
    NumberName,
    Sentence,
    Several,
    Shorthand,
    TableName,
)
from rules.games.notation import DiceFormula, ItemTemplate, RowTemplate, Span


class Effects(Model):
    # Factories, as pydantic deep-copies a plain default for every row.
    add: dict[NumberName, DiceFormula] = Field(default_factory=dict)
    """How much to add to scores, counters or listed skills."""
    set: dict[NumberName, DiceFormula] = Field(default_factory=dict)
    """New values for them."""
    skills: Several[Label] = Field(default_factory=list)
    """Skills to learn, or to raise by 1."""
    items: Several[ItemTemplate] = Field(default_factory=list)
    """Gear to receive."""
    lists: dict[ListName, Several[Label]] = Field(default_factory=dict)
    """Names to add to other lists."""
    offers: Several[Label] = Field(default_factory=list)
    """Names for a later `pick` step with `only_offered` to choose among."""
    then: Several[TableName] = Field(default_factory=list)
    """Tables to roll on next."""

    @property
    def size(self) -> int:
        lists = (self.add, self.set, self.skills, self.items, self.offers, self.then)
        return sum(map(len, (*lists, *self.lists.values())))


class Row(Conditional, Effects, Shorthand):
    main_key: ClassVar[str] = "text"

    text: RowTemplate = RowTemplate("")
    roll: Span | None = None
    """The results that give this row. If no row says, they share the results equally."""
    note: Sentence = ""
    """Shown beside it to someone choosing."""


class TableSettings(Model):
    dice: DiceFormula | None = None
    """What to roll. By default, one die with a side for each row."""
    into: Key | None = None
    """The text or list that a row's text goes to."""
    choose: Literal["roll", "pick", "either"] = "roll"
    """Whether the row is rolled, picked by the player, or whichever they like."""


class Table(Named, TableSettings):
    rows: list[Row] = Field(min_length=1, max_length=limits.ROWS)

    def is_called(self, name: str) -> bool:
        return name_key(name) in (name_key(self.id), name_key(self.name))

    @cached_property
    def always_sets(self) -> set[str]:
        """The `name_key` of each number that every row sets."""
        return set.intersection(*({name_key(name) for name in row.set} for row in self.rows))

    def dice_for(self, rows: Sequence[Row]) -> Expression:
        if self.dice:
            return self.dice.expression
        spans = [row.roll for row in rows if row.roll]
        ends = (min(end, limits.ROWS) for span in spans for _, end in span.intervals)
        return parse(f"1d{max(max(ends, default=len(rows)), 1)}")


def results_of(dice: Expression) -> Sequence[int] | None:
    """Every total of dice that name no score, from the lowest, if there are few enough."""
    if dice.names:
        return None
    if chances := dice.distribution({}):
        return list(chances)
    lowest, highest = dice.bounds({})
    return range(lowest, highest + 1) if highest - lowest <= limits.ROWS * 10 else None


class Rolled(Model):
    """A row that must say which results give it."""

    roll: Span


R = TypeVar("R", bound=Row | Rolled)


def row_for(rows: Sequence[R], dice: Expression, result: int) -> R:
    """The row that covers a result or, past the table's end, the nearest."""
    if rows[0].roll:
        return min(rows, key=lambda row: row.roll.distance(result) if row.roll else limits.NUMBER)
    results = results_of(dice) or range(1, len(rows) + 1)
    place = min(bisect_left(results, result), len(results) - 1)
    return rows[place * len(rows) // len(results)]
