"""`roll`: dice, or a fixed array, into one score or several."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal

from pydantic import Field as Setting

from rules import limits
from rules.characters.character import Character
from rules.creation.ceiling import Ceiling
from rules.creation.draft import Draft, Move, Plan
from rules.creation.placing import best_first, placed, swapped
from rules.creation.steps.scoring import Scoring
from rules.dice import Roll
from rules.games import coverage, ranges
from rules.games.fields import Number, Problem
from rules.games.notation import DiceFormula, Formula, Lookup, looked_up
from rules.games.numbers import Arrangement, Score
from rules.history.events import Detail
from rules.library import Library
from rules.parsing.text import counted, listed
from rules.prompts import Action, Button, Control, Menu, Option, Prompt
from rules.sheet import Pages, Section, Topic

if TYPE_CHECKING:
    from rules.games.game import Game


class RollScores(Scoring):
    kind: Literal["roll"]
    dice: DiceFormula | None = None
    """Rolled once for each score."""
    array: list[Number] = []
    """Fixed numbers instead of dice, one for each score."""
    spare: int = Setting(default=0, ge=0, le=10)
    """How many more rolls to make. That many of the lowest are dropped."""
    lookup: Lookup = {}
    """A table from each roll to the score."""
    place: Literal["in-order", "one-swap", "free"] | None = None
    """Where the numbers go. By default, dice go in order and an array is placed freely."""
    at_once: bool = False
    """Whether the dice are rolled without waiting for a click."""

    def default_title(self, game: Game) -> str:
        return self.label(game)

    @property
    def placing(self) -> str:
        return self.place or ("free" if self.array else "in-order")

    @property
    def waits_for_a_click(self) -> bool:
        return bool(self.dice and self.dice.expression.has_dice and not self.at_once)

    @property
    def screens(self) -> int:
        return self.waits_for_a_click + (self.placing != "in-order")

    @property
    def rolls_first(self) -> bool:
        return self.dice is not None

    def is_plain(self, game: Game) -> bool:
        """Whether each score is one roll, which no choice or other score affects."""
        is_chosen = self.spare or self.add or self.placing != "in-order"
        return not is_chosen and not game.scores_behind(self.formulas())

    def formulas(self) -> Sequence[Formula]:
        return [*filter(None, [self.dice]), *self.lookup.values()]

    def heading(self, game: Game, outcome: str) -> str:
        return f"{self.label(game)} assigned" if outcome == "kept" else self.title

    def enter(self, draft: Draft, move: Move) -> bool:
        if not self.targets(draft):
            return True
        if self.array and self.carry_over(draft):
            return self._is_settled(draft) and self.keep(draft, move)
        draft.work.pop(self.id, None)
        if self.array:
            return self._lay_out(draft, move, self.array)
        return not self.waits_for_a_click and self._roll(draft, move)

    def _score(self, roll: Roll, draft: Draft) -> int:
        return draft.values.of(looked_up(self.lookup, roll.total)) if self.lookup else roll.total

    def _roll(self, draft: Draft, move: Move) -> bool:
        assert self.dice is not None
        targets = self.targets(draft).values()
        dice, values = self.dice.expression, draft.values
        # Even a computed count of no dice is a roll, which Back does not undo.
        move.rolled |= dice.has_dice
        rolls = [dice.roll(move, values) for _ in range(len(targets) + self.spare)]
        dropped = sorted(range(len(rolls)), key=lambda n: rolls[n].total)[: self.spare]
        scores = [self._score(roll, draft) for roll in rolls]
        waiting, details = iter(targets), []
        for number, (roll, score) in enumerate(zip(rolls, scores, strict=True)):
            if number in dropped or self.placing == "free":
                kind = "dropped" if number in dropped else "roll"
                details.append(Detail(kind, str(number + 1), after=score, roll=roll))
            elif self.placing == "one-swap":
                details.append(Detail("number", next(waiting).id, after=score, roll=roll))
            else:
                put = self.put(draft, next(waiting), score, roll)
                is_change = self.add and put.kind in ("number", "capped")
                details.append(
                    put if is_change else Detail("number", put.subject, None, put.after, roll)
                )
        self.record(draft, move, details)
        kept = [score for number, score in enumerate(scores) if number not in dropped]
        return self.placing == "in-order" or self._lay_out(draft, move, kept)

    def _lay_out(self, draft: Draft, move: Move, numbers: Sequence[int]) -> bool:
        targets, work = self.targets(draft), draft.work_on(self.id)
        # The skills held may be more or fewer than an array was written for.
        numbers = [*numbers, *[min(numbers)] * len(targets)]
        work.numbers = dict(zip(targets, numbers, strict=False))
        if self.placing == "free":
            work.numbers = best_first(work.numbers, self.by_importance(draft))
        return self._is_settled(draft) and self.keep(draft, move)

    def _is_settled(self, draft: Draft) -> bool:
        return self.placing == "in-order" or len(set(draft.work[self.id].numbers.values())) == 1

    def prompt(self, draft: Draft, library: Library) -> Prompt:
        if self.id in draft.work:
            return self._placing_prompt(draft)
        game = draft.game
        label = self.label(game) if self.noun(game) == "scores" else self.noun(game)
        roll = Button("roll", self.button or f"Roll {label}", "forward")
        return Prompt(self.title, self.says(draft, self._explained(draft)), [roll])

    def _explained(self, character: Character) -> str:
        game, targets = character.game, self.targets(character)
        if self.array:
            numbers = listed([str(n) for n in self.array], most=limits.SCORES)
            return f"The fixed numbers are {numbers}."
        what = (
            "each skill" if self.fills_skills(game) else listed([t.name for t in targets.values()])
        )
        assert self.dice is not None
        dice = game.worded(self.dice)
        text = f"Roll {dice}{' each' if len(self.declared(game)) > 1 else ''} for {what}."
        if self.spare:
            text += f" Make {counted(self.spare, 'more roll')}, and drop as many of the lowest."
        after = {"one-swap": " You may then swap two.", "free": " You then place them as you like."}
        return text + after.get(self.placing, "")

    def _placing_prompt(self, draft: Draft) -> Prompt:
        game, work = draft.game, draft.work[self.id]
        noun = self.noun(game)
        keep = Button("keep", (self.array and self.button) or f"Keep these {noun}", "forward")
        controls: list[Control] = [Menu("swap", f"Swap two {noun}", self.options(draft), (), 2, 2)]
        if self.placing == "one-swap":
            text = "Keep these, or swap any two. You get one swap, and may change your mind."
            controls += [keep, *([Button("unswap", "Undo the swap")] if work.earlier else [])]
        else:
            what = "rolls" if self.dice else "numbers"
            text = f"Your {what} are all placed. Keep them like this, or move them around."
            if ready := self._arrangements(draft):
                controls.insert(0, Menu("arrange", "Use a ready arrangement", ready))
            controls += [keep, self.typing_form(draft)]
        if self.array:
            text = self.says(draft, text)
        return Prompt(
            f"Assign {noun}",
            text,
            controls,
            step=self.screens,
            recap="all" if self.fills_skills(game) else "scores",
        )

    def _ready(self, game: Game) -> list[Arrangement]:
        sets = filter(None, map(game.set_named, self.into))
        return [arrangement for scores in sets for arrangement in scores.arrangements]

    def _arrangements(self, draft: Draft) -> list[Option]:
        options = []
        for place, arrangement in enumerate(self._ready(draft.game)):
            best = listed([draft.game.score(name).name for name in arrangement.best])
            options.append(Option(str(place), arrangement.name, f"Best rolls on {best}"))
        suited = Option("-", "Suit my skills", "Best rolls on the stats behind your skills")
        return [suited, *options] if options and draft.skills else options

    def act(self, draft: Draft, action: Action, move: Move) -> bool:
        if action.verb == "roll":
            return self._roll(draft, move)
        if action.verb == "keep":
            return self.keep(draft, move)
        work = draft.work[self.id]
        match action.verb:
            case "swap" if self.placing == "one-swap":
                work.earlier = work.earlier or work.numbers
                work.numbers = swapped(work.earlier, *action.values)
            case "swap":
                work.numbers = swapped(work.numbers, *action.values)
            case "unswap":
                work.numbers, work.earlier = work.earlier, {}
            case "arrange":
                best = (
                    [] if action.value == "-" else self._ready(draft.game)[int(action.value)].best
                )
                order = [*(draft.game.score(name).id for name in best), *self.by_importance(draft)]
                order = [key for key in dict.fromkeys(order) if key in work.numbers]
                work.numbers = best_first(work.numbers, order)
            case "type_numbers":
                work.numbers = placed(work.numbers, self.typed(draft, action))
        work.by_hand = True
        return False

    def automatic(self, draft: Draft, asked: Prompt, plan: Plan) -> Action:
        work = draft.work.get(self.id)
        if work and self.placing == "free" and not (draft.skills or work.by_hand):
            # With no skills to suit, every character would be best at the same thing.
            order = sorted(work.numbers.values(), key=lambda _: plan.dice.face(1000))
            return Action("type_numbers", fields={"numbers": ", ".join(map(str, order))})
        return super().automatic(draft, asked, plan)

    def topics(self, example: Character, library: Library) -> Pages:
        return {self.id: (self.title, partial(self._topic, example))}

    def _topic(self, example: Character) -> Topic:
        sections = []
        if self.lookup:
            units = [t.settings.unit for t in self.declared(example.game) if isinstance(t, Score)]
            values, unit = example.values, next(iter(units), "")
            texts = {span: f"{unit} {values.of(f)}".strip() for span, f in self.lookup.items()}
            sections = [Section(str(self.dice), coverage.as_facts(texts.items()))]
        return Topic(self.title, example.fill(self.text) or self._explained(example), sections)

    def most_given(self, ceiling: Ceiling) -> Counter[str]:
        most = max([*self.array, *map(ceiling.highest, self._results())])
        return self.each_at_most(ceiling.character, most)

    def _results(self) -> list[Formula]:
        """The formulas whose value becomes a score."""
        return list(self.lookup.values() or filter(None, [self.dice]))

    def problems(self, game: Game) -> Iterator[Problem]:
        yield from super().problems(game)
        targets = self.declared(game)
        if bool(self.dice) == bool(self.array):
            yield Problem((), 'Give either dice, as in dice = "3d6", or an array of numbers.')
            return
        if self.array and (self.spare or self.lookup):
            key = "spare" if self.spare else "lookup"
            yield Problem((key,), "This is for dice. An array’s numbers are used as they are.")
        if self.array and targets and len(self.array) != len(targets):
            needed = f"{counted(len(targets), 'score')} to fill"
            yield Problem(("array",), f"There are {needed}, but {len(self.array)} in the array.")
        if self.dice and self.lookup:
            yield from coverage.problems(("lookup",), self.lookup, self.dice.expression)
        ends = self.array or [end for f in self._results() for end in ranges.bounds(f, game)]
        is_exact = not self.add and not any(f.expression.names or "!" in f for f in self.formulas())
        bounded = {self.range_of(t, game) for t in targets} or {game.skills.range}
        for lowest, top in bounded if is_exact and (targets or self.fills_skills(game)) else ():
            if min(ends) < lowest or max(ends) > top:
                yield Problem(
                    ("array" if self.array else "dice",),
                    f"This gives {min(ends)} to {max(ends)}, but the range is {lowest} to {top}. "
                    "Widen the range, or change the numbers.",
                )
