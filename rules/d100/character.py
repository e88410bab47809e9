"""A finished d100 character."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, computed_field, field_validator, model_validator
from pydantic import Field as Constraint

from rules import limits
from rules.character import Character, Gear, gear_field
from rules.d100 import tables
from rules.d100.draft import MethodId
from rules.d100.shelves import SKILLS, TECHNIQUES, skill_name
from rules.d100.tables import (
    HIGHEST,
    LOWEST,
    SKILLS_GRANTED,
    STAT_ALIASES,
    STATS,
    TECHNIQUES_CHOSEN,
    D100Rules,
)
from rules.dice import Dice
from rules.events import Event, Line
from rules.parsing.numbers import parse_change, within
from rules.parsing.text import (
    Label,
    Sentence,
    fold,
    listed,
    matching,
    require_distinct,
    resolve,
    spelled_as,
    split_gear,
)
from rules.prompts import Action, Field, Form, Option
from rules.refusal import Refusal
from rules.sheet import Fact, Section, Sheet, Tracker, prose, scores

Score = Annotated[int, Constraint(ge=LOWEST, le=HIGHEST)]
LOWEST_HP = -9999
_FLAVOUR = {entry.name: entry.note for entry in TECHNIQUES.built_in}


class Adventurer(Character):
    game: Literal["d100"] = "d100"
    house_rules: D100Rules = D100Rules()
    skills: dict[Label, Score] = Constraint(min_length=SKILLS_GRANTED, max_length=limits.SKILLS)
    method: Annotated[MethodId, BeforeValidator(lambda typed: fold(str(typed)[: limits.LABEL]))]
    concept: Sentence
    stats: dict[str, Score]
    techniques: list[Label] = Constraint(min_length=TECHNIQUES_CHOSEN, max_length=limits.TECHNIQUES)
    equipment: Gear
    hp: int = Constraint(default_factory=lambda f: f.get("stats", {}).get("CON", 0), ge=LOWEST_HP)
    tech_points: int = Constraint(
        default_factory=lambda f: tables.max_tech_points(f.get("stats", {}).get("WIL", 0)), ge=0
    )

    @computed_field  # type: ignore[prop-decorator]
    @property
    def max_hp(self) -> int:
        return self.stats["CON"]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def dodge(self) -> int:
        return self.stats["DEX"]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def max_tech_points(self) -> int:
        return tables.max_tech_points(self.stats["WIL"])

    @property
    def dies_at(self) -> int:
        return tables.death_threshold(self.max_hp)

    @field_validator("stats")
    @classmethod
    def _all_seven(cls, stats: dict[str, int]) -> dict[str, int]:
        by_code = {code.strip().upper(): value for code, value in stats.items()}
        if len(stats) != len(STATS) or by_code.keys() != set(STATS):
            raise Refusal(f"These must be exactly {listed(STATS)}.")
        return {code: by_code[code] for code in STATS}

    @field_validator("skills")
    @classmethod
    def _distinct_skills(cls, skills: dict[str, int]) -> dict[str, int]:
        require_distinct(map(skill_name, skills))
        return skills

    @field_validator("techniques")
    @classmethod
    def _distinct_techniques(cls, techniques: list[str]) -> list[str]:
        require_distinct(techniques)
        return techniques

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not self.concept:
            raise Refusal("concept: This can’t be blank.")
        if self.hp > self.max_hp:
            raise Refusal(f"hp: This can’t be above CON, which is {self.max_hp}.")
        if self.tech_points > self.max_tech_points:
            raise Refusal(f"tech_points: This WIL gives at most {self.max_tech_points}.")
        if self.alive != (self.hp > self.dies_at):
            raise Refusal(f"alive: This character is dead at {self.dies_at} HP, and has {self.hp}.")
        return self

    def sheet(self) -> Sheet:
        return Sheet(
            name=self.name,
            headline="Rolled character" if self.method == "roll" else "Point-buy character",
            description=self.concept,
            stats=scores(self.stats | {"Dodge": self.dodge}),
            trackers=self.trackers(),
            skills=scores(self.skills),
            sections=[
                Section("Techniques", [Fact(n, _FLAVOUR.get(n, "")) for n in self.techniques]),
                prose("Equipment", *self.equipment),
                prose("Notes", self.notes),
            ],
        )

    def beyond_creation(self) -> list[str]:
        found = []
        if len(self.skills) > SKILLS_GRANTED:
            found.append(f"{len(self.skills)} skills, where creation gives {SKILLS_GRANTED}")
        if len(self.techniques) > TECHNIQUES_CHOSEN:
            count = len(self.techniques)
            found.append(f"{count} techniques, where creation gives {TECHNIQUES_CHOSEN}")
        budgets = (
            ("Stats", self.stats, self.house_rules.stat_points),
            ("Skills", self.skills, self.house_rules.skill_points),
        )
        for label, bought, budget in budgets:
            if self.method == "point-buy" and (total := sum(bought.values())) != budget:
                found.append(f"{label} total {total}, where point-buy gives {budget}")
        return found

    # Checks

    def _targets(self) -> dict[str, int]:
        return self.skills | {"Dodge": self.dodge} | self.stats

    def checks(self) -> list[Option]:
        full_names = {code: name for name, code in STAT_ALIASES.items()}
        return [Option(n, f"{n} {t}", full_names.get(n, "")) for n, t in self._targets().items()]

    def check(self, name: str, modifier: int, conditions: Sequence[str], dice: Dice) -> Event:
        """1d100 at or under the score. There are no criticals."""
        score = self._targets()[name]
        target = score + modifier
        roll = dice.roll(1, HIGHEST)
        needed = f"Needed {target} or under" + (f" ({score} {modifier:+})" if modifier else "")
        lines = [Line("Roll", needed, roll)]
        if self.hp <= 0:
            lines.append(Line("Unconscious", f"At {self.hp} HP"))
        if roll.total <= target:
            return Event("check", f"{name}: success", lines, "good")
        return Event("check", f"{name}: failure", lines, "bad")

    # Trackers

    def trackers(self) -> list[Tracker]:
        note = f"dies at {self.dies_at}"
        if self.hp <= 0:
            note = f"unconscious, {note}" if self.alive else "dead"
        return [
            Tracker("HP", self.hp, self.max_hp, note, LOWEST_HP, ("Hit points", "Health")),
            Tracker("Tech points", self.tech_points, self.max_tech_points, aliases=("TP",)),
        ]

    def set_tracker(self, name: str, value: int) -> None:
        if name == "HP":
            self.hp = value
            self.alive = value > self.dies_at
        else:
            self.tech_points = value

    def bring_back(self, dice: Dice) -> list[Line]:
        """The dead wake with 1 HP."""
        was_dead, lines = not self.alive, super().bring_back(dice)
        if was_dead:
            lines.append(Line("HP", f"{self.hp} → 1"))
            self.hp = 1
        return lines

    def rest(self) -> Event:
        """A long rest refills tech points. The game gives no healing."""
        if self.tech_points == self.max_tech_points:
            raise Refusal("Tech points are already full, and a rest does not restore HP.")
        before = self.trackers()[1]
        self.tech_points = self.max_tech_points
        return self.tracked("A long rest", before)

    # Edits

    def own_forms(self) -> list[Form]:
        concept = Field("concept", "Concept", limits.SENTENCE, self.concept)
        equipment = gear_field("equipment", "Equipment", self.equipment)
        return [
            Form("details", "Name and concept", [self.name_field(), concept]),
            Form("gear", "Equipment and notes", [equipment, self.notes_field()]),
        ]

    def change_forms(self) -> list[Form]:
        value = Field("value", "New score", 10, hint="75, or +5")
        skill = Field("what", "Skill", limits.LABEL, hint="One that you have, or a new one")
        stat = Field("what", "Stat", limits.LABEL, hint=", ".join(STATS))
        learn = Field("learn", "Technique to learn", limits.LABEL, required=False)
        forget = Field("forget", "Technique to give up", limits.LABEL, required=False)
        return [
            Form("skill", "Skill", [skill, value._replace(hint="75, or +5. 0 removes it")]),
            Form("stat", "Stat", [stat, value]),
            Form("technique", "Technique", [learn, forget]),
        ]

    def edit(self, action: Action) -> None:
        fields = action.fields
        match action.verb:
            case "details":
                super().edit(action)
            case "gear":
                self.equipment = split_gear(fields["equipment"], self.equipment)
                self.notes = fields["notes"]
            case "skill":
                self._change_skill(fields["what"], fields["value"])
            case "stat":
                self._change_stat(
                    resolve(fields["what"], STATS, "stat", STAT_ALIASES), fields["value"]
                )
            case "technique":
                if fields["forget"]:
                    self.techniques.remove(resolve(fields["forget"], self.techniques, "technique"))
                if fields["learn"]:
                    self.techniques.append(spelled_as(fields["learn"], _FLAVOUR))
                if len(self.techniques) < TECHNIQUES_CHOSEN:
                    raise Refusal("A character keeps at least three techniques. Name one to learn.")

    def _change_skill(self, typed: str, typed_change: str) -> None:
        skill = spelled_as(typed, (entry.name for entry in SKILLS.built_in))
        is_listed = any(entry.name == skill for entry in SKILLS.built_in)
        if not is_listed and matching(typed, self.skills):
            skill = resolve(typed, list(self.skills), "skill")
        score = parse_change(typed_change).applied_to(self.skills.get(skill, 0))
        if score or skill not in self.skills:
            self.skills[skill] = within(score, skill, LOWEST, HIGHEST)
        elif len(self.skills) == SKILLS_GRANTED:
            raise Refusal("A character keeps at least four skills. Add another first.")
        else:
            del self.skills[skill]

    def _change_stat(self, stat: str, typed_change: str) -> None:
        """Wounds and spent tech points carry over, but a new maximum neither kills nor revives."""
        wounds, spent = self.max_hp - self.hp, self.max_tech_points - self.tech_points
        score = parse_change(typed_change).applied_to(self.stats[stat])
        self.stats[stat] = within(score, stat, LOWEST, HIGHEST)
        hp = self.max_hp - wounds
        self.hp = max(hp, self.dies_at + 1) if self.alive else min(self.hp, self.dies_at)
        self.tech_points = max(self.max_tech_points - spent, 0)
