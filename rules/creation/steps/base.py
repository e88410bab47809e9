"""What every kind of step has, and what it may override."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, Self

from rules.characters.character import Character
from rules.creation.ceiling import Ceiling
from rules.creation.draft import Draft, Move, Plan
from rules.games.fields import Conditional, Label, Problem, Several, as_key
from rules.games.notation import Formula, Template, TitleTemplate
from rules.games.numbers import Scores
from rules.games.tables import Effects
from rules.history.events import Detail, Event
from rules.library import Catalogue, Library
from rules.prompts import Action, Button, Choice, Prompt
from rules.sheet import Pages

if TYPE_CHECKING:
    from rules.games.game import Game


class Step(Conditional):
    id: Label = ""
    """How `send_back` and `about` refer to it. By default, its title."""
    title: Label = ""
    """The heading of its screen."""
    text: Template = Template("")
    """What the screen says."""
    button: Label = ""
    """The label of the button that goes on."""
    done: TitleTemplate = TitleTemplate("")
    """The heading of its result. By default, the title."""
    quiet: bool = False
    """Whether its result goes only in the history, unless it rolled dice."""
    methods: Several[Label] = []
    """The methods that it belongs to. By default, all."""

    # Fitting into a game

    def completed(self, game: Game, taken: Collection[str]) -> Self:
        """With a title and an id, having declared anything that it uses and the file left out."""
        title = self.title or self.default_title(game)[:40]
        ids = (f"{title} {n}" if n > 1 else title for n in count(1))
        step_id = self.id or next(step_id for step_id in ids if step_id not in taken)
        return self.model_copy(update={"title": title, "id": step_id})

    @abstractmethod
    def default_title(self, game: Game) -> str: ...

    def implied_scores(self, game: Game) -> dict[str, Scores]:
        return {}

    @property
    def needs_gear(self) -> bool:
        return False

    def belongs_to(self, method_id: str) -> bool:
        return not self.methods or as_key(method_id) in map(as_key, self.methods)

    @property
    def screens(self) -> int:
        """How many of the numbers in “Step 2 of 5” are its own."""
        return 1

    @property
    def for_gm(self) -> bool:
        return False

    def gives_name(self, game: Game) -> bool:
        return False

    def sets(self, game: Game) -> Sequence[str]:
        """The ids of the scores that get their first value here."""
        return ()

    def scores_skills(self, game: Game) -> bool:
        """Whether the skills picked earlier get their numbers here."""
        return False

    def effects(self, game: Game) -> Sequence[Effects]:
        """Those that it may apply, apart from any in tables that these lead to."""
        return ()

    def formulas(self) -> Sequence[Formula]:
        """Those that it works out, apart from any in its effects."""
        return ()

    def changes(self, game: Game) -> Sequence[str]:
        """The ids of the scores that it changes other than by its effects."""
        return ()

    def scores_at_risk(self) -> Sequence[str]:
        """The names of scores that must have their values before it begins."""
        return ()

    @property
    def rolls_first(self) -> bool:
        """Whether it has two results: its dice, and what was then kept."""
        return False

    def repeats(self, game: Game) -> bool:
        """Whether it is asked again after a GM sends a character back."""
        return False

    def has_asked(self, draft: Draft) -> bool:
        """Whether there was anything in it for the player to change."""
        return True

    def sends_back_to(self, draft: Draft) -> Step | None:
        return None

    def catalogue(self, game: Game) -> Catalogue | None:
        return None

    # Playing it

    def enter(self, draft: Draft, move: Move) -> bool:
        """Get ready to ask. Returns True if there is nothing to ask, and the step is over."""
        return False

    @abstractmethod
    def prompt(self, draft: Draft, library: Library) -> Prompt: ...

    @abstractmethod
    def act(self, draft: Draft, action: Action, move: Move) -> bool:
        """Make a move that the prompt offered. Returns True if the step is over."""

    def preview(self, draft: Draft, skills_unscored: bool) -> tuple[Draft, bool]:
        """The draft as it would be if what is on screen were kept."""
        return draft, skills_unscored

    def automatic(self, draft: Draft, asked: Prompt, plan: Plan) -> Action:
        """The move of a pre-made character: any of a choice, or else the way forward."""
        for control in asked.controls:
            if isinstance(control, Choice):
                return Action(control.verb, (plan.dice.pick(control.options).value,))
            if isinstance(control, Button) and control.tone in ("forward", "approve"):
                return Action(control.verb, (control.value,) if control.value else ())
        raise AssertionError(f"nothing leads on from {asked.title}")

    def says(self, draft: Draft, default: str) -> str:
        return draft.fill(self.text) if self.text else default

    def record(self, draft: Draft, move: Move, details: list[Detail], outcome: str = "") -> None:
        in_title = {str(slot.formula): (slot, draft.text_in(slot)) for slot in self.done.slots}
        numbers = {
            k: draft.values.of(s.formula) for k, (s, text) in in_title.items() if text is None
        }
        details += [Detail("slot", key, after=text) for key, (_, text) in in_title.items() if text]
        move.events.append(Event("step", self.id, details, outcome, numbers))

    def heading(self, game: Game, outcome: str) -> str:
        """The title of its result, unless the file gives one."""
        return self.title

    # Explaining and checking it

    def topics(self, example: Character, library: Library) -> Pages:
        """Its pages of `/rules` by id, under the house rules of the example."""
        return {}

    def most_given(self, ceiling: Ceiling) -> Counter[str]:
        """The most that it can add to each number and list."""
        return ceiling.of_any(self.effects(ceiling.character.game))

    def beyond_creation(self, ceiling: Ceiling) -> Iterator[str]:
        """What it could not have given, other than too much of one thing."""
        return iter(())

    def problems(self, game: Game) -> Iterator[Problem]:
        """Its mistakes, with paths that start inside the step. Every name in it is known."""
        return iter(())
