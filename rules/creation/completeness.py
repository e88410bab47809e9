"""What every character must have, but some way through creation would leave out.

A playtest finds these only by luck, so they are worked out for the worst dice and choices.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from rules.characters.character import Character
from rules.creation.steps import Ask, Career, Step
from rules.creation.steps.pick import Pick
from rules.games import ranges
from rules.games.fields import Problem
from rules.games.game import Game
from rules.games.lists import NAME, ListRule, SkillsRule, TextRule
from rules.games.tables import Effects, Row, Table
from rules.parsing.text import fold

Holder = TextRule | ListRule | SkillsRule


def problems(game: Game) -> Iterator[Problem]:
    examples = [
        Character.blank(game, rules, m.id) for m in game.methods for rules in game.rule_variants()
    ]
    for key, text in game.texts.items():
        if text.required and key != NAME and not min(_least(text, e) for e in examples):
            yield Problem(
                ("texts", key, "required"),
                f"Some characters would never get {text.name}. Add a step that gives it to "
                "everyone, or take this out.",
            )
    lists: list[ListRule | SkillsRule] = [*game.lists.values(), game.skills]
    for rule in lists:
        if rule.fewest and (least := min(_least(rule, e) for e in examples)) < rule.fewest:
            path = ("skills",) if rule is game.skills else ("lists", rule.id)
            yield Problem(
                (*path, "fewest"),
                f"Creation is only sure to give {least}. Lower this, or add a pick step.",
            )


class _Gain(NamedTuple):
    """At least so many names, from among these."""

    least: int = 0
    possible: frozenset[str] = frozenset()


class _Gains:
    """What steps, rows and tables are sure to put in one place."""

    def __init__(
        self, holder: Holder, anyone: Character, names_in: Callable[[Effects], Iterable[str]]
    ) -> None:
        self.holder, self.anyone, self.game = holder, anyone, anyone.game
        self._names_in, self._by_table = names_in, dict[str, _Gain]()

    def total(self, gains: Iterable[_Gain]) -> _Gain:
        return reduce(self._both, gains, _Gain())

    def _both(self, first: _Gain, second: _Gain) -> _Gain:
        is_gear = isinstance(self.holder, ListRule) and self.holder.free
        adds_up = is_gear or first.possible.isdisjoint(second.possible)
        least = first.least + second.least if adds_up else max(first.least, second.least)
        return _Gain(least, first.possible | second.possible)

    def one_of(self, names: Iterable[str]) -> _Gain:
        keys: set[str] = set()
        for name in names:
            skill = self.game.listed_skill(name) if self.holder is self.game.skills else None
            keys.update(map(fold, skill.learnable_names if skill else [name]))
        return _Gain(1, frozenset(keys))

    def of(self, effects: Effects) -> _Gain:
        tables = filter(None, map(self.game.table_named, effects.then))
        named = [self.one_of([name]) for name in self._names_in(effects)]
        return self.total([*named, *map(self._of_table, tables)])

    def _of_table(self, table: Table) -> _Gain:
        if table.id not in self._by_table:
            rows = self.game.in_force(table.rows, self.anyone.house_rules)
            gains = [self._both(self.of(row), self.of_text(table, row)) for row in rows]
            self._by_table[table.id] = _Gain(
                min((gain.least for gain in gains), default=0),
                frozenset[str]().union(*(gain.possible for gain in gains)),
            )
        return self._by_table[table.id]

    def of_text(self, table: Table, row: Row) -> _Gain:
        into = self.game.list_named(table.into or "") or self.game.text_named(table.into or "")
        has_text = row.text or any(
            not other.into and all(r.text or r.then for r in other.rows)
            for other in filter(None, map(self.game.table_named, row.then))
        )
        return self.one_of([row.text]) if into is self.holder and has_text else _Gain()


class _Offers(_Gains):
    def of_text(self, table: Table, row: Row) -> _Gain:
        return _Gain()


def _least(holder: Holder, anyone: Character) -> int:
    game = anyone.game
    entries = set() if isinstance(holder, TextRule) else set(holder.by_name)
    given = _Gains(holder, anyone, lambda effects: _given_to(holder, effects, game))
    offers = _Offers(
        holder,
        anyone,
        lambda e: (n for n in e.offers if not entries or entries & given.one_of([n]).possible),
    )
    held = offered = _Gain()
    for step in game.steps_for(anyone.method, anyone.house_rules):
        if isinstance(step, Pick) and step.rule(game) is holder:
            on_hand = offered if step.only_offered else _Gain(len(entries), frozenset(entries))
            least = min(held.least + _fewest_picked(step, anyone), on_hand.least)
            held = _Gain(max(least, held.least), held.possible | on_hand.possible)
        elif isinstance(step, Career):
            # No term need be served, or go any one way.
            gains = [*map(given.of, step.outcomes), _from_career(step, given)]
            possible = frozenset[str]().union(*(gain.possible for gain in gains))
            held = given.total([held, _Gain(gains[-1].least, possible)])
        else:
            held = given.total([held, _typed(step, given), *map(given.of, step.effects(game))])
            offered = offers.total([offered, *map(offers.of, step.effects(game))])
    return held.least


def _given_to(holder: Holder, effects: Effects, game: Game) -> list[str]:
    names = [n for key, ns in effects.lists.items() if game.list_named(key) is holder for n in ns]
    names += effects.items if holder is game.gear else []
    return names + (effects.skills if holder is game.skills else [])


def _fewest_picked(step: Pick, anyone: Character) -> int:
    used = map(anyone.game.quantity, step.count.expression.names)
    if all(quantity.id in anyone.house_rules for quantity in used):
        return anyone.values.of(step.count)
    return ranges.bounds(step.count, anyone.game)[0]


def _typed(step: Step, given: _Gains) -> _Gain:
    is_asked = isinstance(step, Ask) and any(t is given.holder for t in step.texts(given.game))
    return _Gain(int(is_asked))


def _from_career(career: Career, given: _Gains) -> _Gain:
    if given.holder is not given.game.skills:
        return _Gain(int(given.game.text_named(career.title_into or "") is given.holder))
    taught = given.one_of(skill for group in career.groups for skill in group.skills)
    return taught._replace(least=int(career.free_skill))
