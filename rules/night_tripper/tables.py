"""Night Tripper's tables, and how dice are read on them."""

from collections.abc import Sequence
from enum import Enum
from typing import Annotated, NamedTuple, TypeVar

from pydantic import BaseModel, Field

import data
from rules.house_rules import HouseRules

T = TypeVar("T")

STARTING_LUCK = 10
STARTING_AGE = 18
YEARS_PER_TERM = 5
HIGHEST_CHARACTERISTIC = 3
GROUP_SIZE = 5


class NightTripperRules(HouseRules):
    nine_is_rank_1: bool = Field(
        default=False,
        title="A 9 gives rank 1",
        description="The Strength and Agility table skips 9. Off, a 9 gives rank 2.",
    )
    survive_creation: bool = Field(
        default=False,
        title="Nobody dies in creation",
        description="A term that would kill gives nothing and ends the career instead.",
    )
    gm_signs_off: bool = Field(
        default=False,
        title="A GM signs off",
        description="A finished character waits for a GM’s approval.",
    )


class Month(NamedTuple):
    sign: str
    trait: str


class Suggestions(BaseModel):
    details: list[str]
    goals: list[str]
    epitaphs: dict[str, str]
    skill_titles: dict[str, str]
    pair_titles: dict[str, str]


class Tables(BaseModel):
    weapons: list[str] = Field(min_length=6, max_length=6)
    months: list[Month] = Field(min_length=12, max_length=12)
    downfalls: list[str] = Field(min_length=12, max_length=12)
    personal_items: list[str] = Field(min_length=36, max_length=36)
    groups: dict[str, Annotated[list[str], Field(min_length=GROUP_SIZE, max_length=GROUP_SIZE)]]
    gear: dict[str, str]
    suggestions: Suggestions


TABLES = data.load("night_tripper.toml", Tables)
D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


class TermResult(Enum):
    DEATH = "Death"
    INJURY = "Injury or old age"
    CLOSE_CALL = "A close call"
    UNSCATHED = "Unscathed"


def characteristic_rank(total: int, house_rules: NightTripperRules) -> int:
    if total <= 5:
        return 0
    if total <= (9 if house_rules.nine_is_rank_1 else 8):
        return 1
    return 2 if total <= 11 else 3


def term_result(total: int) -> TermResult:
    if total <= 3:
        return TermResult.DEATH
    if total <= 6:
        return TermResult.INJURY
    return TermResult.CLOSE_CALL if total <= 9 else TermResult.UNSCATHED


def d66_row(table: Sequence[T], total: int) -> T:
    """The rows of a d66 table share its 36 results equally."""
    return table[D66.index(total) * len(table) // len(D66)]


def age_after(terms: int) -> int:
    return STARTING_AGE + YEARS_PER_TERM * terms


def describe_month(number: int) -> str:
    sign, trait = TABLES.months[number - 1]
    return f"Month {number}, the {sign} ({trait.lower()})"
