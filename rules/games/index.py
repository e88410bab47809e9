"""Finding what a name in a game file, a formula or a command refers to."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import TypeVar

from rules import limits
from rules.creation.steps import Step
from rules.dice import name_key
from rules.games.fields import Named
from rules.games.file import Method
from rules.games.lists import GEAR, ListRule, Skill, SkillsRule, TextRule
from rules.games.notation import Formula
from rules.games.numbers import (
    Derived,
    HouseRule,
    Modifier,
    Quantity,
    Score,
    Scores,
    SkillRank,
    TrackerRule,
)
from rules.games.tables import Table
from rules.parsing.names import search_key
from rules.parsing.text import fold, listed
from rules.refusal import Refusal

T = TypeVar("T")
N = TypeVar("N", bound=Named)


class Index:
    """What a game declares, each by its id, and found by any spelling of its id or name."""

    title: str
    methods: list[Method]
    house_rules: dict[str, HouseRule]
    score_sets: dict[str, Scores]
    scores: dict[str, Score]
    derived: dict[str, Derived]
    trackers: dict[str, TrackerRule]
    texts: dict[str, TextRule]
    lists: dict[str, ListRule]
    skills: SkillsRule
    tables: dict[str, Table]
    steps: dict[str, Step]

    @cached_property
    def quantities(self) -> dict[str, Quantity]:
        """Everything that a formula can name."""
        scores = self.scores.values()
        everything: list[Quantity] = [*scores, *self.derived.values()]
        everything += [*self.trackers.values(), *self.house_rules.values()]
        spellings = [(q.id, q) for q in everything] + [(q.name, q) for q in everything]
        spellings += [(score.long, score) for score in scores]
        for score in (score for score in scores if score.has_modifier):
            modifier = Modifier(f"{score.id} mod", f"{score.name} modifier", score)
            names = filter(None, (score.id, score.name, score.long))
            spellings += [(f"{n} {end}", modifier) for n in names for end in ("mod", "modifier")]
        spellings += [
            (spelling, SkillRank(skill.name, skill.name, skill.base or 0))
            for spelling, skill in self.skills.spellings()
            if not skill.categories
        ]
        return _indexed(spellings)

    def quantity(self, name: str) -> Quantity:
        return self.quantities[name_key(name)]

    def score(self, name: str) -> Score:
        score = self.quantity(name)
        assert isinstance(score, Score)
        return score

    # A game's first look-up of each kind must come after it has declared all of that kind.

    @cached_property
    def _sets_by_name(self) -> dict[str, Scores]:
        return _by_id_or_name(self.score_sets.values())

    def set_named(self, name: str) -> Scores | None:
        found = self._sets_by_name.get(name_key(name))
        return found if found and found.names else None

    @cached_property
    def _texts_by_name(self) -> dict[str, TextRule]:
        return _by_id_or_name(self.texts.values())

    def text_named(self, name: str) -> TextRule | None:
        return self._texts_by_name.get(name_key(name))

    @property
    def gear(self) -> ListRule | None:
        return next((rule for rule in self.lists.values() if rule.free), None)

    @cached_property
    def _lists_by_name(self) -> dict[str, ListRule]:
        """“gear” means the list that takes items, whatever that is called."""
        gear = {GEAR: self.gear} if self.gear and not self.text_named(GEAR) else {}
        return gear | _by_id_or_name(self.lists.values())

    def list_named(self, name: str) -> ListRule | None:
        return self._lists_by_name.get(name_key(name))

    @cached_property
    def _names_rules_by_name(self) -> dict[str, ListRule | SkillsRule]:
        return {**_by_id_or_name([self.skills]), **self._lists_by_name}

    def names_rule(self, name: str) -> ListRule | SkillsRule | None:
        """A list, or the skills."""
        return self._names_rules_by_name.get(name_key(name))

    @cached_property
    def _trackers_by_name(self) -> dict[str, TrackerRule]:
        return _by_id_or_name(self.trackers.values())

    def tracker_named(self, name: str) -> TrackerRule | None:
        return self._trackers_by_name.get(name_key(name))

    @cached_property
    def _tables_by_name(self) -> dict[str, Table]:
        return _by_id_or_name(self.tables.values())

    def table_named(self, name: str) -> Table | None:
        return self._tables_by_name.get(name_key(name))

    def base_rank(self, skill: str, otherwise: int = 0) -> int:
        """What everyone has in a skill before any training, if the game says."""
        listed_as = self.skills.by_name.get(fold(skill))
        return otherwise if listed_as is None or listed_as.base is None else listed_as.base

    def step_named(self, name: str) -> Step | None:
        steps = self.steps.values()
        return _indexed([*((s.id, s) for s in steps), *((s.title, s) for s in steps)]).get(
            name_key(name)
        )

    @cached_property
    def _skills_by_spelling(self) -> dict[str, Skill]:
        spellings = reversed(list(self.skills.spellings()))
        return {search_key(spelling): skill for spelling, skill in spellings}

    def listed_skill(self, name: str) -> Skill | None:
        return self._skills_by_spelling.get(search_key(name))

    def method(self, method_id: str | None) -> Method:
        for method in self.methods:
            if method_id in (None, method.id):
                return method
        known = listed([method.id for method in self.methods], "or")
        raise Refusal(
            f"{self.title} has no {str(method_id)[: limits.LABEL]} method. Use {known}, or leave "
            "it out."
        )

    def label(self, quantity_id: str) -> str:
        """For history, which may speak of something that a later version dropped."""
        quantity = self.quantities.get(name_key(quantity_id))
        return quantity.name if quantity else quantity_id

    def name_in_slot(self, slot: str) -> str | None:
        """What `{luck.name}` stands for: the name that people read for that number."""
        key, dot, end = slot.rpartition(".")
        quantity = self.quantities.get(name_key(key)) if dot and fold(end) == "name" else None
        return quantity.name if quantity else None

    def worded(self, formula: Formula) -> str:
        """With the names that people read in place of its ids."""
        keys = sorted(formula.expression.names - formula.local_names, key=len, reverse=True)
        names = "|".join(r"[\s_]+".join(map(re.escape, key.split())) for key in keys)
        pattern = rf"(?i)\b(?:{names})\b"
        return re.sub(pattern, lambda name: self.label(name[0]), formula) if keys else formula


def _indexed(spellings: Iterable[tuple[str, T]]) -> dict[str, T]:
    """By `name_key`. Where two things share a spelling, the first keeps it."""
    index: dict[str, T] = {}
    for spelling, thing in spellings:
        if spelling:
            index.setdefault(name_key(spelling), thing)
    return index


def _by_id_or_name(things: Collection[N]) -> dict[str, N]:
    return _indexed([*((t.id, t) for t in things), *((t.name, t) for t in things)])
