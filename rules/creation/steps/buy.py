"""`buy`: points shared out within bounds, with an optional table of costs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field as Setting

from rules.characters.character import Character
from rules.creation.budget import Budget, Spread
from rules.creation.ceiling import Ceiling, touched_by
from rules.creation.draft import Draft, Move, Plan
from rules.creation.steps.scoring import Scoring
from rules.games import ranges
from rules.games.fields import Problem, Range
from rules.games.lists import SKILLS
from rules.games.notation import Formula
from rules.library import Library
from rules.parsing.numbers import within
from rules.parsing.text import listed
from rules.prompts import Action, Button, Control, Menu, Prompt
from rules.refusal import Refusal
from rules.sheet import Fact, Pages, Section, Topic, prose

if TYPE_CHECKING:
    from rules.games.game import Game

_WIDEST_RANGE = 200
Cost = Annotated[int, Setting(ge=-1000, le=1000)]


@lru_cache(maxsize=64)
def _budget(costs: tuple[tuple[int, int], ...], count: int, points: int) -> Budget:
    return Budget(dict(costs), count, points)


class Buy(Scoring):
    kind: Literal["buy"]
    total: Formula | None = None
    """What the scores must add up to."""
    points: Formula | None = None
    """Or how many points there are to spend, above the lowest values or at the `costs`."""
    range: Range | None = None
    """The lowest and highest that can be bought. By default, the scores' own range."""
    costs: dict[int, Cost] = Setting(default={}, max_length=_WIDEST_RANGE)
    """The whole price of each value that can be bought."""

    def default_title(self, game: Game) -> str:
        return f"Buy {self.noun(game)}"

    def heading(self, game: Game, outcome: str) -> str:
        return f"{self.label(game)} bought"

    def formulas(self) -> Sequence[Formula]:
        return [*filter(None, [self.total, self.points])]

    def _bounds(self, game: Game) -> tuple[int, int]:
        if self.costs:
            return min(self.costs), max(self.costs)
        own = [self.range_of(target, game) for target in self.declared(game)] or [game.skills.range]
        lowest, highest = max(low for low, _ in own), min(high for _, high in own)
        return self.range or ((0, highest - lowest) if self.add else (lowest, highest))

    def _budget_of(self, game: Game, count: int, points: int) -> Budget:
        lowest, highest = self._bounds(game)
        free = 0 if self.total else lowest
        costs = sorted(self.costs.items()) or [(n, n - free) for n in range(lowest, highest + 1)]
        return _budget(tuple(costs), count, points)

    def budget(self, character: Character) -> Budget:
        points = character.values.of(self.formulas()[0])
        return self._budget_of(character.game, len(self.targets(character)), points)

    def enter(self, draft: Draft, move: Move) -> bool:
        if not (keys := list(self.targets(draft))):
            return True
        budget, work = self.budget(draft), draft.work_on(self.id)
        if not self.carry_over(draft) or budget.left(work.numbers) < 0:
            work.numbers, work.earlier, work.by_hand = budget.even(keys), {}, False
        if work.earlier and budget.left(work.earlier) < 0:
            work.earlier = {}
        if work.adjusting not in keys:
            work.adjusting = keys[0]
        if len(keys) > 1 and not budget.leaves_no_choice:
            return False
        work.numbers = budget.even(keys)
        # Points that only some characters get leave the others no result to read.
        return (self.add and not any(work.numbers.values())) or self.keep(draft, move)

    def prompt(self, draft: Draft, library: Library) -> Prompt:
        budget, work, noun = self.budget(draft), draft.work[self.id], self.noun(draft.game)
        left, (lowest, highest) = budget.left(work.numbers), self._bounds(draft.game)
        now = work.numbers[work.adjusting]
        can_raise = budget.nudged(work.numbers, work.adjusting, highest - lowest) != work.numbers
        amounts = (-10, -5, 5, 10) if highest - lowest > 20 else (-1, 1)
        controls: list[Control] = [
            Button("spend_rest", f"Spread the last {left}", "forward")
            if left
            else Button("keep", self.button or f"Keep these {noun}", "forward"),
            Button("even", "Even"),
            Button("specialist", "Specialist"),
            *([Button("restore", "My spread")] if work.earlier else []),
            self.typing_form(draft),
            Menu("adjusting", "Choose what to adjust", self.options(draft), [work.adjusting]),
            *(
                Button("nudge", f"{by:+}", "plain", str(by), can_raise if by > 0 else now > lowest)
                for by in amounts
            ),
        ]
        rule = (
            f"Of {budget.points}. Each {'gets' if self.add else 'score is'} {lowest} to {highest}."
        )
        prices = ", ".join(f"{value} costs {cost}" for value, cost in sorted(self.costs.items()))
        text = self.says(
            draft, "Keep this spread, try another, or lower one score to raise another."
        )
        sections = [
            prose(f"Points left: {left}", rule, prices),
            prose("Past the maximum", *self._wasted(draft)),
        ]
        return Prompt(self.title, text, controls, sections)

    def _wasted(self, draft: Draft) -> Iterator[str]:
        """Added points that a score has no room for, while they can still be moved."""
        for key, target in self.targets(draft).items() if self.add else ():
            if key in draft.scores or key in draft.skills:
                top, added = self.range_of(target, draft.game)[1], draft.work[self.id].numbers[key]
                if (over := target.value(draft.values) + added - top) > 0:
                    yield f"{target.name} stops at {top}, so {over} of its {added} would be lost."

    def act(self, draft: Draft, action: Action, move: Move) -> bool:
        budget, work = self.budget(draft), draft.work[self.id]
        keys = list(work.numbers)
        match action.verb:
            case "keep":
                return self.keep(draft, move)
            case "adjusting":
                work.adjusting = action.value
            case "even" | "specialist":
                if work.by_hand:
                    work.earlier, work.by_hand = work.numbers, False
                favoured = self.by_importance(draft)
                is_even = action.verb == "even"
                work.numbers = budget.even(keys) if is_even else budget.specialist(keys, favoured)
            case _:
                work.numbers = self._by_hand(draft, action, budget)
                work.earlier, work.by_hand = {}, True
        return False

    def _by_hand(self, draft: Draft, action: Action, budget: Budget) -> Spread:
        work = draft.work[self.id]
        match action.verb:
            case "restore":
                return work.earlier
            case "spend_rest":
                return budget.spent_evenly(work.numbers)
            case "nudge":
                now, by = work.numbers[work.adjusting], int(action.value)
                # A table of costs may skip values.
                beyond = [value - now for value in budget.values if (value - now) * by > 0]
                by = max(by, min(beyond, key=abs, default=0), key=abs)
                return budget.nudged(work.numbers, work.adjusting, by)
        typed, targets = self.typed(draft, action), self.targets(draft)
        for key, value in typed.items():
            if within(value, targets[key].name, *self._bounds(draft.game)) not in budget.costs:
                allowed = listed([str(value) for value in budget.values], "or", most=30)
                raise Refusal(f"{targets[key].name} can be {allowed}, but not {value}.")
        spread = work.numbers | typed
        if (over := -budget.left(spread)) > 0:
            total = budget.points
            raise Refusal(f"That makes {total + over}, which is {over} over your {total} points.")
        return spread

    def automatic(self, draft: Draft, asked: Prompt, plan: Plan) -> Action:
        work, budget = draft.work[self.id], self.budget(draft)
        if work.by_hand:
            return super().automatic(draft, asked, plan)
        # Otherwise every character would have the same even spread.
        spread, keys = work.numbers, list(work.numbers)
        step = max((budget.values[-1] - budget.values[0]) // 5, 1)
        for amount in (-step, step) * len(keys):
            spread = budget.nudged(spread, plan.dice.pick(keys), amount)
        return Action("type_numbers", fields={"numbers": ", ".join(map(str, spread.values()))})

    def topics(self, example: Character, library: Library) -> Pages:
        return {self.id: (self.title, partial(self._topic, example))}

    def _topic(self, example: Character) -> Topic:
        game, (formula,) = example.game, self.formulas()
        varies = game.scores_behind([formula])
        amount = game.worded(formula) if varies else example.values.of(formula)
        lowest, highest = self._bounds(game)
        rule = f"total exactly {amount}" if self.total else f"share {amount} points"
        text = (
            f"{self.label(game)} {rule}. Each {'gets' if self.add else 'is from'} {lowest} to "
            f"{highest}, and no point may be left unspent."
        )
        costs = [Fact(str(value), f"costs {cost}") for value, cost in sorted(self.costs.items())]
        return Topic(self.title, text, [Section("Costs", costs)])

    def most_given(self, ceiling: Ceiling) -> Counter[str]:
        return self.each_at_most(ceiling.character, self._bounds(ceiling.character.game)[1])

    def _stands_as_bought(self, ceiling: Ceiling) -> bool:
        """Whether no other step can have moved the scores, or the budget."""
        game = ceiling.character.game
        if self.add or not ceiling.is_known(self.formulas()[0]):
            return False
        if not self.fills_skills(game):
            others = [*ceiling.earlier_steps, *ceiling.later_steps]
            return touched_by(game, others).isdisjoint(self.changes(game))
        return not any(
            step.fills_skills(game)
            if isinstance(step, Scoring)
            else step.most_given(Ceiling(ceiling.character, step))[SKILLS]
            for step in ceiling.later_steps
        )

    def beyond_creation(self, ceiling: Ceiling) -> Iterator[str]:
        character = ceiling.character
        game, targets = character.game, self.targets(character)
        if not targets or character.died_in_creation or not self._stands_as_bought(ceiling):
            return
        values, budget = character.values, self.budget(character)
        spread = {key: target.value(values) for key, target in targets.items()}
        if all(value in budget.costs for value in spread.values()) and budget.left(spread):
            spent, how = budget.points - budget.left(spread), game.method(character.method).name
            verb = "total" if self.total else "cost"
            yield f"{self.label(game)} {verb} {spent}, where {how.lower()} gives {budget.points}"

    def problems(self, game: Game) -> Iterator[Problem]:
        yield from super().problems(game)
        (lowest, highest), targets = self._bounds(game), self.declared(game)
        if len(self.formulas()) != 1 or (self.costs and (self.total or self.range)):
            yield Problem((), "Give either total or points. With costs, give points and no range.")
        elif not 0 <= highest - lowest <= _WIDEST_RANGE:
            yield Problem((), "Say what can be bought, as in range = [8, 15], at most 200 apart.")
        elif any(a > b for a, b in pairwise(cost for _, cost in sorted(self.costs.items()))):
            yield Problem(
                ("costs",), "A higher value costs less than a lower one. Check the costs."
            )
        elif targets:
            yield from self._budget_problems(game, len(targets))
            low, high = self.range_of(targets[0], game)
            if not self.add and (lowest < low or highest > high):
                yield Problem(
                    (),
                    f"This sells {lowest} to {highest}, but the scores’ range is {low} to {high}.",
                )

    def _budget_problems(self, game: Game, count: int) -> Iterator[Problem]:
        (formula,) = self.formulas()
        if game.scores_behind([formula]):
            return
        for points in dict.fromkeys(ranges.bounds(formula, game)):
            budget = self._budget_of(game, count, points)
            if budget.points != points:
                fewest, most = (budget.costs[budget.values[end]] * count for end in (0, -1))
                yield Problem(
                    ("total" if self.total else "points",),
                    f"{points} points can’t be spent exactly: {count} scores take from {fewest} to "
                    f"{most}. Try {budget.points}.",
                )
