"""Which house rules matter to a method of creation."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from rules.characters.character import Character
from rules.dice import name_key
from rules.games.fields import NumberName, SwitchName
from rules.games.walking import formulas_in, parts

if TYPE_CHECKING:
    from rules.games.game import Game

# Going through a large file takes too long to do for every sheet.
_METHODS_BY_RULE: WeakKeyDictionary[Game, dict[str, set[str]]] = WeakKeyDictionary()


def named_on_sheet(character: Character) -> list[str]:
    """Those that differed from their defaults and that applied to its method."""
    game, rules = character.game, character.house_rules
    if not game.changed_rules(rules):
        return []
    applied = applying_to(game, [character.method])
    return game.changed_rules({key: rules[key] for key in applied if key in rules})


def applying_to(game: Game, method_ids: Collection[str]) -> list[str]:
    """The ids of all the rules, less those that only the steps of other methods use."""
    if all(method.id in method_ids for method in game.methods):
        return list(game.house_rules)
    if game not in _METHODS_BY_RULE:
        _METHODS_BY_RULE[game] = _methods_by_rule(game)
    limited = _METHODS_BY_RULE[game]
    return [k for k in game.house_rules if k not in limited or limited[k] & set(method_ids)]


def _methods_by_rule(game: Game) -> dict[str, set[str]]:
    """For each rule that is used in creation and nowhere else."""
    in_tables = {key: _used_in(table, game) for key, table in game.tables.items()}
    found: dict[str, set[str]] = {}
    for step in game.steps.values():
        behind = (in_tables[table.id] for table in game.tables_behind(step.effects(game)))
        for key in _used_in(step, game).union(*behind):
            found.setdefault(key, set()).update(m.id for m in game.methods if step.belongs_to(m.id))
    rest = [part for key, part in game.file if key not in ("steps", "tables", "pages")]
    in_play = _used_in(rest, game)
    return {key: methods for key, methods in found.items() if key not in in_play}


def _used_in(node: object, game: Game) -> set[str]:
    names = {name_key(part) for _, part in parts(node) if isinstance(part, SwitchName | NumberName)}
    for _, formula in formulas_in(node, game):
        names |= formula.expression.names - formula.local_names
    used = {game.quantities[name].id for name in names if name in game.quantities}
    return used & game.house_rules.keys()
