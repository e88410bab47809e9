"""A d100 character in the making."""

from typing import Literal

from pydantic import Field

from rules.d100.tables import D100Rules
from rules.engine import Draft

MethodId = Literal["roll", "point-buy"]
Step = Literal[
    "concept",
    "grant_skills",
    "roll_skills",
    "roll_stats",
    "assign_stats",
    "buy_stats",
    "buy_skills",
    "techniques",
    "approval",
    "done",
]
ORDER: dict[MethodId, list[Step]] = {
    "roll": [
        "concept",
        "grant_skills",
        "roll_skills",
        "roll_stats",
        "assign_stats",
        "techniques",
        "approval",
        "done",
    ],
    "point-buy": [
        "concept",
        "grant_skills",
        "buy_stats",
        "buy_skills",
        "techniques",
        "approval",
        "done",
    ],
}


class Build(Draft):
    step: Step = "concept"
    method: MethodId
    house_rules: D100Rules
    concept: str = ""
    # Suggested until the GM grants them, and without scores until those are rolled or bought.
    skill_names: list[str] = Field(default_factory=list)
    skills: dict[str, int] = Field(default_factory=dict)
    stats: dict[str, int] = Field(default_factory=dict)
    # The score that the plus and minus buttons move.
    adjusting: str = ""
    techniques: list[str] = Field(default_factory=list)
    proposed_techniques: list[str] = Field(default_factory=list)
    equipment: list[str] = Field(default_factory=list)
    gm_note: str = ""

    @property
    def scores(self) -> dict[str, int]:
        """The scores that this step assigns or buys."""
        return self.skills if self.step == "buy_skills" else self.stats

    @property
    def budget(self) -> int:
        rules = self.house_rules
        return rules.skill_points if self.step == "buy_skills" else rules.stat_points

    @property
    def points_left(self) -> int:
        return self.budget - sum(self.scores.values())
