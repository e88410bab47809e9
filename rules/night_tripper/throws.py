"""A throw in play: 2d6 plus a rank, against 8."""

from pydantic import BaseModel

from rules.dice import Roll
from rules.events import Event, Line

TARGET = 8


class Throw(BaseModel):
    # Counts up with every throw and reroll, so that a button fits one moment only.
    serial: int
    name: str
    rank: int
    modifier: int
    condition: str
    severity: int
    dice: list[int]
    disaster: bool = False

    @property
    def total(self) -> int:
        return sum(self.dice) + self.rank + self.modifier - self.severity

    def event(self, *earlier: Line) -> Event:
        parts = [f"{self.name} +{self.rank}"]
        if self.modifier:
            parts.append(f"modifier {self.modifier:+}")
        if self.condition:
            parts.append(f"{self.condition} -{self.severity}")
        lines = [
            *earlier,
            Line("Throw", ", ".join(parts), Roll("2d6", tuple(self.dice), sum(self.dice))),
            Line("Total", f"{self.total}, needing {TARGET}"),
        ]
        if self.disaster:
            return Event("throw", f"{self.name}: disaster", lines, "fatal")
        if self.total < TARGET:
            return Event("throw", f"{self.name}: failure", lines, "bad")
        return Event("throw", f"{self.name}: success, Impact {self.total - 7}", lines, "good")
