"""What `roll` and `buy` share: the scores that they fill, and a spread of numbers over them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pydantic import Field as Setting

from rules import limits
from rules.characters.character import Character
from rules.creation.budget import Spread
from rules.creation.ceiling import RANKS
from rules.creation.draft import Draft, Move
from rules.creation.effects import add_number, set_number
from rules.creation.steps.base import Step
from rules.dice import Roll, name_key
from rules.games.fields import Key, Problem, Several, in_a_sentence
from rules.games.lists import SKILLS
from rules.games.mistakes import unknown
from rules.games.numbers import Quantity, Score, SkillRank, TrackerRule
from rules.history.events import Detail
from rules.parsing.numbers import read_scores
from rules.parsing.text import fold, listed
from rules.prompts import Action, Field, Form, Option

if TYPE_CHECKING:
    from rules.games.game import Game


class Scoring(Step):
    into: Several[Key] = Setting(min_length=1, max_length=limits.SCORES)
    """A set of scores, some scores or counters, or `skills` for the skills held."""
    add: bool = False
    """Whether the numbers are added to what is there, rather than replacing it."""

    def fills_skills(self, game: Game) -> bool:
        return game.names_rule(self.into[0]) is game.skills

    def scores_skills(self, game: Game) -> bool:
        return not self.add and self.fills_skills(game)

    def declared(self, game: Game) -> list[Quantity]:
        """The scores and counters that it fills."""
        found: list[Quantity] = []
        for name in self.into:
            if scores := game.set_named(name):
                found += [score for score in game.scores.values() if score.set_id == scores.id]
            elif isinstance(one := game.quantities.get(name_key(name)), Score | TrackerRule):
                found.append(one)
        return found

    def targets(self, character: Character) -> dict[str, Quantity]:
        if self.fills_skills(character.game):
            return {name: SkillRank(name, name) for name in character.skills}
        return {target.id: target for target in self.declared(character.game)}

    def sets(self, game: Game) -> Sequence[str]:
        return [] if self.add else [t.id for t in self.declared(game) if isinstance(t, Score)]

    def changes(self, game: Game) -> Sequence[str]:
        return [target.id for target in self.declared(game)]

    def label(self, game: Game) -> str:
        """“Stats”, or “Strength and Agility”."""
        if self.fills_skills(game):
            return game.skills.name
        if len(self.into) == 1 and (scores := game.set_named(self.into[0])):
            return scores.name
        # A game's names are not indexed until its steps are complete.
        known: list[Quantity] = [*game.scores.values(), *game.trackers.values()]
        names = {name_key(thing.id): thing.name for thing in known}
        label = listed([names.get(name_key(name), name) for name in self.into])
        return label if len(label) <= 30 else "Scores"

    def noun(self, game: Game) -> str:
        is_set = self.fills_skills(game) or game.set_named(self.into[0])
        return in_a_sentence(self.label(game)) if is_set and len(self.into) == 1 else "scores"

    def range_of(self, target: Quantity, game: Game) -> tuple[int, int]:
        if isinstance(target, TrackerRule):
            return target.lowest, limits.NUMBER
        return target.settings.range if isinstance(target, Score) else game.skills.range

    def by_importance(self, draft: Draft) -> list[str]:
        """The scores behind the skills held come first, and then the file's priority."""
        game, ids = draft.game, list(self.targets(draft))
        listed_skills = (game.skills.by_name.get(fold(name)) for name in draft.skills)
        uses = Counter(game.score(s.stat).id for s in listed_skills if s and s.stat)
        priority = [
            game.score(n).id for scores in game.score_sets.values() for n in scores.priority
        ]
        ordered = dict.fromkeys([*(key for key in priority if key in ids), *ids])
        return sorted(ordered, key=lambda key: -uses[key])

    def carry_over(self, draft: Draft) -> bool:
        """After Back, keep the spread: a skill that replaced another takes over its number."""
        work, keys = draft.work_on(self.id), list(self.targets(draft))
        if len(work.numbers) != len(keys):
            return False
        gone = iter([key for key in work.numbers if key not in keys])
        was = {key: key if key in work.numbers else next(gone) for key in keys}
        work.numbers = {key: work.numbers[old] for key, old in was.items()}
        work.earlier = work.earlier and {key: work.earlier[old] for key, old in was.items()}
        return True

    def put(self, draft: Draft, target: Quantity, value: int, roll: Roll | None = None) -> Detail:
        return (add_number if self.add else set_number)(draft, target, value, roll)

    def keep(self, draft: Draft, move: Move) -> bool:
        targets, spread = self.targets(draft), draft.work[self.id].numbers
        kept = (self.put(draft, targets[key], value) for key, value in spread.items())
        numbers = {d.subject: d.after for d in kept if isinstance(d.after, int)}
        kind = "skills" if self.fills_skills(draft.game) else "numbers"
        self.record(draft, move, [Detail(kind, after=numbers)], "kept")
        return True

    def preview(self, draft: Draft, skills_unscored: bool) -> tuple[Draft, bool]:
        work = draft.work.get(self.id)
        if work is None or not work.numbers:
            return draft, skills_unscored
        parts = ("scores", "skills", "trackers", "bonuses")
        shown = draft.model_copy(update={part: dict(getattr(draft, part)) for part in parts})
        for key, target in self.targets(draft).items():
            self.put(shown, target, work.numbers[key])
        return shown, skills_unscored and not self.fills_skills(draft.game)

    def options(self, draft: Draft) -> list[Option]:
        spread = draft.work[self.id].numbers
        return [
            Option(key, f"{t.name} {spread[key]}", t.about if isinstance(t, Score) else "")
            for key, t in self.targets(draft).items()
        ]

    def typing_form(self, draft: Draft) -> Form:
        current = ", ".join(option.label for option in self.options(draft))
        hint = "All of them in order, or by name"
        field = Field("numbers", "Your numbers", limits.FORM_TEXT, current, hint)
        return Form("type_numbers", "Type numbers", [field])

    def typed(self, draft: Draft, action: Action) -> Spread:
        targets = self.targets(draft).values()
        ids = {target.name: target.id for target in targets}
        aliases = {t.long: t.name for t in targets if isinstance(t, Score) and t.long}
        now = [draft.work[self.id].numbers[key] for key in ids.values()]
        typed = read_scores(action.fields["numbers"], list(ids), aliases, now)
        return {ids[name]: value for name, value in typed.items()}

    def each_at_most(self, character: Character, highest: int) -> Counter[str]:
        game, most = character.game, Counter[str]()
        for key, target in self.targets(character).items():
            lowest = 0 if self.add else self.range_of(target, game)[0]
            most[RANKS if self.fills_skills(game) else key] += max(highest, lowest)
        return most

    def problems(self, game: Game) -> Iterator[Problem]:
        if self.fills_skills(game) and len(self.into) == 1:
            return
        sets = [scores.name for scores in game.score_sets.values() if scores.names]
        for place, name in enumerate(self.into):
            target = game.quantities.get(name_key(name))
            if game.set_named(name) or isinstance(target, Score):
                continue
            if target is None:
                known = [*sets, *(score.name for score in game.scores.values()), SKILLS]
                yield Problem(("into", place), unknown("score", name, known))
            elif not isinstance(target, TrackerRule) or target.max:
                yield Problem(("into", place), cannot_be_set(target))
        ids = [target.id for target in self.declared(game)]
        if len(set(ids)) < len(ids):
            yield Problem(("into",), "One score is named twice here. Remove one.")


def cannot_be_set(target: Quantity) -> str:
    if isinstance(target, TrackerRule):
        return (
            f"{target.name} has a max, so a step can’t change it. Have the step change a score, "
            "and use that score in the tracker’s max or start."
        )
    if isinstance(target, SkillRank):
        return (
            f"{target.name} is a skill. Give or pick the skills in an earlier step, and use "
            'into = "skills".'
        )
    return f"{target.name} is not a score, so a step can’t change it. Name a score instead."
