"""A game, ready to run: its file with the defaults filled in, and what follows from it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from rules.creation.step_list import StepList
from rules.creation.steps import Career, Step
from rules.dice import name_key
from rules.games import defaults
from rules.games.fields import Conditional, label_for
from rules.games.file import GameFile, Method
from rules.games.index import Index
from rules.games.lists import NAME, SKILLS, TextRule
from rules.games.notation import Formula
from rules.games.numbers import (
    Derived,
    Modifier,
    Quantity,
    Score,
    TrackerRule,
)
from rules.games.tables import Effects, Table
from rules.library import Catalogue
from rules.parsing.text import tidy
from rules.play.fights.settings import FightRule

C = TypeVar("C", bound=Conditional)
HouseRules = Mapping[str, int]

# The version of every built-in game. An uploaded one has the id under which it is stored.
BUILT_IN = 0


class Game(Index):
    def __init__(self, file: GameFile, version: int = BUILT_IN) -> None:
        self.file, self.version = file, version
        self.id, self.title, self.credit = file.id, str(file.title), file.credit
        self.colour = int(file.colour.removeprefix("#"), 16)
        self.check = file.check
        methods = file.methods or {"roll": Method(name="Rolled", summary=file.summary)}
        self.methods = [method.under(key) for key, method in methods.items()]
        self.house_rules = defaults.under_their_keys(file.house_rules)
        self.score_sets = defaults.under_their_keys(file.scores)
        defaults.name_maximums(self)
        self.derived = defaults.under_their_keys(file.derived)
        self.skills = file.skills.under(SKILLS)
        self.lists = defaults.under_their_keys(file.lists)
        self.tables = defaults.under_their_keys(file.tables)
        self.texts = defaults.under_their_keys(file.texts)
        self.texts.setdefault(NAME, TextRule().under(NAME))
        for step in file.steps:
            self.score_sets |= step.implied_scores(self)
        self.scores = {s.id: s for scores in self.score_sets.values() for s in scores.members()}
        self.trackers = {tracker.id: tracker for tracker in defaults.trackers(self)}
        defaults.supply_gear(self)
        # Where in the file each step is written.
        self.step_places: dict[str, int] = {}
        self.steps = defaults.completed_steps(self)
        self._step_lists: dict[tuple[object, ...], StepList] = {}

    def declare_text(self, key: str, name: str = "", *, fixed: bool = False) -> TextRule:
        """The text of that name, which a file need not declare before using it."""
        if not (text := self.text_named(key)):
            label = name if name_key(name) == name_key(key) else label_for(key)
            text = self.texts[key] = TextRule(id=key, name=label, fixed=fixed, section="Details")
            del self._texts_by_name
        return text

    def __repr__(self) -> str:
        return f"<Game {self.id} version {self.version}>"

    # What follows from the file

    @cached_property
    def career(self) -> Career | None:
        return next((step for step in self.steps.values() if isinstance(step, Career)), None)

    @cached_property
    def fight(self) -> FightRule:
        """With each action that is a skill's id under that skill's own name."""
        rule, skills = self.file.fight, self.skills.entries
        names = {c.id: c.name for skill in skills for c in (skill, *skill.categories) if c.id}
        actions = [names.get(action, action) for action in rule.actions]
        return rule.model_copy(
            update={"actions": actions, "usual": names.get(rule.usual, rule.usual)}
        )

    @cached_property
    def checked_with(self) -> list[Derived | Score]:
        """What a check can be made with, besides skills."""
        uses_modifiers = any(score.has_modifier for score in self.scores.values())
        scores = (s for s in self.scores.values() if s.is_checked(uses_modifiers))
        trackers = (
            Derived(id=t.id, name=t.name, formula=Formula(name_key(t.id)))
            for t in self.trackers.values()
            if t.check
        )
        return [*(d for d in self.derived.values() if d.check), *scores, *trackers]

    @cached_property
    def catalogues(self) -> dict[str, Catalogue]:
        """The lists that a server's GMs can add to, by id."""
        catalogues = (step.catalogue(self) for step in self.steps.values())
        return {catalogue.id: catalogue for catalogue in catalogues if catalogue}

    def release(self) -> None:
        """Let it be freed as soon as it is unused: these refer back to it."""
        vars(self).pop("catalogues", None)
        self._step_lists.clear()

    def catalogue(self, list_id: str) -> Catalogue:
        catalogue = self.catalogue_if_any(list_id)
        assert catalogue is not None
        return catalogue

    def catalogue_if_any(self, list_id: str) -> Catalogue | None:
        return self.catalogues.get(f"{self.id}/{list_id}")

    @cached_property
    def tracker_with_max(self) -> dict[str, TrackerRule]:
        """By the id of the score that is its whole maximum."""
        named = ((self.score_that_is(t.max), t) for t in reversed(self.trackers.values()))
        return {score.id: tracker for score, tracker in named if score}

    def score_that_is(self, formula: Formula | None) -> Score | None:
        """The score that a formula is nothing but."""
        score = self.quantities.get(name_key(formula or ""))
        return score if isinstance(score, Score) else None

    @cached_property
    def follows_from_scores(self) -> list[tuple[Derived, set[str]]]:
        """What a player sees change with their scores, with the ids of the scores behind each."""
        shown = []
        for rule in self.trackers.values():
            score = self.score_that_is(rule.max)
            if rule.start:
                if rule.start.expression.names:
                    shown.append(Derived(name=rule.name, formula=rule.start))
            elif rule.max and not (score and self.short_name(score) == rule.name):
                shown.append(Derived(name=rule.name, formula=rule.max))
            if rule.dead_at and rule.dead_at.expression.names:
                shown.append(Derived(name="Dies at", formula=rule.dead_at))
        shown += [derived for derived in self.derived.values() if derived.show]
        return [(derived, self.scores_behind(derived.formulas())) for derived in shown]

    @cached_property
    def has_skills(self) -> bool:
        rows = (row for table in self.tables.values() for row in table.rows)
        effects = (effect for step in self.steps.values() for effect in step.effects(self))
        taught = any(effect.skills for effect in (*rows, *effects))
        return bool(self.skills.model_fields_set - {"id", "name"} or self.career or taught)

    def rows_of(self, text: TextRule) -> list[str]:
        """All that a fixed text can be, if it comes word for word from one table."""
        return self._rows_by_text.get(text.id, [])

    @cached_property
    def _rows_by_text(self) -> dict[str, list[str]]:
        named = [
            name for step in self.steps.values() for e in step.effects(self) for name in e.then
        ]
        named += [name for table in self.tables.values() for row in table.rows for name in row.then]
        sources: dict[str, list[Table]] = {}
        for table in filter(None, map(self.table_named, named)):
            if (text := self.text_named(table.into or "")) and text.fixed:
                sources.setdefault(text.id, []).append(table)
        return {
            key: [tidy(row.text) for row in table.rows]
            for key, (table, *others) in sources.items()
            if not others
            and not any(row.then or "{" in row.text or "}" in row.text for row in table.rows)
        }

    def short_name(self, score: Score) -> str:
        """“Luck” for a maximum that the sheet shows only through its tracker."""
        tracker = None if score.settings.show else self.tracker_with_max.get(score.id)
        return tracker.name if tracker else score.name

    def scores_behind(self, formulas: Iterable[Formula]) -> set[str]:
        """The ids of the scores that the formulas use, however indirectly."""
        found: dict[str, Quantity] = {}
        waiting = list(formulas)
        for formula in waiting:
            for key in formula.expression.names - formula.local_names:
                if (quantity := self.quantities[key]).id not in found:
                    found[quantity.id] = quantity
                    waiting += set(quantity.formulas()).difference(waiting)
        scores = (q.score if isinstance(q, Modifier) else q for q in found.values())
        return {score.id for score in scores if isinstance(score, Score)}

    def tables_behind(self, effects: Iterable[Effects]) -> list[Table]:
        """Every table that the effects may lead to."""
        found: dict[str, Table] = {}
        waiting = list(effects)
        for effect in waiting:
            for table in filter(None, map(self.table_named, effect.then)):
                if table.id not in found:
                    found[table.id] = table
                    waiting += table.rows
        return list(found.values())

    # House rules

    def rules_from(self, stored: HouseRules) -> dict[str, int]:
        """A value for every house rule: the stored one if it still fits, or else the default."""
        rules = {}
        for key, rule in self.house_rules.items():
            value, (lowest, highest) = stored.get(key, rule.default), rule.bounds
            fits = isinstance(value, bool) == rule.is_switch and lowest <= value <= highest
            rules[key] = value if fits else rule.default
        return rules

    def rule_variants(self) -> list[dict[str, int]]:
        """The default house rules, and then each rule alone at each extreme."""
        default = self.rules_from({})
        ends = (
            {key: end}
            for key, rule in self.house_rules.items()
            for end in ([not rule.default] if rule.is_switch else rule.bounds)
        )
        return [default, *(default | changed for changed in ends)]

    def changed_rules(self, rules: HouseRules) -> list[str]:
        """Those that differ from their defaults, as a sheet names them."""
        return [
            rule.name if value is True else f"{rule.name}: {rule.shown(value)}"
            for key, rule in self.house_rules.items()
            if (value := rules.get(key, rule.default)) != rule.default
        ]

    def is_on(self, switch: str, rules: HouseRules) -> bool:
        return bool(rules.get(self.quantity(switch).id))

    def in_force(self, parts: Iterable[C], rules: HouseRules) -> list[C]:
        return [
            part
            for part in parts
            if (not part.when or self.is_on(part.when, rules))
            and not (part.unless and self.is_on(part.unless, rules))
        ]

    def steps_for(self, method_id: str, rules: HouseRules) -> Sequence[Step]:
        return self.step_list(method_id, rules).steps

    def step_list(self, method_id: str, rules: HouseRules) -> StepList:
        key = (method_id, *map(rules.get, self._switches_of_steps))
        if key not in self._step_lists:
            steps = (step for step in self.steps.values() if step.belongs_to(method_id))
            self._step_lists[key] = StepList(self, self.in_force(steps, rules))
        return self._step_lists[key]

    @cached_property
    def _switches_of_steps(self) -> set[str]:
        named = (name for step in self.steps.values() for name in (step.when, step.unless))
        return {self.quantity(name).id for name in named if name}
