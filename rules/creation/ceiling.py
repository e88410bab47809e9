"""The most that creation could have given a character, for a GM who is weighing an import."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from weakref import ref

from rules import limits
from rules.characters.character import Character
from rules.creation.effects import changed_by, has_effects
from rules.games import ranges
from rules.games.lists import SKILLS
from rules.games.notation import Formula
from rules.games.numbers import Quantity, Score, SkillRank, TrackerRule
from rules.games.tables import Effects, Table

if TYPE_CHECKING:
    from rules.creation.steps import Step
    from rules.games.game import Game

# The key under which the ranks of all skills are counted together.
RANKS = "skill ranks"


class Ceiling:
    """For one step. Amounts are counted by the id of the number or list that they go to."""

    def __init__(self, character: Character, step: Step) -> None:
        self.character, game = character, character.game
        steps = game.steps_for(character.method, character.house_rules)
        place = [other.id for other in steps].index(step.id)
        self.earlier_steps, self.later_steps = steps[:place], steps[place + 1 :]
        self._changed_since = touched_by(game, steps[place:])
        self._by_table: dict[str, Counter[str]] = {}
        # Many rows share a formula.
        self.highest = cache(self._highest)

    def is_known(self, formula: Formula) -> bool:
        """Whether the numbers that it uses are still what they were in this step."""
        game, waiting = self.character.game, [formula]
        for each in waiting:
            for used in map(game.quantity, each.expression.names - each.local_names):
                if isinstance(used, SkillRank) or used.id in self._changed_since:
                    return False
                waiting += set(used.formulas()).difference(waiting)
        return self._changed_since.isdisjoint(game.scores_behind([formula]))

    def _highest(self, formula: Formula) -> int:
        if not self.is_known(formula):
            return ranges.bounds(formula, self.character.game)[1]
        values = self.character.values
        exact = {name: (values[name], values[name]) for name in formula.expression.names}
        return formula.expression.bounds(exact)[1]

    def of_skills(self, count: int, rank: int = 1) -> Counter[str]:
        """For learning or raising that many."""
        each = max(rank, self.character.game.skills.range[0], 1)
        return Counter({SKILLS: count, RANKS: count * each})

    def of_number(self, target: Quantity, amount: int) -> Counter[str]:
        if isinstance(target, Score | TrackerRule):
            return Counter({target.id: amount})
        return self.of_skills(1, amount)

    def of(self, effects: Effects) -> Counter[str]:
        game, most = self.character.game, self.of_skills(len(effects.skills))
        for name, formula in effects.add.items():
            most += self.of_number(game.quantity(name), max(self.highest(formula), 0))
        for name, formula in effects.set.items():
            target = game.quantity(name)
            start = target.start if isinstance(target, Score) else 0
            if isinstance(target, TrackerRule):
                start = target.first_value(self.character.values)
            most += self.of_number(target, max(self.highest(formula) - min(start, 0), 0))
        for list_name, names in effects.lists.items():
            most.update({rule.id: len(names)} if (rule := game.list_named(list_name)) else {})
        for table in filter(None, map(game.table_named, effects.then)):
            most += self.of_table(table)
        return most

    def of_any(self, rows: Sequence[Effects]) -> Counter[str]:
        most = Counter[str]()
        for row in filter(has_effects, rows):
            most |= self.of(row)
        return most

    def of_table(self, table: Table) -> Counter[str]:
        if table.id not in self._by_table:
            most = self._by_table[table.id] = self.of_any(table.rows)
            if table.into and (rule := self.character.game.list_named(table.into)):
                most[rule.id] += 1
        return self._by_table[table.id]


def touched_by(game: Game, steps: Sequence[Step]) -> set[str]:
    """The ids of every number that the steps might change."""
    return set[str]().union(*(_touched_by_one(ref(game), step.id) for step in steps))


# Every step asks about each later one, and the answer takes a walk through all its tables.
@lru_cache(maxsize=2 * limits.STEPS)
def _touched_by_one(game_ref: ref[Game], step_id: str) -> frozenset[str]:
    game = game_ref()
    assert game is not None
    step = game.steps[step_id]
    risked = (game.score(name).id for name in step.scores_at_risk())
    return frozenset([*changed_by(game, step.effects(game)), *risked, *step.changes(game)])
