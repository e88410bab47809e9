"""Applying a table's row, or any other set of effects, to a draft."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rules import limits
from rules.characters import skills
from rules.characters.character import Character
from rules.creation.draft import Draft
from rules.dice import Dice, Expression, Roll, name_key
from rules.games.lists import NAME, ListRule
from rules.games.notation import Formula, Template
from rules.games.numbers import Quantity, Score, SkillRank, TrackerRule, clamped
from rules.games.tables import Effects, Row, Table, row_for
from rules.history.events import Detail
from rules.parsing.text import fold, tidy

if TYPE_CHECKING:
    from rules.games.game import Game


def rolled(formula: Expression, character: Character, dice: Dice) -> tuple[int, Roll | None]:
    if not formula.has_dice:
        return formula.value(character.values), None
    roll = formula.roll(dice, character.values)
    return roll.total, roll


def set_number(draft: Draft, target: Quantity, value: int, roll: Roll | None = None) -> Detail:
    """Give a score, counter or skill a value, with whatever was added to it in advance."""
    if isinstance(target, Score):
        before = draft.scores.get(target.id)
        value += draft.bonuses.pop(target.id, 0)
        after = draft.scores[target.id] = clamped(value, target.settings.range)
        kind = "capped" if value > after and before is not None else "number"
        return Detail(kind, target.id, before, after, roll)
    if isinstance(target, TrackerRule):
        before = draft.trackers.get(target.id)
        after = draft.trackers[target.id] = clamped(value, (target.lowest, limits.NUMBER))
        return Detail("number", target.id, before, after, roll)
    return skills.set_rank(draft, target.name, value, roll)


def add_number(draft: Draft, target: Quantity, amount: int, roll: Roll | None = None) -> Detail:
    if isinstance(target, Score) and target.id not in draft.scores:
        draft.bonuses[target.id] = draft.bonuses.get(target.id, 0) + amount
        return Detail("bonus", target.id, after=amount, roll=roll)
    if isinstance(target, SkillRank) and target.name not in draft.skills and amount <= 0:
        # A penalty must not teach a skill at its lowest rank.
        return Detail("dice", roll=roll) if roll else Detail("unchanged", target.name)
    return set_number(draft, target, target.value(draft.values) + amount, roll)


def give(draft: Draft, rule: ListRule, names: Iterable[str]) -> list[str]:
    """Add names to a list, and return those that it took."""
    held, taken = draft.lists.setdefault(rule.id, []), []
    for name in (_fitted(name, rule.entry_limit) for name in names):
        if name and len(held) < rule.most and (rule.free or fold(name) not in map(fold, held)):
            held.append(name)
            taken.append(name)
    return taken


def _fitted(text: str, limit: int) -> str:
    """On one line and within the limit, which a row may pass once its slots are filled."""
    return tidy(tidy(text)[:limit])


def apply(effects: Effects, draft: Draft, dice: Dice) -> tuple[str, list[Detail]]:
    """Returns the text of any tables led to that have no place of their own, and what happened."""
    game, details, words = draft.game, [], []
    for change, formulas in ((set_number, effects.set), (add_number, effects.add)):
        for name, formula in formulas.items():
            amount, roll = rolled(formula.expression, draft, dice)
            details.append(change(draft, game.quantity(name), amount, roll))
    details += [skills.learn(draft, skills.skill_named(game, s), dice) for s in effects.skills]
    draft.offered += effects.offers
    if effects.items and game.gear:
        items = [_fill(item, draft, dice, details) for item in effects.items]
        details.append(Detail("list", game.gear.id, after=give(draft, game.gear, items)))
    for list_name, names in effects.lists.items():
        if rule := game.list_named(list_name):
            spelled = (rule.by_name[fold(n)].name if fold(n) in rule.by_name else n for n in names)
            details.append(Detail("list", rule.id, after=give(draft, rule, spelled)))
    for table in filter(None, map(game.table_named, effects.then)):
        if table.choose != "roll":
            draft.waiting_tables.append(table.id)
            continue
        text, more = take_row(table, *roll_on(table, draft, dice), draft, dice)
        words.append("" if table.into else text)
        details += more
    return " ".join(filter(None, words)), details


def _fill(template: Template, draft: Draft, dice: Dice, details: list[Detail]) -> str:
    def number(formula: Formula) -> int:
        value, roll = rolled(formula.expression, draft, dice)
        if roll:
            details.append(Detail("dice", roll=roll))
        return value

    return draft.fill(template, number)


def rows_in_force(table: Table, character: Character) -> list[Row]:
    return character.game.in_force(table.rows, character.house_rules)


def roll_on(table: Table, draft: Draft, dice: Dice) -> tuple[Row, Roll | None]:
    rows = rows_in_force(table, draft)
    result, roll = rolled(table.dice_for(rows), draft, dice)
    return row_for(rows, table.dice_for(rows), result), roll


def take_row(
    table: Table, row: Row, roll: Roll | None, draft: Draft, dice: Dice
) -> tuple[str, list[Detail]]:
    """Apply a row, and put its text where the table says. Returns that text, and what happened."""
    rolls: list[Detail] = []
    own_text = _fill(row.text, draft, dice, rolls)
    more, details = apply(row, draft, dice)
    text = f"{own_text} {more}".strip()
    if table.into and (names := draft.game.list_named(table.into)):
        give(draft, names, [text])
    elif table.into and (rule := draft.game.text_named(table.into)):
        # Several rolls for one text add up: a given name and a family name, or two traits.
        joined = (" " if rule.id == NAME else ", ").join(filter(None, [draft.text(rule.id), text]))
        draft.set_text(rule.id, _fitted(joined, rule.limit))
    return text, [Detail("row", table.id, after=own_text, roll=roll), *rolls, *details]


def has_effects(effects: Effects) -> bool:
    return not effects.model_fields_set.isdisjoint(Effects.model_fields)


def first_set(game: Game, names: Iterable[str]) -> list[str]:
    """The ids of those of the numbers that are scores, and have no value until they are set."""
    numbers = (game.quantities.get(name_key(name)) for name in names)
    return [n.id for n in numbers if isinstance(n, Score) and n.settings.start is None]


def changed_by(game: Game, effects: Sequence[Effects]) -> set[str]:
    """The ids of every number that the effects, or tables behind them, might change."""
    rows = [row for table in game.tables_behind(effects) for row in table.rows]
    return {game.quantity(name).id for e in (*effects, *rows) for name in (*e.add, *e.set)}
