"""A crew's shared plans, and what its members add up to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from rules.character import Character
from rules.text import fold

MONTHS_OF_DEBT = 100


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
    name: str
    goals: str = ""
    ship: Ship | None = None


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
