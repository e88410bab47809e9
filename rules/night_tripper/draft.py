"""A Night Tripper character in the making."""

from typing import Literal

from pydantic import BaseModel, Field

from rules.engine import Draft
from rules.events import Line
from rules.night_tripper.skills import WEAPON_SKILLS
from rules.night_tripper.tables import STARTING_LUCK, NightTripperRules, age_after

Step = Literal[
    "characteristics",
    "group",
    "free_skill",
    "career",
    "switch",
    "pick_skill",
    "weapon",
    "injury",
    "identity",
    "goal",
    "sign_off",
    "done",
]


class Term(BaseModel):
    """A term whose dice are down, but which still waits on a choice."""

    total: int
    lines: list[Line]
    # Kept so that a term which would kill can give nothing, under that house rule.
    skills_before: dict[str, int]
    career_rank_before: int


class Lifepath(Draft):
    step: Step = "characteristics"
    house_rules: NightTripperRules
    alive: bool = True
    max_luck: int = STARTING_LUCK
    strength: int = 0
    agility: int = 0

    group: str = ""
    # Copied from the library, so that a GM's later edits leave this career alone.
    group_entries: list[str] = Field(default_factory=list)
    groups_served: list[str] = Field(default_factory=list)
    switched: bool = False
    skills: dict[str, int] = Field(default_factory=dict)
    career_rank: int = 0
    terms: int = 0
    term: Term | None = None

    birth_month: int | None = None
    downfall: str | None = None
    personal_item: str | None = None
    career_title: str | None = None
    detail: str = ""
    gear: list[str] = Field(default_factory=list)
    credits: int | None = None
    goal: str = ""
    gm_note: str = ""

    @property
    def age(self) -> int:
        return age_after(self.terms)

    @property
    def ranks(self) -> int:
        return self.strength + self.agility

    @property
    def weapons_held(self) -> list[str]:
        return [skill for skill in WEAPON_SKILLS if skill in self.skills]

    @property
    def distinct_entries(self) -> list[str]:
        return list(dict.fromkeys(self.group_entries))
