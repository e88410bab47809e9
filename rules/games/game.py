"""A game, ready to run: its file, with the defaults filled in and every name indexed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from rules import limits
from rules.creation.steps import Ask, Career, Step
from rules.dice import name_key
from rules.games.fields import Conditional, Formula, Key, Named, label_for
from rules.games.file import GameFile, Method
from rules.games.lists import NAME, SKILLS, ListRule, Skill, SkillsRule, TextRule
from rules.games.numbers import (
    Derived,
    Modifier,
    Quantity,
    Score,
    Scores,
    SkillRank,
    TrackerRule,
)
from rules.games.tables import Effects, Table
from rules.library import Shelf
from rules.parsing.names import search_key
from rules.parsing.text import fold, listed, tidy
from rules.play.fights.settings import FightRule
from rules.refusal import Refusal

T = TypeVar("T")
D = TypeVar("D", bound=Named)
C = TypeVar("C", bound=Conditional)
HouseRules = Mapping[str, int]

# The version of every built-in game. An uploaded one has the id under which it is stored.
BUILT_IN = 0


def _indexed(spellings: Iterable[tuple[str, T]]) -> dict[str, T]:
    """By `name_key`. Where two things share a spelling, the first keeps it."""
    index: dict[str, T] = {}
    for spelling, thing in spellings:
        if spelling:
            index.setdefault(name_key(spelling), thing)
    return index


def _under_their_keys(declared: Mapping[Key, D]) -> dict[str, D]:
    return {str(key): thing.under(str(key)) for key, thing in declared.items()}


class Game:
    def __init__(self, file: GameFile, version: int = BUILT_IN) -> None:
        self.file, self.version = file, version
        self.id, self.title, self.credit = file.id, str(file.title), file.credit
        self.colour = int(file.colour.removeprefix("#"), 16)
        self.check = file.check
        methods = file.methods or {"roll": Method(name="Rolled", summary=file.summary)}
        self.methods = [method.under(key) for key, method in methods.items()]
        self.house_rules = _under_their_keys(file.house_rules)
        self.score_sets = _under_their_keys(file.scores)
        self._name_maximums()
        self.derived = _under_their_keys(file.derived)
        self.skills = file.skills.under(SKILLS)
        self.lists = _under_their_keys(file.lists)
        self.tables = _under_their_keys(file.tables)
        self.texts = _under_their_keys(file.texts)
        self.texts.setdefault(NAME, TextRule().under(NAME))
        for step in file.steps:
            self.score_sets |= step.implied_scores(self)
        self.scores = {s.id: s for scores in self.score_sets.values() for s in scores.members()}
        self.trackers = {tracker.id: tracker for tracker in self._trackers()}
        if not self.gear and any(step.needs_gear for step in file.steps) | self._tables_give_gear():
            self.lists.setdefault("gear", ListRule(free=True).under("gear"))
        # Where in the file each step is written.
        self.step_places: dict[str, int] = {}
        self.steps = self._completed_steps()

    def _name_maximums(self) -> None:
        """A score such as `max_luck` is called after its tracker, whose name is written once."""
        trackers = {name_key(f"max {key}"): t.under(key) for key, t in self.file.trackers.items()}
        for key, score in self.file.scores.items():
            if not score.name and (tracker := trackers.get(name_key(key))):
                name = f"Maximum {tracker.name}"[: limits.LABEL]
                self.score_sets[key] = self.score_sets[key].model_copy(update={"name": name})

    def _trackers(self) -> Iterator[TrackerRule]:
        """One that is named after a score is that score's current value."""
        taken = {name_key(n) for score in self.scores.values() for n in (score.id, score.name)}
        for key, tracker in self.file.trackers.items():
            rule = tracker.under(str(key))
            if name_key(key) in taken:
                maximum = rule.max or Formula(key.replace("-", " "))
                rule = rule.model_copy(update={"id": f"current_{key}", "max": maximum})
            yield rule

    def _tables_give_gear(self) -> bool:
        return any(row.items for table in self.tables.values() for row in table.rows)

    def _completed_steps(self) -> dict[str, Step]:
        steps: dict[str, Step] = {}
        for place, written in enumerate(self.file.steps):
            step = written.completed(self, taken=steps)
            steps[step.id], self.step_places[step.id] = step, place
        for key, table in self.tables.items():
            if table.choose != "roll" and not table.into:
                self.tables[key] = table.model_copy(update={"into": Key(table.name)})
        # In the order in which they are met, which the sheet keeps.
        met = [t for step in steps.values() for t in self.tables_behind(step.effects(self))]
        for table in (*met, *self.tables.values()):
            if table.into and not self.list_named(table.into):
                self.declare_text(table.into, table.name, fixed=True)
        return self._with_a_name(steps)

    def _with_a_name(self, steps: dict[str, Step]) -> dict[str, Step]:
        """A method that never names its characters asks for a name at the end."""
        unnamed = [
            method.id
            for method in self.methods
            if not any(
                step.belongs_to(method.id)
                and not (step.when or step.unless)
                and step.gives_name(self)
                for step in steps.values()
            )
        ]
        if not unnamed:
            return steps
        ask = Ask(kind="ask", fields=[Key(NAME)], methods=unnamed, quiet=True)
        ordered = list(steps.values())
        ordered.insert(len(ordered) - ordered[-1].for_gm, ask.completed(self, taken=steps))
        return {step.id: step for step in ordered}

    def declare_text(self, key: str, name: str = "", *, fixed: bool = False) -> TextRule:
        """The text of that name, which a file need not declare before using it."""
        if not (text := self.text_named(key)):
            label = name if name_key(name) == name_key(key) else label_for(key)
            text = self.texts[key] = TextRule(id=key, name=label, fixed=fixed, section="Details")
        return text

    def __repr__(self) -> str:
        return f"<Game {self.id} version {self.version}>"

    # Finding what a name refers to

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

    def set_named(self, name: str) -> Scores | None:
        found = _find(self.score_sets.values(), name)
        return found if found and found.names else None

    def text_named(self, name: str) -> TextRule | None:
        return _find(self.texts.values(), name)

    def list_named(self, name: str) -> ListRule | None:
        return _find(self.lists.values(), name)

    def names_rule(self, name: str) -> ListRule | SkillsRule | None:
        """A list, or the skills."""
        return self.list_named(name) or _find([self.skills], name)

    def tracker_named(self, name: str) -> TrackerRule | None:
        return _find(self.trackers.values(), name)

    @cached_property
    def _tables_by_name(self) -> dict[str, Table]:
        tables = self.tables.values()
        return _indexed([*((t.id, t) for t in tables), *((t.name, t) for t in tables)])

    def table_named(self, name: str) -> Table | None:
        return self._tables_by_name.get(name_key(name))

    def base_rank(self, skill: str) -> int:
        """What everyone has in a skill before any training."""
        listed_as = self.skills.by_name.get(fold(skill))
        return (listed_as and listed_as.base) or 0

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

    # What follows from the file

    @property
    def gear(self) -> ListRule | None:
        return next((rule for rule in self.lists.values() if rule.free), None)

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
    def shelves(self) -> dict[str, Shelf]:
        """The lists that a server's GMs can add to, by id."""
        shelves = (step.shelf(self) for step in self.steps.values())
        return {shelf.id: shelf for shelf in shelves if shelf}

    def shelf(self, list_id: str) -> Shelf:
        return self.shelves[f"{self.id}/{list_id}"]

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
        return self.in_force(self._steps_by_method[method_id], rules)

    @cached_property
    def _steps_by_method(self) -> dict[str, list[Step]]:
        return {m.id: [s for s in self.steps.values() if s.belongs_to(m.id)] for m in self.methods}


N = TypeVar("N", Scores, TextRule, ListRule, SkillsRule, TrackerRule)


def _find(things: Iterable[N], name: str) -> N | None:
    key, found = name_key(name), None
    for thing in things:
        if name_key(thing.id) == key:
            return thing
        if found is None and name_key(thing.name) == key:
            found = thing
    return found
