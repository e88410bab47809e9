"""The d100 game's stats, its derived values, and Muster's starter lists."""

from pydantic import BaseModel, Field

import data
from rules.house_rules import HouseRules

LOWEST = 50
HIGHEST = 100
SKILLS_GRANTED = 4
TECHNIQUES_CHOSEN = 3


class D100Rules(HouseRules):
    low_stat_counts_as_50: bool = Field(
        default=False,
        title="A low stat roll counts as 50",
        description="Off, a stat roll under 50 is rolled again. On, stats come out lower.",
    )
    stat_points: int = Field(
        default=490,
        ge=350,
        le=700,
        title="Point-buy stat total",
        description="What the seven stats add up to, from 350 to 700.",
    )
    free_skill_points: int = Field(
        default=40,
        ge=0,
        le=200,
        title="Point-buy free skill points",
        description="Points to spend above 50 in each of four skills, from 0 to 200.",
    )

    @property
    def skill_points(self) -> int:
        return SKILLS_GRANTED * LOWEST + self.free_skill_points


class Stat(BaseModel):
    name: str
    controls: str


class Starter(BaseModel):
    name: str
    note: str
    tags: str


class StarterSkill(Starter):
    stat: str
    kit: str


class Tables(BaseModel):
    concepts: list[str]
    stats: dict[str, Stat] = Field(min_length=7, max_length=7)
    skills: list[StarterSkill] = Field(min_length=SKILLS_GRANTED)
    techniques: list[Starter] = Field(min_length=TECHNIQUES_CHOSEN)


TABLES = data.load("d100.toml", Tables)
STATS = list(TABLES.stats)
STAT_ALIASES = {stat.name: code for code, stat in TABLES.stats.items()}


def max_tech_points(willpower: int) -> int:
    """A tenth of WIL, rounded down, and at least 1."""
    return max(willpower // 10, 1)


def death_threshold(max_hp: int) -> int:
    """The highest HP that is at or under minus half the maximum."""
    return -max_hp // 2


def derived_values(stats: dict[str, int]) -> dict[str, int]:
    return {
        "HP": stats["CON"],
        "Dies at": death_threshold(stats["CON"]),
        "Dodge": stats["DEX"],
        "Tech points": max_tech_points(stats["WIL"]),
    }
