"""The `career` step: its moves, its automatic player and its mistakes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Literal, Self

from rules.characters.character import Character
from rules.creation.ceiling import Ceiling
from rules.creation.draft import Draft, Move, Plan, Progress
from rules.creation.effects import changed_by
from rules.creation.steps.career import groups, odds, topics
from rules.creation.steps.career.prompts import Screens
from rules.creation.steps.career.settings import MOST_TERMS, TERMS, CareerSettings
from rules.creation.steps.career.terms import Service
from rules.games import coverage, ranges
from rules.games.fields import Problem
from rules.games.mistakes import unknown
from rules.games.numbers import Scores
from rules.games.tables import Effects
from rules.history.events import Event
from rules.library import Catalogue, Library
from rules.parsing.text import fold
from rules.prompts import Action, Prompt
from rules.refusal import Refusal
from rules.sheet import Pages

if TYPE_CHECKING:
    from rules.games.game import Game

# On the built-in table about one career in 1,300 lasts this long, and the odds then fall fast.
MOST_TERMS_TO_SURVIVE = 20


class Career(CareerSettings):
    kind: Literal["career"]

    def completed(self, game: Game, taken: Collection[str]) -> Self:
        if self.title_into:
            game.declare_text(self.title_into)
        return super().completed(game, taken)

    def default_title(self, game: Game) -> str:
        return "Career"

    def implied_scores(self, game: Game) -> dict[str, Scores]:
        return {TERMS: Scores(range=(0, MOST_TERMS), show=False).under(TERMS)}

    @property
    def needs_gear(self) -> bool:
        return any(outcome.items for outcome in self.outcomes)

    @property
    def screens(self) -> int:
        return 2

    def effects(self, game: Game) -> Sequence[Effects]:
        return self.outcomes

    def scores_at_risk(self) -> Sequence[str]:
        return [*self.ranks, *filter(None, [self.life])]

    def changes(self, game: Game) -> Sequence[str]:
        return [TERMS, *([game.score(self.promotion).id] if self.promotion else [])]

    def catalogue(self, game: Game) -> Catalogue:
        return groups.catalogue(self, game)

    def describe(self, draft: Draft) -> str:
        """“Spacer, aged 23”."""
        text, age = draft.game.text_named(self.title_into or ""), self.age_of(draft)
        title = (text and draft.text(text.id)) or (draft.career and draft.career.group) or "You"
        return title if age is None else f"{title}, aged {age}"

    def enter(self, draft: Draft, move: Move) -> bool:
        draft.career = Progress()
        if len(offered := Screens(self, draft, move.library).other_groups()) == 1:
            self._join(offered[0].name, draft, move)
        return self._go_on(draft, move, is_over=False)

    def prompt(self, draft: Draft, library: Library) -> Prompt:
        return Screens(self, draft, library).current()

    def act(self, draft: Draft, action: Action, move: Move) -> bool:
        service, is_over = Service(self, draft, move), False
        match action.verb:
            case "group":
                self._join(action.value, draft, move)
            case "free_skill":
                self._take_free_skill(action.value, draft, move)
            case "switch" | "stay":
                service.progress.phase = "switch" if action.verb == "switch" else "between"
            case "serve":
                is_over = service.serve_term()
            case "promotion":
                is_over = service.gain_entry(action.value)
            case "category":
                is_over = service.gain_skill(action.value)
            case "lose_rank":
                is_over = service.lose_rank(action.value)
            case "lose_life":
                is_over = service.lose_life()
            case "end":
                is_over = True
        return self._go_on(draft, move, is_over=is_over)

    def _go_on(self, draft: Draft, move: Move, *, is_over: bool) -> bool:
        # A term that can neither be refused nor survived is no choice to put on a button.
        if not is_over and self._must_serve_to_the_death(draft):
            is_over = Service(self, draft, move).serve_term()
        text = draft.game.text_named(self.title_into or "")
        if is_over and draft.alive and text and not draft.text(text.id):
            draft.set_text(text.id, groups.suggested_title(self, draft))
        return is_over

    def _must_serve_to_the_death(self, draft: Draft) -> bool:
        assert draft.career is not None
        must = draft.career.phase == "between" and draft.scores[TERMS] < self.fewest_terms
        return must and odds.death_next_term(self, draft) == 1

    def _join(self, name: str, draft: Draft, move: Move) -> None:
        screens = Screens(self, draft, move.library)
        progress = screens.progress
        group = next(group for group in screens.other_groups() if group.name == name)
        is_switch = progress.phase == "switch"
        progress.group, progress.group_key = name, group.key
        progress.entries = groups.skills_of(group)
        progress.switches += is_switch
        progress.phase = "free_skill" if self.free_skill and not is_switch else "between"
        move.events.append(Event("switch" if is_switch else "group", name))
        if progress.phase == "free_skill" and len(set(progress.entries)) == 1:
            self._take_free_skill(progress.entries[0], draft, move)

    def _take_free_skill(self, entry: str, draft: Draft, move: Move) -> None:
        assert draft.career is not None
        move.events.append(Event("free_skill", details=[Service(self, draft, move).learn(entry)]))
        draft.career.phase = "between"

    def terms_for(self, plan: Plan) -> int:
        """How many terms a pre-made character tries for."""
        if plan.terms is None:
            return plan.dice.face(6)
        if plan.must_survive and not self.fewest_terms <= plan.terms <= self.most_terms:
            raise Refusal(f"A career lasts from {self.fewest_terms} to {self.most_terms} terms.")
        can_kill = any(outcome.dies or outcome.lose for outcome in self.outcomes)
        if plan.must_survive and can_kill and plan.terms > MOST_TERMS_TO_SURVIVE:
            raise Refusal(
                f"Almost nobody survives {plan.terms} terms. The limit is {MOST_TERMS_TO_SURVIVE}."
            )
        return plan.terms

    def automatic(self, draft: Draft, asked: Prompt, plan: Plan) -> Action:
        assert draft.career is not None
        verbs = {control.verb for control in asked.controls}
        if draft.career.phase == "between":
            if "end" in verbs and draft.scores[TERMS] >= (plan.terms or 0):
                return Action("end")
            return Action("switch" if "switch" in verbs and plan.dice.face(6) == 1 else "serve")
        if draft.career.phase == "loss":
            spare = self.spare_ranks(draft)
            return Action("lose_rank", (max(reversed(spare), key=spare.__getitem__),))
        return super().automatic(draft, asked, plan)

    def topics(self, example: Character, library: Library) -> Pages:
        return topics.topics(self, example, library)

    def most_given(self, ceiling: Ceiling) -> Counter[str]:
        character = ceiling.character
        game, terms = character.game, character.scores[TERMS]
        # The term that kills may still have taught something.
        taught = terms + (not character.alive)
        most = Counter({key: n * terms for key, n in ceiling.of_any(self.outcomes).items()})
        most += ceiling.of_skills(taught + self.free_skill) + Counter({TERMS: terms})
        most.update({game.score(self.promotion).id: taught} if self.promotion else {})
        gains = (self.gain_in(entry, game) for group in self.groups for entry in group.skills)
        largest = {score.id: n for score, n in sorted(filter(None, gains), key=itemgetter(1))}
        most.update({key: n * (taught + self.free_skill) for key, n in largest.items()})
        return most

    def problems(self, game: Game) -> Iterator[Problem]:
        if game.career is not self:
            yield Problem((), "A game has one career step. Put every group in the first.")
            return
        spans = [outcome.roll for outcome in self.outcomes]
        yield from coverage.problems(("outcomes",), spans, self.dice.expression)
        yield from self._outcome_problems(game)
        yield from self._group_problems(game)
        if self.fewest_terms > self.most_terms:
            yield Problem(("fewest_terms",), "This is more than most_terms.")
        if (life := self.life_score(game)) and life.settings.range[0] > 0:
            yield Problem(("life",), f"{life.name} must be able to reach 0. Start its range there.")

    def _outcome_problems(self, game: Game) -> Iterator[Problem]:
        risked = {game.score(name).id for name in self.scores_at_risk()}
        if len(risked) < len(self.ranks) + bool(self.life):
            yield Problem(("ranks",), "Name each score once, in either life or ranks.")
        if changed_by(game, self.outcomes) & (risked | {TERMS}):
            yield Problem(("outcomes",), "Change life and ranks only by lose and or_rank.")
        for formula in self.formulas():
            if formula.expression.distribution(ranges.typical(formula, game)) is None:
                yield Problem((), f"The odds of {formula} can’t be worked out. Use simpler dice.")
        for place, outcome in enumerate(self.outcomes):
            if outcome.lose and not self.life:
                yield Problem(
                    ("outcomes", place), 'Say what is lost, as in life = "Luck" on the step.'
                )
            if outcome.or_rank and not self.ranks:
                yield Problem(
                    ("outcomes", place), 'Say what can be given up, as in ranks = ["STR"].'
                )

    def _group_problems(self, game: Game) -> Iterator[Problem]:
        size = Counter(len(group.skills) for group in self.groups).most_common(1)[0][0]
        for place, group in enumerate(self.groups):
            if len(group.skills) != size:
                count = f"This has {len(group.skills)} skills, and the other groups {size}."
                yield Problem(("groups", place), f"{count} Give each the same number.")
            if any(fold(group.name) == fold(other.name) for other in self.groups[:place]):
                yield Problem(("groups", place), "Another group has this name. Rename one.")
            try:
                groups.entry_for(game, group.name, group.skills)
            except Refusal as refusal:
                yield Problem(("groups", place), str(refusal))
        known = [name for group in self.groups for name in (group.id, group.name) if name]
        for place, pair in enumerate(self.titles):
            for name in (name for name in pair.groups if fold(name) not in map(fold, known)):
                yield Problem(("titles", place), unknown("group", name, known))
