"""How low and high a game's numbers can go."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules import limits
from rules.dice.arithmetic import Bounds
from rules.games.notation import Formula
from rules.games.numbers import (
    Derived,
    HouseRule,
    Modifier,
    Quantity,
    Score,
    SkillRank,
    clamped,
)

if TYPE_CHECKING:
    from rules.games.game import Game

# What `score` and `stat` are taken to be, where the checker can't tell.
ANY_RANK = (0, 100)


class Ranges(dict[str, Bounds]):
    """By `name_key`, each worked out when it is first needed."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def __missing__(self, key: str) -> Bounds:
        found = self[key] = self._of_quantity(self._game.quantities[key])
        return found

    def of_names(self, formula: Formula, own: Bounds = ANY_RANK) -> dict[str, Bounds]:
        names = formula.expression.names
        return {name: own if name in formula.local_names else self[name] for name in names}

    def of(self, formula: Formula, own: Bounds = ANY_RANK) -> Bounds:
        return formula.expression.bounds(self.of_names(formula, own))

    def _of_any(self, formulas: list[Formula], own: Bounds = ANY_RANK) -> Bounds:
        ends = [end for formula in formulas for end in self.of(formula, own)]
        widest = -limits.NUMBER, limits.NUMBER
        return clamped(min(ends), widest), clamped(max(ends), widest)

    def _of_quantity(self, quantity: Quantity) -> Bounds:
        match quantity:
            case Score():
                return quantity.settings.range
            case Modifier():
                return self._of_any(quantity.formulas(), quantity.score.settings.range)
            case SkillRank():
                return min(0, self._game.skills.range[0]), self._game.skills.range[1]
            case Derived():
                return self._of_any(list(quantity.lookup.values()) or [quantity.formula])
            case HouseRule():
                return quantity.bounds
        return quantity.lowest, self._of_any([quantity.max])[1] if quantity.max else limits.NUMBER


def bounds(formula: Formula, game: Game) -> Bounds:
    return Ranges(game).of(formula)


def typical(formula: Formula, game: Game) -> dict[str, int]:
    return {name: sum(ends) // 2 for name, ends in Ranges(game).of_names(formula).items()}
