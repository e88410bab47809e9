"""A crew's shared plans, and what its members add up to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from rules import limits
from rules.character import Character
from rules.parsing.numbers import parse_number
from rules.parsing.text import fold
from rules.prompts import Field, Form
from rules.refusal import Refusal

MONTHS_OF_DEBT = 100
_DEAREST_SHIP = 999_999_999_999


class Ship(BaseModel):
    name: str
    price: int = 0
    payments_made: int = 0

    @property
    def monthly_payment(self) -> int:
        """1.5% of the price, rounded up."""
        return -(-self.price * 15 // 1000)

    @property
    def payments_left(self) -> int:
        return MONTHS_OF_DEBT - self.payments_made

    @property
    def debt(self) -> int:
        return self.monthly_payment * self.payments_left


class Crew(BaseModel):
    name: str = ""
    goals: str = ""
    ship: Ship | None = None

    def goals_form(self) -> Form:
        goals = Field("goals", "Group goals", limits.NOTES, self.goals, required=False, lines=True)
        return Form("goals", "Crew", [Field("name", "Name", limits.NAME, self.name), goals])

    def ship_form(self) -> Form:
        ship = self.ship or Ship(name="")
        fields = [
            Field(
                "name", "Ship’s name", limits.NAME, ship.name, "Leave all three blank for no ship"
            ),
            Field(
                "price", "Price in credits", 20, str(ship.price or ""), "Blank if nothing is owed"
            ),
            Field("paid", "Monthly payments made", 10, str(ship.payments_made or ""), "0 to 100"),
        ]
        return Form("ship", "Ship and debt", [field._replace(required=False) for field in fields])

    def edited(self, verb: str, typed: dict[str, str]) -> "Crew":
        if verb == "goals":
            return self.model_copy(update=typed)
        if not any(typed.values()):
            return self.model_copy(update={"ship": None})
        if not typed["name"]:
            raise Refusal("Give the ship a name, or clear all three boxes to have no ship.")
        ship = Ship(
            name=typed["name"],
            price=parse_number(typed["price"] or "0", "The price", 0, _DEAREST_SHIP),
            payments_made=parse_number(typed["paid"] or "0", "Payments made", 0, MONTHS_OF_DEBT),
        )
        return self.model_copy(update={"ship": ship})


class Best(NamedTuple):
    skill: str
    score: int
    holders: list[str]


def best_in_each_skill(members: Iterable[Character]) -> list[Best]:
    best: dict[str, Best] = {}
    for member in members:
        for skill, score in member.skills.items():
            leader = best.get(fold(skill))
            if leader is None or score > leader.score:
                best[fold(skill)] = Best(skill, score, [member.name])
            elif score == leader.score:
                leader.holders.append(member.name)
    return [best[key] for key in sorted(best)]


def skills_nobody_has(members: Iterable[Character], all_skills: Sequence[str]) -> list[str]:
    held = {fold(skill) for member in members for skill in member.skills}
    return [skill for skill in all_skills if fold(skill) not in held]
