"""A character in the making, and what one move in making it may use."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, Field

from rules import limits
from rules.characters.character import Character
from rules.dice import Dice
from rules.history.events import Detail, Event
from rules.library import Catalogue, Entry, Library
from rules.refusal import Refusal
from rules.suggestions import Precedent


class Work(BaseModel):
    """What someone has entered in one step. Going back past the step does not lose it."""

    typed: dict[str, str] = Field(default_factory=dict)
    names: list[str] = Field(default_factory=list)
    # Why each of the names was suggested.
    reasons: dict[str, str] = Field(default_factory=dict)
    # What was typed after each of them, such as a technique's cost.
    notes: dict[str, str] = Field(default_factory=dict)
    numbers: dict[str, int] = Field(default_factory=dict)
    # The numbers before a swap, or before a ready spread replaced one made by hand.
    earlier: dict[str, int] = Field(default_factory=dict)
    # The score that the plus and minus buttons move.
    adjusting: str = ""
    by_hand: bool = False


class Term(BaseModel):
    """A term whose dice are down, but which still waits on a choice."""

    total: int
    details: list[Detail]
    # The skill whose category is being chosen.
    skill: str = ""
    # Kept so that a term which would kill can give nothing, under that house rule.
    skills_before: dict[str, int]
    scores_before: dict[str, int]


Phase = Literal["group", "free_skill", "between", "switch", "promotion", "category", "loss"]


class Progress(BaseModel):
    """How far a career has got."""

    phase: Phase = "group"
    group: str = ""
    # By which the library knows that group, whatever a GM renames it to.
    group_key: str = ""
    # Copied from the library, so that a GM's later edits leave this career alone.
    entries: list[str] = Field(default_factory=list)
    groups_served: list[str] = Field(default_factory=list)
    switches: int = 0
    term: Term | None = None


class Draft(Character):
    """It holds everything needed to carry on, a month later."""

    # Empty once creation is over, in life or death.
    step: str = ""
    finished_steps: list[str] = Field(default_factory=list)
    work: dict[str, Work] = Field(default_factory=dict)
    # Added to scores that a later step sets.
    bonuses: dict[str, int] = Field(default_factory=dict)
    offered: list[str] = Field(default_factory=list)
    # The ids of the tables whose rows the player has yet to choose in this step, the next first.
    waiting_tables: list[str] = Field(default_factory=list)
    # What each `pick` step put in its list, to be taken out if it is picked again.
    picked: dict[str, list[str]] = Field(default_factory=dict)
    # How many each `pick` step asks for, which stands even if the scores behind it then change.
    counts: dict[str, int] = Field(default_factory=dict)
    career: Progress | None = None
    gm_note: str = ""
    # The latest correction of the name, which Back does not undo.
    renamed_to: str = ""
    has_rolled: bool = False

    @property
    def place(self) -> tuple[str, str]:
        """Changes whenever a move goes on, rather than adjusting what is on screen."""
        return self.step, self.career.phase if self.career else ""

    def work_on(self, step_id: str) -> Work:
        return self.work.setdefault(step_id, Work())


class Move(Dice):
    """What one move may use, and what it leaves behind. It is also the move's dice."""

    def __init__(self, dice: Dice, library: Library) -> None:
        self._dice = dice
        self.library = library
        self.rolled = False
        self.dice_left = limits.DICE_IN_A_MOVE
        self.events: list[Event] = []
        # What a GM made up and what they granted, for the server's library to remember.
        self.invented: list[tuple[Catalogue, Entry]] = []
        self.granted: list[tuple[Catalogue, Precedent]] = []

    def face(self, sides: int) -> int:
        self.rolled = True
        self.dice_left -= 1
        if self.dice_left < 0:
            raise Refusal(
                f"This game rolls over {limits.DICE_IN_A_MOVE:,} dice in one click. Its file needs "
                "fewer dice, or fewer steps that roll at once."
            )
        return self._dice.face(sides)


@dataclass(slots=True)
class Plan:
    """How a character is to be made without a player."""

    dice: Dice
    terms: int | None = None
    # Whether deaths are thrown away, in which case a hopeless plan is refused.
    must_survive: bool = True
    library: Library = field(default_factory=Library)
    # Answers to the forms, by the id of the text. The rest are made up.
    texts: dict[str, str] = field(default_factory=dict)
