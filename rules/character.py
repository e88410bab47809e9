"""What every finished character has, and what it can do in play."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ValidationError
from pydantic import Field as Constraint

from rules import limits
from rules.dice import Dice
from rules.events import Event, Line
from rules.house_rules import HouseRules
from rules.parsing.numbers import parse_change, within
from rules.parsing.text import GearItem, Label, Name, Notes, counted, resolve
from rules.prompts import Action, Button, Field, Form, Option, admit
from rules.refusal import Refusal
from rules.sheet import Sheet, Tracker

Fate = Literal["ready", "dead", "retired"]
Gear = Annotated[list[GearItem], Constraint(max_length=limits.GEAR_ITEMS)]
LARGEST_TRACKED = 999_999_999


class Attempts(BaseModel, frozen=True):
    """How the tries at a character before this one ended."""

    died: int = Constraint(default=0, ge=0, le=LARGEST_TRACKED)
    discarded: int = Constraint(default=0, ge=0, le=LARGEST_TRACKED)

    def __str__(self) -> str:
        if not (earlier := self.died + self.discarded):
            return "Attempt 1"
        return f"Attempt {earlier + 1} ({self.died} died, {self.discarded} discarded)"


class Character(BaseModel):
    """The fields are also the export format, and the validators say what a legal character is.

    Methods that play change the character in place, and refuse before changing anything.
    """

    # Fields that are stored between clicks but mean nothing on another server.
    not_exported: ClassVar[set[str]] = set()

    format: Literal[1] = 1
    game: str
    name: Name
    alive: bool = True
    retired: bool = False
    skills: dict[Label, int]
    notes: Notes = ""
    house_rules: HouseRules = HouseRules()
    earlier_attempts: Attempts = Attempts()

    @property
    def fate(self) -> Fate:
        if not self.alive:
            return "dead"
        return "retired" if self.retired else "ready"

    @property
    def personal_goal(self) -> str:
        return ""

    def exported(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude=self.not_exported)

    def without_notes(self) -> Self:
        """What anyone may see."""
        return self.model_copy(update={"notes": ""}) if self.notes else self

    def bring_back(self, dice: Dice) -> list[Line]:
        """Return from death or retirement, with the least that the game needs to play on."""
        lines = [Line("", f"No longer {self.fate}")]
        self.alive, self.retired = True, False
        return lines

    @abstractmethod
    def sheet(self) -> Sheet: ...

    def beyond_creation(self) -> list[str]:
        """What is legal in play but could not have come from creation, for a GM to weigh."""
        return []

    # Checks

    def checks(self) -> Sequence[Option]:
        """What can be rolled against, likeliest first."""
        return ()

    def conditions_held(self) -> Sequence[str]:
        return ()

    def check(self, name: str, modifier: int, conditions: Sequence[str], dice: Dice) -> Event:
        raise NotImplementedError("a game that lists checks must roll them")

    def rerolls(self) -> Sequence[Button]:
        """Buttons that follow the latest check. Their values must differ from any earlier ones."""
        return ()

    def reroll(self, value: str, dice: Dice) -> Event:
        raise NotImplementedError("a game that offers rerolls must roll them")

    # Trackers

    def trackers(self) -> Sequence[Tracker]:
        return ()

    def trackable(self) -> list[str]:
        return [tracker.name for tracker in self.trackers()]

    def set_tracker(self, name: str, value: int) -> None:
        raise NotImplementedError("a game that lists trackers must set them")

    def track(self, what: str, typed_change: str) -> Event:
        aliases = [(alias, t.name) for t in self.trackers() for alias in t.aliases]
        name = resolve(what, self.trackable(), "tracker", dict(aliases))
        before = self._tracker(name)
        change = parse_change(typed_change)
        if not change.operator:
            amount = change.amount
            raise Refusal(
                f"Say which you mean: +{amount} to add, -{amount} to take, ={amount} to set."
            )
        value = change.applied_to(before.value)
        highest = LARGEST_TRACKED if before.maximum is None else before.maximum
        if change.operator == "+":
            value = min(value, highest)
        elif change.operator == "-" and value < before.minimum == 0:
            raise Refusal(f"{name} is at {before.value:,}, so {change.amount:,} can’t be taken.")
        self.set_tracker(name, within(value, name, before.minimum, highest))
        return self.tracked(f"{name} {change.operator}{change.amount:,}", before)

    def tracked(self, title: str, before: Tracker) -> Event:
        after = self._tracker(before.name)
        line = Line(before.name, f"{before.value:,} → {after.value:,}")
        if not self.alive:
            return Event("track", f"{title}: dead", [line], "fatal")
        return Event("track", title, [line], "bad" if after.value < before.value else "good")

    def _tracker(self, name: str) -> Tracker:
        return next(tracker for tracker in self.trackers() if tracker.name == name)

    def rest(self) -> Event:
        raise Refusal("This game has no rule for resting.")

    # Edits

    def own_forms(self) -> Sequence[Form]:
        """Edits that are the player's own business."""
        return [Form("details", "Name and notes", [self.name_field(), self.notes_field()])]

    def change_forms(self) -> Sequence[Form]:
        """Edits that need a GM."""
        return ()

    def edit(self, action: Action) -> None:
        """Apply a submitted form. By default, its fields are named after the character's."""
        for key, value in action.fields.items():
            setattr(self, key, value)

    def edited(self, action: Action) -> Self:
        """A legal copy with the form applied."""
        copy = self.model_copy(deep=True)
        copy.edit(admit([*self.own_forms(), *self.change_forms()], action))
        try:
            return self.model_validate(copy.model_dump())
        except ValidationError as error:
            raise Refusal.naming_fields(error) from None

    def name_field(self) -> Field:
        return Field("name", "Name", limits.NAME, self.name)

    def notes_field(self) -> Field:
        return Field("notes", "Notes", limits.NOTES, self.notes, required=False, lines=True)


def gear_field(key: str, label: str, items: Sequence[str]) -> Field:
    hint = f"One item a line, up to {counted(limits.GEAR_ITEMS, 'item')}"
    return Field(key, label, limits.FORM_TEXT, "\n".join(items), hint, required=False, lines=True)
