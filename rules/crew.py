"""A crew's shared plans, and what its members add up to."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from pydantic import BaseModel
from pydantic import Field as Setting

from rules import limits
from rules.characters.character import Character
from rules.games.fields import Label, Model
from rules.parsing.numbers import parse_number, within
from rules.parsing.text import fold
from rules.prompts import Field, Form
from rules.refusal import Refusal

_MOST_MONEY = 999_999_999_999


class ShipRule(Model):
    """Something that a crew can own, and pay off by the month."""

    name: Label = "Ship"
    money: Label = "credits"
    percent: float = Setting(gt=0, le=100)
    """How much of the price is paid each month, rounded up."""
    months: int = Setting(ge=1, le=1000)

    def explained(self) -> str:
        return (
            f"A crew pays {self.percent:g}% of its {self.name.lower()}’s price each month, rounded "
            f"up, for {self.months} months."
        )


class Ship(BaseModel):
    name: str
    # As they were when it was bought, so that the debt stands whoever joins or leaves.
    terms: ShipRule
    price: int = 0
    payments_made: int = 0

    @property
    def monthly_payment(self) -> int:
        return ceil(self.price * Fraction(str(self.terms.percent)) / 100)

    @property
    def payments_left(self) -> int:
        return self.terms.months - self.payments_made

    @property
    def debt(self) -> int:
        return self.monthly_payment * self.payments_left


class Crew(BaseModel):
    name: str = ""
    goals: str = ""
    ship: Ship | None = None
    purse: int = 0
    # Counts every change to the purse, so that a button fits one moment only.
    purse_changes: int = 0

    def goals_form(self) -> Form:
        goals = Field("goals", "Group goals", limits.NOTES, self.goals, required=False, lines=True)
        return Form("goals", "Crew", [Field("name", "Name", limits.NAME, self.name), goals])

    def ship_form(self, terms: ShipRule) -> Form:
        ship = self.ship or Ship(name="", terms=terms)
        none = f"Leave all three blank for no {terms.name.lower()}"
        paid = str(ship.payments_made or "")
        fields = [
            Field("name", f"{terms.name[:35]}’s name", limits.NAME, ship.name, none),
            Field(
                "price",
                f"Price in {terms.money[:35]}",
                20,
                str(ship.price or ""),
                "Blank if nothing is owed",
            ),
            Field("paid", "Monthly payments made", 10, paid, f"0 to {terms.months}"),
        ]
        return Form("ship", f"{terms.name} and debt", [f._replace(required=False) for f in fields])

    def with_goals(self, typed: dict[str, str]) -> "Crew":
        return self.model_copy(update=typed)

    def with_ship(self, typed: dict[str, str], terms: ShipRule) -> "Crew":
        if not any(typed.values()):
            return self._owning(None)
        if not typed["name"]:
            raise Refusal("Give it a name, or clear all three boxes to have none.")
        ship = Ship(
            name=typed["name"],
            terms=terms,
            price=parse_number(typed["price"] or "0", "The price", 0, _MOST_MONEY),
            payments_made=parse_number(typed["paid"] or "0", "Payments made", 0, terms.months),
        )
        return self._owning(ship)

    def _owning(self, ship: Ship | None) -> "Crew":
        # A payment on the ship as it was can be neither made nor undone from here on.
        return self.model_copy(update={"ship": ship, "purse_changes": self.purse_changes + 1})

    def with_purse(self, gain: int, payments: int = 0) -> "Crew":
        """With money put in or taken out, and as many monthly payments made or taken back."""
        if self.purse + gain < 0:
            raise Refusal(f"The purse holds {self.purse:,}, so {-gain:,} can’t be taken.")
        ship = self.ship
        if ship and payments:
            ship = ship.model_copy(update={"payments_made": ship.payments_made + payments})
        purse = within(self.purse + gain, "The purse", 0, _MOST_MONEY)
        changes = self.purse_changes + 1
        return self.model_copy(update={"purse": purse, "ship": ship, "purse_changes": changes})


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
