"""What a character holds. Its game says what each part means."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import BaseModel, Field

from rules import limits
from rules.dice import Roll, name_key
from rules.games.lists import NAME
from rules.games.notation import Formula, Slot, Template
from rules.parsing.text import counted

if TYPE_CHECKING:
    from rules.games.game import Game
else:
    # A game holds the steps that make characters, so importing it would be circular.
    Game = Any

Fate = Literal["ready", "dead", "retired"]


class Attempts(BaseModel, frozen=True):
    """How the tries at a character before this one ended."""

    died: int = Field(default=0, ge=0, le=limits.NUMBER)
    discarded: int = Field(default=0, ge=0, le=limits.NUMBER)

    def __str__(self) -> str:
        if not (earlier := self.died + self.discarded):
            return "Attempt 1"
        return f"Attempt {earlier + 1} ({self.died} died, {self.discarded} discarded)"


class Counter(BaseModel, frozen=True):
    """A number that the table made up."""

    value: int = Field(ge=0, le=limits.NUMBER)
    maximum: int | None = Field(default=None, ge=1, le=limits.NUMBER)


class Description(BaseModel, frozen=True):
    """What a GM has said of a technique or the like. Any part may be missing."""

    tier: int | None = Field(default=None, ge=0, le=limits.COST)
    cost: int | None = Field(default=None, ge=0, le=limits.COST)
    text: str = ""

    def over(self, other: "Description") -> "Description":
        """With the other's parts where this has none."""
        return Description(
            tier=other.tier if self.tier is None else self.tier,
            cost=other.cost if self.cost is None else self.cost,
            text=self.text or other.text,
        )


class LastCheck(BaseModel):
    """The latest check, kept so that a die can be rerolled or a condition applied."""

    # Counts up with every check and reroll, so that a button fits one moment only.
    serial: int
    name: str
    score: int
    modifier: int = 0
    condition: str = ""
    severity: int = 0
    target: int | None = None
    faces: list[int]
    disaster: bool = False
    # The dice as they stand, after any rerolls.
    roll: Roll | None = None
    label: str = ""
    # The score that stood in for a skill which the character lacks.
    stand_in: str = ""
    by_gm: bool = False

    @property
    def adjusted(self) -> int:
        return self.score + self.modifier - self.severity


class Promised(BaseModel, frozen=True):
    """What earlier steps of creation left for later ones, which a character did not live to see."""

    bonuses: dict[str, int] = {}
    offered: list[str] = []


class Character(BaseModel):
    """Scores, trackers, texts and lists are held by their ids, and skills by their names."""

    game: Game = Field(default=None, exclude=True, repr=False)  # type: ignore[assignment]
    method: str
    house_rules: dict[str, bool | int] = Field(default_factory=dict)
    name: str = ""
    alive: bool = True
    retired: bool = False
    died_in_creation: bool = False
    promised: Promised | None = None
    scores: dict[str, int] = Field(default_factory=dict)
    skills: dict[str, int] = Field(default_factory=dict)
    trackers: dict[str, int] = Field(default_factory=dict)
    texts: dict[str, str] = Field(default_factory=dict)
    lists: dict[str, list[str]] = Field(default_factory=dict)
    conditions: dict[str, int] = Field(default_factory=dict)
    counters: dict[str, Counter] = Field(default_factory=dict)
    # By list, and then by name.
    descriptions: dict[str, dict[str, Description]] = Field(default_factory=dict)
    notes: str = ""
    earlier_attempts: Attempts = Attempts()
    last_check: LastCheck | None = None

    @classmethod
    def load(cls, game: Game, stored: str) -> Self:
        character = cls.model_validate_json(stored)
        character.game = game
        return character

    @classmethod
    def blank(
        cls, game: Game, house_rules: Mapping[str, int], method_id: str | None = None
    ) -> Self:
        """With nothing on its sheet, so it also stands for anyone under those house rules."""
        character = cls(method=game.method(method_id).id, house_rules=dict(house_rules))
        character.game = game
        return character

    def stored(self) -> str:
        return self.model_dump_json()

    def clone(self) -> Self:
        return self.load(self.game, self.stored())

    def without_notes(self) -> Self:
        return self.model_copy(update={"notes": ""}) if self.notes else self

    @property
    def fate(self) -> Fate:
        if not self.alive:
            return "dead"
        return "retired" if self.retired else "ready"

    @property
    def values(self) -> "Values":
        """Its numbers as they are now. Ask again after changing any."""
        return Values(self)

    def text(self, text_id: str) -> str:
        return self.name if text_id == NAME else self.texts.get(text_id, "")

    def set_text(self, text_id: str, text: str) -> None:
        if text_id == NAME:
            self.name = text
        elif text:
            self.texts[text_id] = text
        else:
            self.texts.pop(text_id, None)

    def text_in(self, slot: Slot) -> str | None:
        """What a slot stands for, or None if it stands for a number."""
        if name_key(slot.formula) == "method":
            return self.game.method(self.method).name
        text = self.game.text_named(slot.formula)
        return self.text(text.id) if text else self.game.name_in_slot(slot.formula)

    def fill(self, template: Template, number: Callable[[Formula], int] | None = None) -> str:
        """The template with this character's texts and numbers in its slots."""
        number_of = number or self.values.of

        def content(slot: Slot) -> str | int:
            text = self.text_in(slot)
            return number_of(slot.formula) if text is None else text

        return filled(template, content)


def filled(template: Template, content: Callable[[Slot], str | int]) -> str:
    words = []
    for part in template.parts:
        if isinstance(part, str):
            words.append(part)
        elif isinstance(value := content(part), int) and part.noun:
            one, _, several = part.noun.partition("/")
            words.append(counted(value, one, several or None))
        else:
            words.append(str(value))
    return "".join(words)


class Values(dict[str, int]):
    """A character's numbers by `name_key`, each worked out when a formula first asks for it."""

    def __init__(self, character: Character) -> None:
        self.character = character

    def __missing__(self, key: str) -> int:
        value = self[key] = self.character.game.quantities[key].value(self)
        return value

    def of(self, formula: Formula) -> int:
        return formula.expression.value(self)
