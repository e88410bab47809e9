"""A finished Night Tripper character, living or dead."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field as Constraint
from pydantic import field_validator, model_validator

from rules import limits
from rules.character import LARGEST_TRACKED, Character, Gear, gear_field
from rules.dice import Dice
from rules.events import Event, Line
from rules.night_tripper.past import starting_credits
from rules.night_tripper.skills import ANY_WEAPON, BUILT_IN_SKILLS, skill_named
from rules.night_tripper.tables import (
    HIGHEST_CHARACTERISTIC,
    STARTING_LUCK,
    TABLES,
    NightTripperRules,
    age_after,
    d66_row,
    describe_month,
)
from rules.night_tripper.throws import Throw
from rules.parsing.numbers import parse_change, within
from rules.parsing.text import (
    Label,
    Sentence,
    checked,
    counted,
    fold,
    matching,
    require_distinct,
    resolve,
    spelled_as,
    split_gear,
)
from rules.prompts import Action, Button, Field, Form, Option
from rules.refusal import Refusal
from rules.sheet import Fact, Section, Sheet, Tracker, prose, scores

HIGHEST_RANK = 99
WORST_SEVERITY = 12
NEW_CONDITION = "Condition"
# What a GM can change besides skills: the field, and the highest it can be.
_RANKS = {
    "Strength": ("strength", HIGHEST_CHARACTERISTIC),
    "Agility": ("agility", HIGHEST_CHARACTERISTIC),
    "Career rank": ("career_rank", HIGHEST_RANK),
    "Maximum Luck": ("max_luck", STARTING_LUCK),
}


class Tripper(Character):
    not_exported: ClassVar[set[str]] = {"last_throw"}

    game: Literal["night-tripper"] = "night-tripper"
    house_rules: NightTripperRules = NightTripperRules()
    skills: dict[Label, Annotated[int, Constraint(ge=1, le=HIGHEST_RANK)]] = Constraint(
        max_length=limits.SKILLS
    )
    age: int
    terms: int = Constraint(ge=0, le=999)
    max_luck: int = Constraint(ge=0, le=STARTING_LUCK)
    luck: int = Constraint(default_factory=lambda fields: fields.get("max_luck", 0), ge=0)
    strength: int = Constraint(ge=0, le=HIGHEST_CHARACTERISTIC)
    agility: int = Constraint(ge=0, le=HIGHEST_CHARACTERISTIC)
    career_title: Label | None
    career_rank: int = Constraint(ge=0, le=HIGHEST_RANK)
    birth_month: int | None = Constraint(ge=1, le=12)
    downfall: str | None
    personal_item: str | None
    gear: Gear
    credits: int | None = Constraint(ge=0, le=LARGEST_TRACKED)
    detail: Sentence = ""
    goal: Sentence = ""
    conditions: dict[Label, Annotated[int, Constraint(ge=1, le=WORST_SEVERITY)]] = Constraint(
        default_factory=dict, max_length=limits.CONDITIONS
    )
    last_throw: Throw | None = None

    @field_validator("skills")
    @classmethod
    def _properly_named(cls, skills: dict[str, int]) -> dict[str, int]:
        names = [skill_named(skill) for skill in skills]
        if ANY_WEAPON in names:
            raise Refusal("A weapon skill needs its category, as in Weapon (Pistol).")
        require_distinct(names)
        return dict(zip(names, skills.values(), strict=True))

    @field_validator("conditions")
    @classmethod
    def _named_apart(cls, conditions: dict[str, int]) -> dict[str, int]:
        require_distinct(["Luck", "Credits", NEW_CONDITION, *conditions])
        return conditions

    @field_validator("downfall", "personal_item")
    @classmethod
    def _on_its_table(cls, entry: str | None, info: Any) -> str | None:
        table = TABLES.downfalls if info.field_name == "downfall" else TABLES.personal_items
        if entry is None or entry in table:
            return entry
        if (entry := spelled_as(entry[: limits.SENTENCE], table)) not in table:
            raise Refusal("This is not on the game’s table.")
        return entry

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.age != age_after(self.terms):
            raise Refusal(
                f"age: After {counted(self.terms, 'term')} it is {age_after(self.terms)}."
            )
        if self.luck > self.max_luck:
            raise Refusal(f"luck: This can’t be above max_luck, which is {self.max_luck}.")
        if self.fate == "ready" and not self.max_luck:
            raise Refusal("max_luck: At 0, a character is dead or retired.")
        for key in ("career_title", "birth_month", "downfall", "personal_item", "credits"):
            if self.alive and getattr(self, key) is None:
                raise Refusal(f"{key}: A living character needs one.")
        return self

    @property
    def personal_goal(self) -> str:
        return self.goal

    def sheet(self) -> Sheet:
        career = f"{self.career_title} {self.career_rank} · " if self.career_title else ""
        past = [Fact("Born", describe_month(self.birth_month))] if self.birth_month else []
        past += [Fact("Downfall", self.downfall)] if self.downfall else []
        past += [Fact("Personal item", self.personal_item)] if self.personal_item else []
        return Sheet(
            name=self.name,
            headline=f"{career}Age {self.age} · {counted(self.terms, 'term')}",
            description=self.detail,
            stats=scores(self._characteristics()),
            trackers=self.trackers(),
            skills=scores(dict(sorted(self.skills.items(), key=lambda skill: -skill[1]))),
            sections=[
                prose("Gear", *self.gear),
                Section("Past", past),
                prose("Goal", self.goal),
                prose("Notes", self.notes),
            ],
        )

    def _characteristics(self) -> dict[str, int]:
        return {"Strength": self.strength, "Agility": self.agility, "Career": self.career_rank}

    def beyond_creation(self) -> list[str]:
        found = []
        if (ranks := sum(self.skills.values())) > self.terms + 1:
            found.append(f"{ranks} skill ranks, where this career gives {self.terms + 1}")
        if self.career_rank > self.terms:
            found.append(f"Career rank {self.career_rank}, after {counted(self.terms, 'term')}")
        if (self.credits or 0) > (most := self.age // 10 * 6):
            found.append(f"{self.credits:,} credits, where the dice give at most {most}")
        return found

    # Throws

    def _throwable(self) -> dict[str, int]:
        untrained = [skill for skill in (*BUILT_IN_SKILLS, "Untrained") if skill not in self.skills]
        return self.skills | self._characteristics() | dict.fromkeys(untrained, 0)

    def checks(self) -> list[Option]:
        return [
            Option(name, f"{name} +{rank}", "For networking" if name == "Career" else "")
            for name, rank in self._throwable().items()
        ]

    def conditions_held(self) -> list[str]:
        return list(self.conditions)

    def check(self, name: str, modifier: int, conditions: Sequence[str], dice: Dice) -> Event:
        worst = max(conditions, key=self.conditions.__getitem__, default="")
        self.last_throw = Throw(
            serial=self.last_throw.serial + 1 if self.last_throw else 1,
            name=name,
            rank=self._throwable()[name],
            modifier=modifier,
            condition=worst,
            severity=self.conditions.get(worst, 0),
            dice=list(dice.roll(2, sides=6).faces),
        )
        return self.last_throw.event()

    def rerolls(self) -> list[Button]:
        throw = self.last_throw
        if throw is None or throw.disaster or not self.luck:
            return []
        return [
            Button("reroll", f"Reroll the {face} (1 Luck)", value=f"{throw.serial}.{die}")
            for die, face in enumerate(throw.dice)
        ]

    def reroll(self, value: str, dice: Dice) -> Event:
        throw = self.last_throw
        assert throw is not None
        die = int(value.rpartition(".")[2])
        roll = dice.roll(1, sides=6)
        self.luck -= 1
        lines = [Line(f"Rerolled the {throw.dice[die]}", f"{self.luck} Luck left", roll)]
        throw.dice[die] = roll.total
        throw.serial += 1
        if roll.total == 1:
            throw.disaster = True
            cost = f"The throw fails, and maximum Luck falls from {self.max_luck} to {self.luck}."
            self._set_max_luck(self.luck)
            lines.append(Line("A rerolled 1", cost + (" You must retire." if self.retired else "")))
        return throw.event(*lines)

    def _set_max_luck(self, max_luck: int) -> None:
        if self.alive and 0 in (self.max_luck, max_luck):
            self.retired = max_luck == 0
        self.max_luck = max_luck
        self.luck = min(self.luck, max_luck)

    # Trackers

    def trackers(self) -> list[Tracker]:
        trackers = [Tracker("Luck", self.luck, self.max_luck)]
        if self.credits is not None:
            trackers.append(Tracker("Credits", self.credits, aliases=("Money",)))
        for name, severity in self.conditions.items():
            trackers.append(Tracker(name, severity, note="condition"))
        return trackers

    def trackable(self) -> list[str]:
        return [*super().trackable(), NEW_CONDITION]

    def set_tracker(self, name: str, value: int) -> None:
        setattr(self, name.lower(), value)

    def track(self, what: str, typed_change: str) -> Event:
        name = resolve(
            what, self.trackable(), "tracker", {"Money": "Credits", "Conditions": NEW_CONDITION}
        )
        if name == NEW_CONDITION:
            named = re.fullmatch(r"(.*?)[\s:,]*([+=−–-]?\s*\d+)\s*", typed_change)
            if not named or not fold(named[1]):
                raise Refusal("Give the condition a name and a severity, as in: Wounded 2")
            name = spelled_as(checked(named[1], limits.LABEL), self.conditions)
            return self._track_condition(name, named[2])
        if name in self.conditions:
            return self._track_condition(name, typed_change)
        return super().track(name, typed_change)

    def _track_condition(self, name: str, typed_change: str) -> Event:
        before = self.conditions.get(name, 0)
        severity = max(parse_change(typed_change).applied_to(before), 0)
        within(severity, "Severity", 0, WORST_SEVERITY)
        if not severity and not before:
            raise Refusal(f"There is no “{name}” to ease. To add it, write: {name} 2")
        if not before and len(self.conditions) == limits.CONDITIONS:
            raise Refusal(f"The limit is {limits.CONDITIONS} conditions. Clear one with =0 first.")
        conditions = self._named_apart(self.conditions | {name: severity})
        self.conditions = {held: level for held, level in conditions.items() if level}
        title = f"{name} {severity}" if severity else f"{name} cleared"
        line = Line("Severity", f"{before} → {severity}")
        return Event("track", title, [line], "bad" if severity > before else "good")

    def bring_back(self, dice: Dice) -> list[Line]:
        """Someone who died in creation rolls what they never lived to, and Luck is at least 1."""
        lines = super().bring_back(dice)
        if not self.max_luck:
            self.max_luck = self.luck = 1
            lines.append(Line("Maximum Luck", "0 → 1"))
        if self.birth_month is None:
            roll = dice.d66()
            self.birth_month = d66_row(range(1, 13), roll.total)
            lines.append(Line("Born", describe_month(self.birth_month), roll))
        for key, table in (
            ("downfall", TABLES.downfalls),
            ("personal_item", TABLES.personal_items),
        ):
            if getattr(self, key) is None:
                roll = dice.d66()
                setattr(self, key, d66_row(table, roll.total))
                lines.append(Line(key.replace("_", " ").capitalize(), getattr(self, key), roll))
        if self.credits is None:
            roll = starting_credits(self.age, dice)
            self.credits = roll.total
            self.gear = self.gear or [i for skill, i in TABLES.gear.items() if skill in self.skills]
            lines.append(Line("Gear", ", ".join(self.gear) or "Only what you stand in"))
            lines.append(Line("Credits", roll=roll))
        if self.career_title is None:
            best_skill = max(self.skills, key=self.skills.__getitem__, default="")
            self.career_title = TABLES.suggestions.skill_titles.get(best_skill, "Survivor")
            lines.append(Line("Career", self.career_title))
        return lines

    def rest(self) -> Event:
        """Two safe weeks without spending any restore 1 Luck."""
        if self.luck == self.max_luck:
            raise Refusal("Luck is already at its maximum, so there is nothing to regain.")
        before = self.trackers()[0]
        self.luck += 1
        return self.tracked("Two safe weeks", before)

    # Edits

    def own_forms(self) -> list[Form]:
        details = [
            self.name_field(),
            Field(
                "career_title",
                "Career title",
                limits.LABEL,
                self.career_title or "",
                required=self.alive,
            ),
            Field("detail", "Visual detail", limits.SENTENCE, self.detail, required=False),
            Field("goal", "Personal goal", limits.SENTENCE, self.goal, required=False),
        ]
        return [
            Form("details", "Name and details", details),
            Form(
                "gear",
                "Gear and notes",
                [gear_field("gear", "Gear", self.gear), self.notes_field()],
            ),
        ]

    def change_forms(self) -> list[Form]:
        value = Field("value", "New rank", 10, hint="2, or +1. A skill at 0 is removed")
        skill = Field("what", "Skill", limits.LABEL, hint="One that you have, or a new one")
        rank = Field("what", "Which one?", limits.LABEL, hint=", ".join(_RANKS))
        return [
            Form("skill", "Skill", [skill, value]),
            Form("rank", "Characteristic, Career or Luck", [rank, value._replace(hint="2, or +1")]),
        ]

    def edit(self, action: Action) -> None:
        fields = action.fields
        match action.verb:
            case "details":
                super().edit(action)
                self.career_title = self.career_title or None
            case "gear":
                self.gear, self.notes = split_gear(fields["gear"], self.gear), fields["notes"]
            case "skill":
                self._change_skill(fields["what"], fields["value"])
            case "rank":
                name = resolve(fields["what"], list(_RANKS), "rank")
                key, highest = _RANKS[name]
                rank = parse_change(fields["value"]).applied_to(getattr(self, key))
                within(rank, name, 0, highest)
                if key == "max_luck":
                    self._set_max_luck(rank)
                else:
                    setattr(self, key, rank)

    def _change_skill(self, typed: str, typed_change: str) -> None:
        known = list(dict.fromkeys([*self.skills, *BUILT_IN_SKILLS]))
        skill = resolve(typed, known, "skill") if matching(typed, known) else skill_named(typed)
        rank = parse_change(typed_change).applied_to(self.skills.get(skill, 0))
        self.skills[skill] = within(rank, skill, 0, HIGHEST_RANK)
        if not rank:
            del self.skills[skill]
