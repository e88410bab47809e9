"""`give`: items and other effects, for everyone or by skill."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal

from rules.characters.character import Character
from rules.creation import effects
from rules.creation.draft import Draft, Move
from rules.creation.steps.base import Step
from rules.games.fields import Key, Problem
from rules.games.mistakes import unknown
from rules.games.tables import Effects
from rules.history.events import Detail
from rules.library import Library
from rules.parsing.text import fold
from rules.prompts import Action, Prompt
from rules.reference.tables import describe_effects
from rules.sheet import Fact, Pages, Section, Topic
from rules.suggestions import suggest

if TYPE_CHECKING:
    from rules.games.game import Game

_MOST_SUGGESTED = 2


class Give(Step, Effects):
    kind: Literal["give"]
    by_skill: bool = False
    """Whether to give the `item` of each skill held."""
    suggest_from: Key | None = None
    """A text, such as a concept. Entries of the gear list that it calls for are given too."""

    def default_title(self, game: Game) -> str:
        return game.gear.name if game.gear and self.needs_gear else "You receive"

    @property
    def needs_gear(self) -> bool:
        return bool(self.items or self.by_skill or self.suggest_from)

    @property
    def screens(self) -> int:
        return 0

    def effects(self, game: Game) -> Sequence[Effects]:
        return [self]

    def sets(self, game: Game) -> Sequence[str]:
        return effects.first_set(game, self.set)

    def enter(self, draft: Draft, move: Move) -> bool:
        details, gear = [], draft.game.gear
        if gear and (self.by_skill or self.suggest_from):
            items = dict.fromkeys([*self._called_for(draft), *self._by_skill(draft)])
            details.append(Detail("list", gear.id, after=effects.give(draft, gear, items)))
        self.record(draft, move, details + effects.apply(self, draft, move)[1])
        return True

    def _by_skill(self, draft: Draft) -> list[str]:
        listed = (draft.game.skills.by_name.get(fold(name)) for name in draft.skills)
        return [skill.issued for skill in listed if skill and skill.item and self.by_skill]

    def _called_for(self, draft: Draft) -> list[str]:
        gear, text = draft.game.gear, draft.game.text_named(self.suggest_from or "")
        if gear is None or text is None:
            return []
        candidates = [entry.candidate for entry in gear.entries]
        found = suggest(draft.text(text.id), candidates, _MOST_SUGGESTED, fill=False)
        return [suggestion.name for suggestion in found]

    def prompt(self, draft: Draft, library: Library) -> Prompt:
        raise AssertionError("a give step asks nothing")

    def act(self, draft: Draft, action: Action, move: Move) -> bool:
        raise AssertionError("a give step asks nothing")

    def topics(self, example: Character, library: Library) -> Pages:
        return {} if self.quiet else {self.id: (self.title, partial(self._topic, example))}

    def _topic(self, example: Character) -> Topic:
        game = example.game
        skills = game.skills.by_name.values() if self.by_skill else ()
        items = [Fact(skill.name, skill.issued) for skill in skills if skill.item]
        everyone = describe_effects(self, game)
        text = f"Everyone gets: {everyone}." if everyone else "It depends on your skills."
        return Topic(self.title, text, [Section("By skill", items)])

    def problems(self, game: Game) -> Iterator[Problem]:
        if self.suggest_from and not game.text_named(self.suggest_from):
            yield Problem(("suggest_from",), unknown("text", self.suggest_from, game.texts))
