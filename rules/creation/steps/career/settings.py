"""What a game file says about its career."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from pydantic import Field

from rules import limits
from rules.characters.character import Character
from rules.creation.steps.base import Step
from rules.dice import name_key
from rules.games.fields import Key, Label, Model, Note, NumberName, ScoreName, Several, SwitchName
from rules.games.notation import DiceFormula, Formula
from rules.games.numbers import Score
from rules.games.tables import Effects, Rolled, row_for

if TYPE_CHECKING:
    from rules.creation.steps.career.odds import Risk
    from rules.games.game import Game

# The id of the score that counts the terms survived.
TERMS = "terms"
MOST_TERMS = 999


class Outcome(Rolled, Effects):
    """A row of the term table. Its effects apply to whoever survives the term."""

    name: Label
    dies: bool = False
    """Whether it kills outright, with no skill roll."""
    lose: DiceFormula | None = None
    """How much of the `life` score it costs."""
    lose_note: Note = ""
    """A few words beside that roll."""
    or_rank: bool = False
    """Whether the player may give up 1 of one of the `ranks` instead."""


class Group(Model):
    name: Label
    id: Label = ""
    """Another way for `titles` to refer to it."""
    skills: Several[Label] = Field(min_length=1, max_length=12)
    """One for each face of the skill die. Every group needs as many. “+1 EDU” raises a score."""
    epitaph: Note = ""
    """For someone who dies in it."""


class PairTitle(Model):
    groups: list[Label] = Field(min_length=2, max_length=4)
    title: Label


class CareerSettings(Step):
    dice: DiceFormula = DiceFormula("2d6")
    """The term roll."""
    outcomes: list[Outcome] = Field(min_length=1, max_length=20)
    groups: list[Group] = Field(min_length=1, max_length=limits.LOOKUP_ROWS)
    """Where a career can be spent."""
    life: ScoreName | None = None
    """The score that outcomes wear down. At 0, the character dies."""
    ranks: Several[ScoreName] = Field(default=[], max_length=8)
    """Scores that can be given up instead."""
    promotion: ScoreName | None = None
    """A score raised by one more face of the skill die, which also lets the player choose."""
    age: NumberName | None = None
    """A derived number that uses `terms`, shown with each term."""
    free_skill: bool = True
    """Whether the first group gives one of its skills at the start."""
    switches: int = Field(default=0, ge=0, le=3)
    """How many times the player may change group."""
    fewest_terms: int = Field(default=0, ge=0, le=20)
    most_terms: int = Field(default=MOST_TERMS, ge=1, le=MOST_TERMS)
    usual_terms: int = Field(default=4, ge=0, le=20)
    """After this many, the blue button ends the career."""
    spared_by: SwitchName | None = None
    """A house rule under which a deadly term gives nothing and ends the career instead."""
    term_name: Label = "term"
    group_name: Label = "skill group"
    group_example: Note = ""
    """Shown to a GM who adds a group in `/gm library`."""
    epitaph: Note = "The work caught up with you"
    """For a death in a group that has none of its own."""
    worn_out: Note = ""
    """For a death when `life` reaches 0."""
    title_into: Key | None = None
    """A text to fill with a suggested title, from `titles` or the best skill's `title`."""
    titles: list[PairTitle] = Field(default=[], max_length=limits.LOOKUP_ROWS)
    """Titles for careers spent in more than one group."""

    def formulas(self) -> Sequence[Formula]:
        return [self.dice, *(outcome.lose for outcome in self.outcomes if outcome.lose)]

    @cached_property
    def known_risks(self) -> list[Risk]:
        """Filled by `odds.risks`, which every screen between terms needs."""
        return []

    def outcome_of(self, total: int) -> Outcome:
        return row_for(self.outcomes, self.dice.expression, total)

    def life_score(self, game: Game) -> Score | None:
        return game.score(self.life) if self.life else None

    def life_left(self, character: Character) -> int:
        life = self.life_score(character.game)
        return life.value(character.values) if life else 1

    def life_name(self, game: Game) -> str:
        life = self.life_score(game)
        return game.short_name(life) if life else ""

    def gain_in(self, entry: str, game: Game) -> tuple[Score, int] | None:
        """What an entry such as “+1 EDU” or “EDU +1” raises, and by how much."""
        found = re.search(r"^\+ ?\d\b|\+ ?\d$", entry)
        score = found and game.quantities.get(name_key(entry.replace(found[0], "", 1)))
        # The odds count on the scores at risk never rising.
        fixed = {TERMS, *(game.score(name).id for name in [*self.ranks, self.life] if name)}
        if found and isinstance(score, Score) and score.id not in fixed:
            return score, int(found[0][-1])
        return None

    def spare_ranks(self, character: Character) -> dict[str, int]:
        """How much each score that has any to give can still give up, by its id."""
        values, scores = character.values, map(character.game.score, self.ranks)
        spare = {s.id: s.value(values) - max(s.settings.range[0], 0) for s in scores}
        return {key: count for key, count in spare.items() if count > 0}

    def is_spared(self, character: Character) -> bool:
        return bool(self.spared_by and character.game.is_on(self.spared_by, character.house_rules))

    def age_of(self, character: Character) -> int | None:
        return character.game.quantity(self.age).value(character.values) if self.age else None
