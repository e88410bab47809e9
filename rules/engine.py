"""Character creation as a state machine. The wizard, NPCs and `muster generate` all run it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from rules.character import Character
from rules.dice import Dice
from rules.events import Event
from rules.house_rules import HouseRules
from rules.library import Entry, Library, Shelf
from rules.parsing.text import listed
from rules.prompts import Action, Prompt, admit
from rules.refusal import Refusal
from rules.sheet import Section


class Draft(BaseModel):
    """A character in the making. It holds everything needed to carry on, a month later."""

    step: str
    name: str = ""


D = TypeVar("D", bound=Draft)


class Turn(Dice):
    """What one action may use, and what it leaves behind. It is also the action's dice."""

    def __init__(self, dice: Dice, library: Library) -> None:
        self._dice = dice
        self.library = library
        self.rolled = False
        self.events: list[Event] = []
        # What a GM made up on a card, for the server's library to remember.
        self.invented: list[tuple[Shelf, Entry]] = []

    def face(self, sides: int) -> int:
        self.rolled = True
        return self._dice.face(sides)


class Method(NamedTuple):
    id: str
    title: str
    summary: str
    # Shown to the GM where methods are switched on and off.
    figures: str = ""


class Topic(NamedTuple):
    """A page of `/rules`."""

    title: str
    text: str
    sections: Sequence[Section] = ()


@dataclass(slots=True)
class Plan:
    """How a character is to be made without a player."""

    dice: Dice
    terms: int | None = None
    # Whether deaths are thrown away, in which case a game refuses a hopeless plan.
    must_survive: bool = True
    library: Library = field(default_factory=Library)


@dataclass(frozen=True, slots=True, eq=False)
class Game(Generic[D]):
    id: str
    title: str
    colour: int
    credit: str
    # The first is the default.
    methods: Sequence[Method]
    house_rules: type[HouseRules]
    draft: type[D]
    character: type[Character]
    # From a method's id and the house rules.
    begin: Callable[[str, Any], D]
    # None once creation is over, in life or death.
    prompt: Callable[[D, Library], Prompt | None]
    # Changes the draft in place. It only ever gets an action that the prompt offered.
    act: Callable[[D, Action, Turn], None]
    finish: Callable[[D], Character]
    # Makes an automatic player for one attempt.
    autopilot: Callable[[Plan], Callable[[D, Prompt], Action]]
    shelves: Sequence[Shelf] = ()
    topics: Callable[[Any, Library], Sequence[Topic]] = lambda house_rules, library: ()
    # Every skill worth having, for a crew to see its gaps.
    all_skills: Callable[[Library], Sequence[str]] = lambda library: ()

    def method(self, method_id: str | None) -> Method:
        for method in self.methods:
            if method_id in (None, method.id):
                return method
        known = listed([method.id for method in self.methods], "or")
        raise Refusal(f"{self.title} has no {method_id} method. Use {known}, or leave it out.")

    def apply(self, draft: D, prompt: Prompt, action: Action, turn: Turn) -> D:
        """The draft after answering its prompt. The one given is never changed."""
        action = admit(prompt.controls, action)
        after = self.draft.model_validate_json(draft.model_dump_json())
        self.act(after, action, turn)
        return after
