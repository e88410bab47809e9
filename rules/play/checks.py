"""The kinds of check: what each rolls, and how the dice are judged."""

from abc import abstractmethod
from typing import Annotated, Literal

from pydantic import Field

from rules import limits
from rules.characters.character import LastCheck
from rules.games.fields import Key, Label, Model, Number
from rules.games.notation import CheckFormula, Span, looked_up


class Reroll(Model):
    """After a check, a point of a tracker rerolls one die, as often as the player can pay."""

    tracker: Key
    disaster: int | None = None
    """A rerolled face that fails the check, and lowers the tracker's maximum to what is left."""


class Check(Model):
    dice: CheckFormula
    """What is rolled. If it uses `score`, as a pool of dice does, nothing is added to it."""
    name: Label = "Roll"
    """What the game calls the roll."""
    critical: Span | None = None
    """Dice that succeed whatever the numbers."""
    fumble: Span | None = None
    """Dice that fail whatever the numbers."""
    reroll: Reroll | None = None

    @property
    def is_pool(self) -> bool:
        return "score" in self.dice.expression.names

    @property
    def skill_hint(self) -> str:
        return "" if self.is_pool else f"In play, you add a skill’s rank to {self.dice}."

    def shown(self, score: int) -> str:
        return str(score) if self.is_pool else f"{score:+}"

    def total(self, attempt: LastCheck, rolled: int) -> int:
        return rolled if self.is_pool else rolled + attempt.adjusted

    @abstractmethod
    def judge(self, attempt: LastCheck, rolled: int) -> tuple[str, dict[str, int]]:
        """The outcome, and the numbers behind it."""

    @abstractmethod
    def explained(self) -> str: ...


class RollUnder(Check):
    """At or under the score succeeds."""

    kind: Literal["roll-under"]

    @property
    def skill_hint(self) -> str:
        return f"In play, you roll {self.dice} at or under a skill."

    def shown(self, score: int) -> str:
        return str(score)

    def judge(self, attempt: LastCheck, rolled: int) -> tuple[str, dict[str, int]]:
        return "success" if rolled <= attempt.adjusted else "failure", {"under": attempt.adjusted}

    def explained(self) -> str:
        return f"Roll {self.dice} at or under the score. A modifier moves the target."


class RollOver(Check):
    """The dice plus the score must reach a number."""

    kind: Literal["roll-over"]
    target: Number | None = None
    """The number to reach, unless the player gives another. Without one, the table judges."""
    margin: Label = ""
    """What the game calls the size of a success, which is 1 for just reaching the target."""

    def judge(self, attempt: LastCheck, rolled: int) -> tuple[str, dict[str, int]]:
        total = self.total(attempt, rolled)
        target = self.target if attempt.target is None else attempt.target
        if target is None:
            return "", {"total": total}
        numbers = {"total": total, "target": target}
        if total < target:
            return "failure", numbers
        return "success", numbers | ({"margin": total - target + 1} if self.margin else {})

    def explained(self) -> str:
        usual = "" if self.target is None else f", which is {self.target} unless the GM says"
        return (
            f"Roll {self.dice}{'' if self.is_pool else ' plus the score'}, and reach the "
            f"target{usual}."
        )


class Graded(Check):
    """The dice plus the score are read on a table."""

    kind: Literal["graded"]
    outcomes: dict[Span, Label] = Field(min_length=1, max_length=limits.LOOKUP_ROWS)
    """From the total to its name."""

    def judge(self, attempt: LastCheck, rolled: int) -> tuple[str, dict[str, int]]:
        total = self.total(attempt, rolled)
        return looked_up(self.outcomes, total), {"total": total}

    def explained(self) -> str:
        return (
            f"Roll {self.dice}{'' if self.is_pool else ' plus the score'}, and read the total here."
        )


AnyCheck = Annotated[RollUnder | RollOver | Graded, Field(discriminator="kind")]
