"""Tables and their rows in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.characters.character import Character, filled
from rules.games import coverage
from rules.games.notation import Slot, Template
from rules.games.tables import Effects, Row, Table, results_of
from rules.sheet import Fact, Section, Topic

if TYPE_CHECKING:
    from rules.games.game import Game


def _unrolled(template: Template, game: Game) -> str:
    def as_written(slot: Slot) -> str:
        return game.name_in_slot(slot.formula) or (
            f"{slot.formula} {slot.noun.rpartition('/')[2]}{'' if '/' in slot.noun else 's'}"
            if slot.noun
            else slot.formula
        )

    return filled(template, as_written)


def describe_effects(effects: Effects, game: Game) -> str:
    parts = [f"{game.label(name)} {formula}" for name, formula in effects.set.items()]
    for name, formula in effects.add.items():
        parts.append(f"{game.label(name)} {'' if formula.startswith(('-', '+')) else '+'}{formula}")
    parts += [skill.name if (skill := game.listed_skill(s)) else s for s in effects.skills]
    parts += (_unrolled(item, game) for item in effects.items)
    parts += [name for names in effects.lists.values() for name in names]
    for table in filter(None, map(game.table_named, effects.then)):
        parts.append(f"{'roll on' if table.choose == 'roll' else 'choose'} {table.name}")
    return ", ".join(parts)


def describe_row(row: Row, game: Game) -> tuple[str, str]:
    """Its text, and its note or else what it does."""
    return _unrolled(row.text, game), row.note or describe_effects(row, game)


def topic_of(table: Table, example: Character) -> Topic:
    game = example.game
    rows = game.in_force(table.rows, example.house_rules)
    if table.choose == "pick":
        choices = [Fact(*describe_row(row, game)) for row in rows]
        return Topic(table.name, "", [Section("Choose one", choices)])
    dice = table.dice_for(rows)
    texts = {
        id(row): " · ".join(filter(None, describe_row(row, game))) or "Nothing" for row in rows
    }
    if rows[0].roll:
        facts = coverage.as_facts((row.roll, texts[id(row)]) for row in rows if row.roll)
    else:
        results = list(results_of(dice) or ())
        share = max(len(results) // len(rows), 1)
        spans = (results[start : start + share] for start in range(0, len(results), share))
        facts = [
            Fact(coverage.written(span[0], span[-1]), texts[id(row)])
            for span, row in zip(spans, rows, strict=False)
        ]
    return Topic(table.name, "", [Section(dice.text, facts)])
