"""The numbers that a game declares. Each can be named in a formula."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from pydantic import Field, StrictBool

from rules import limits
from rules.games.fields import (
    Label,
    Model,
    Named,
    Note,
    Number,
    Range,
    ScoreName,
    Several,
    Shorthand,
)
from rules.games.notation import DiceFormula, Formula, Lookup, ModifierFormula, looked_up

if TYPE_CHECKING:
    from rules.characters.character import Values

ANY_SCORE = (-9999, 9999)


def clamped(value: int, bounds: tuple[int, int]) -> int:
    return max(bounds[0], min(value, bounds[1]))


class ScoreSettings(Model):
    range: Range = ANY_SCORE
    """The lowest and highest that it can ever be."""
    start: Number | None = None
    """Its value until a step changes it. By default 0, or as near as the range allows."""
    modifier: ModifierFormula | None = None
    """What it brings to a check, as a formula of `score`. Formulas call this `NAME mod`."""
    modifiers: Lookup = {}
    """The same, as a table from the score to its modifier."""
    unit: Label = ""
    """A word for its values when they are rolled, such as Rank."""
    show: bool = True
    """Whether the sheet lists it."""
    check: bool | None = None
    """Whether a check can be made with it. By default, if it is shown and, where any score has
    a modifier, has one."""


class Member(Shorthand):
    name: Label
    id: Label = ""
    """What formulas and exports call it. By default, its name."""
    long: Label = ""
    """A fuller name, which people may also type."""
    note: Note = ""
    """What it is for."""


class Arrangement(Model):
    name: Label
    best: Several[ScoreName] = Field(min_length=1)
    """The scores that get the best numbers."""


class Scores(Named, ScoreSettings):
    """One score or, with `names`, a set of them."""

    names: list[Member] = Field(default=[], max_length=limits.SCORES)
    """The scores of the set."""
    long: Label = ""
    """A fuller name for a single score."""
    note: Note = ""
    """What a single score is for."""
    priority: Several[ScoreName] = []
    """Which scores of the set get the best numbers in a suggested spread."""
    arrangements: list[Arrangement] = Field(default=[], max_length=20)
    """Ready ways to place rolls freely."""

    def members(self) -> Iterator[Score]:
        members: Sequence[Member | Scores] = self.names or [self]
        start = clamped(self.start or 0, self.range)
        has_modifier = bool(self.modifier or self.modifiers)
        for member in members:
            names = member.id or member.name, member.name, member.long, member.note
            yield Score(*names, self, self.id if self.names else "", start, has_modifier)


class Score(NamedTuple):
    id: str
    name: str
    long: str
    note: str
    settings: ScoreSettings
    set_id: str
    start: int
    has_modifier: bool

    def is_checked(self, game_uses_modifiers: bool) -> bool:
        by_default = self.settings.show and self.has_modifier == game_uses_modifiers
        return by_default if self.settings.check is None else self.settings.check

    @property
    def about(self) -> str:
        return ": ".join(filter(None, [self.long, self.note]))

    def formulas(self) -> list[Formula]:
        return []

    def value(self, values: Values) -> int:
        return values.character.scores.get(self.id, self.start)

    def modifier_at(self, score: int, values: Values) -> int:
        """What this score brings to a check, which is all of it unless the game says otherwise."""
        if not self.has_modifier:
            return score
        formula = self.settings.modifier or looked_up(self.settings.modifiers, score)
        return formula.expression.value(ChainMap({"score": score, "stat": 0}, values))


class Modifier(NamedTuple):
    id: str
    name: str
    score: Score

    def formulas(self) -> list[Formula]:
        settings = self.score.settings
        return [settings.modifier] if settings.modifier else list(settings.modifiers.values())

    def value(self, values: Values) -> int:
        return self.score.modifier_at(self.score.value(values), values)


class SkillRank(NamedTuple):
    id: str
    name: str
    base: int = 0

    def formulas(self) -> list[Formula]:
        return []

    def value(self, values: Values) -> int:
        return values.character.skills.get(self.name, self.base)


class Derived(Named, Shorthand):
    """A number that follows from others."""

    main_key: ClassVar[str] = "formula"

    formula: Formula
    lookup: Lookup = {}
    """A table from the formula's result to the value."""
    show: bool = True
    """Whether the sheet lists it."""
    check: bool = False
    """Whether a check can be made with it."""

    def formulas(self) -> list[Formula]:
        return [self.formula, *self.lookup.values()]

    def value(self, values: Values) -> int:
        value = values.of(self.formula)
        if self.lookup:
            value = values.of(looked_up(self.lookup, value))
        return clamped(value, (-limits.NUMBER, limits.NUMBER))


class TrackerRule(Named):
    """A number that goes up and down in play."""

    aliases: Several[Label] = Field(default=[], max_length=5)
    """Other names that people may type."""
    max: Formula | None = None
    """Its maximum, at which it starts. Without one it is a counter, which steps can add to."""
    start: Formula | None = None
    """Where it starts instead."""
    check: bool = False
    """Whether a check can be made with its current value."""
    follows_max: bool = True
    """Whether it moves with its maximum, so that what was lost stays lost."""
    dead_at: Formula | None = None
    """The character dies at or below this."""
    down_at: Formula | None = None
    """The character is out of action at or below this."""
    down: Label = "unconscious"
    """The word for being out of action."""
    retires: bool = False
    """Whether the character must retire when the maximum falls to 0."""
    refills: bool = False
    """Whether a rest fills it."""
    regains: DiceFormula | None = None
    """How much of it a rest gives back."""

    @property
    def lowest(self) -> int:
        return ANY_SCORE[0] if self.dead_at or self.down_at else 0

    def formulas(self) -> list[Formula]:
        return [*filter(None, [self.max, self.start])]

    def highest(self, values: Values) -> int:
        return clamped(values.of(self.max), (0, limits.NUMBER)) if self.max else limits.NUMBER

    def first_value(self, values: Values) -> int:
        start = values.of(formula) if (formula := self.start or self.max) else 0
        return clamped(start, (self.lowest, self.highest(values)))

    def value(self, values: Values) -> int:
        held = values.character.trackers.get(self.id)
        return self.first_value(values) if held is None else held


class HouseRule(Named):
    """A ruling that each server's GMs can change: yes or no, or a number with a range."""

    effect: Note = ""
    """What it does, for the GM."""
    default: StrictBool | Number = False
    range: Range | None = None
    """For a number, the lowest and highest that a GM may set."""

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def bounds(self) -> tuple[int, int]:
        return (0, 1) if self.is_switch else self.range or (0, ANY_SCORE[1])

    def shown(self, value: int) -> str:
        return ("on" if value else "off") if self.is_switch else str(value)

    def formulas(self) -> list[Formula]:
        return []

    def value(self, values: Values) -> int:
        return int(values.character.house_rules.get(self.id, self.default))


Quantity = Score | Modifier | SkillRank | Derived | TrackerRule | HouseRule
