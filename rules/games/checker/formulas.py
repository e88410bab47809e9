"""Mistakes in formulas and references, wherever in a file they stand."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import islice, product
from random import Random

from rules.characters.skills import skill_named
from rules.creation.steps.pick import Pick
from rules.creation.steps.scoring import cannot_be_set
from rules.dice import Dice, name_key
from rules.games.fields import (
    ListName,
    NumberName,
    Path,
    Problem,
    ScoreName,
    SwitchName,
    TableName,
)
from rules.games.game import Game
from rules.games.mistakes import likeliest, unknown
from rules.games.notation import Formula
from rules.games.numbers import HouseRule, Score, SkillRank, TrackerRule
from rules.games.ranges import ANY_RANK, Ranges
from rules.games.tables import Effects
from rules.games.walking import formulas_in, parts
from rules.parsing.text import fold
from rules.refusal import Refusal

_MOST_TRIES = 250


def unknown_names(game: Game) -> Iterator[Problem]:
    for path, formula in formulas_in(game.file, game):
        try:
            expression = formula.expression
        except Refusal as refusal:
            yield Problem(path, str(refusal))
            continue
        if expression.has_dice and not formula.may_roll:
            yield Problem(
                path,
                f"“{formula}” has dice, and a fixed number is needed here. {_without_dice(path)}",
            )
        for name in sorted(expression.names - formula.local_names - game.quantities.keys()):
            yield Problem(path, _no_number(_as_typed(name, formula), game))
    for path, part in parts(game.file):
        message = _effects(part, game) if isinstance(part, Effects) else _reference(part, game)
        if message:
            yield Problem(path, message)


def _without_dice(path: Path) -> str:
    if path[0] == "trackers" and path[-1] == "max":
        return (
            f"To roll it, remove this max, add [scores.{path[1]}], and give a roll step "
            f'into = "{path[1]}".'
        )
    if path[0] == "derived":
        return "To show dice on a sheet, make them the text of a table’s row."
    return "Roll into a score in a step, and use that score here."


def _as_typed(key: str, formula: str) -> str:
    start = formula.lower().replace("_", " ").find(key)
    return formula[start : start + len(key)] if start >= 0 else key


def _no_number(name: str, game: Game) -> str:
    of, _, ending = name_key(name).rpartition(" ")
    if ending in ("mod", "modifier") and isinstance(score := game.quantities.get(of), Score):
        fix = f'{score.name} has no modifier. Give it one, as in modifier = "(score - 10) / 2".'
    elif game.text_named(name):
        fix = "That is a text, which a formula can’t use. Declare it under [scores] instead."
    else:
        known = (q.id for q in game.quantities.values() if not isinstance(q, SkillRank))
        return unknown("score", name, known)
    return f"There is no score called “{name}”. {fix}"


def _reference(name: object, game: Game) -> str | None:
    match name:
        case ScoreName() if not isinstance(game.quantities.get(name_key(name)), Score):
            return unknown("score", name, game.scores)
        case NumberName() if (scores := game.set_named(name)) and name_key(
            name
        ) not in game.quantities:
            return f"{name} is a set of scores. Name each of them, such as {scores.names[0].name}."
        case NumberName() if name_key(name) not in game.quantities:
            return _no_number(name, game)
        case ListName() if not game.names_rule(name):
            return unknown("list", name, [*game.lists, game.skills.id])
        case TableName() if not game.table_named(name):
            return unknown("table", name, game.tables)
        case SwitchName():
            rule = game.quantities.get(name_key(name))
            if not (isinstance(rule, HouseRule) and rule.is_switch):
                switches = [key for key, rule in game.house_rules.items() if rule.is_switch]
                # If it is there, a score has its name, which is a mistake of its own.
                return None if name in switches else unknown("yes-or-no house rule", name, switches)
    return None


def _effects(effects: Effects, game: Game) -> str | None:
    targets = (game.quantities.get(name_key(name)) for name in (*effects.add, *effects.set))
    for target in filter(None, targets):
        is_counter = isinstance(target, TrackerRule) and not target.max
        if not (is_counter or isinstance(target, Score | SkillRank)):
            return cannot_be_set(target)
    if any(game.names_rule(name) is game.skills for name in effects.lists):
        return 'Give skills with their own key, as in skills = ["Stealth"].'
    try:
        for skill in effects.skills:
            skill_named(game, skill)
    except Refusal as refusal:
        return str(refusal)
    return None


def misspelt_names(game: Game) -> Iterator[Problem]:
    """In effects, where a slip would quietly make a new skill or drop a choice."""
    picks = [step for step in game.steps.values() if isinstance(step, Pick)]
    on_offer = {fold(e.name): e.name for step in picks for e in step.catalogue(game).built_in}
    ignores_offers = picks and not any(step.only_offered for step in picks)
    skills = [skill.name for skill in game.skills.by_name.values()]
    for path, part in parts(game.file):
        if not isinstance(part, Effects):
            continue
        for name in part.skills:
            if skills and not game.listed_skill(name) and (meant := likeliest(name, skills)):
                message = f"“{name}” is not a listed skill. Did you mean {meant}? If not, list it."
                yield Problem((*path, "skills"), message)
        if part.offers and ignores_offers:
            yield Problem((*path, "offers"), "This needs a pick step with only_offered = true.")
        for name in part.offers:
            is_known = fold(name) in on_offer or game.listed_skill(name)
            if not is_known and (meant := likeliest(name, list(on_offer.values()))):
                yield Problem((*path, "offers"), f"“{name}” is on no list. Did you mean {meant}?")


def circles(game: Game) -> Iterator[Problem]:
    uses = {
        quantity.id: {
            game.quantities[name].id
            for formula in quantity.formulas()
            for name in (formula.expression.names - formula.local_names) & game.quantities.keys()
        }
        for quantity in game.quantities.values()
    }
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        circle = " → ".join(reversed(error.args[1]))
        yield Problem(
            (), f"These formulas use each other in a circle: {circle}. Base one on a score."
        )


def risks(game: Game) -> Iterator[Problem]:
    """Formulas that some legal character would break, as by dividing by zero."""
    ranges, dice, tried = Ranges(game), Dice(Random(0)), set()
    for path, formula in formulas_in(game.file, game):
        if formula in tried or not formula.expression.names:
            continue
        tried.add(formula)
        bounds = ranges.of_names(formula, _own_range(path, game))
        may_divide = "/" in formula or "÷" in formula
        choices = [_values_to_try(*ends, len(bounds), may_divide) for ends in bounds.values()]
        for values in islice(product(*choices), _MOST_TRIES):
            try:
                formula.expression.roll(dice, dict(zip(bounds, values, strict=True)))
            except Refusal as refusal:
                named = ", ".join(
                    f"{_as_typed(n, formula)} is {v:,}" for n, v in zip(bounds, values, strict=True)
                )
                yield Problem(path, f"When {named}: {refusal} {_safeguard(formula, path, game)}")
                break


def _safeguard(formula: Formula, path: Path, game: Game) -> str:
    """No range keeps a tracker, a skill or whatever is checked from being 0."""
    names = sorted(formula.expression.names)
    local = () if path[0] == "scores" else formula.local_names
    loose = [
        name
        for name in names
        if name in local or isinstance(game.quantities.get(name), SkillRank | TrackerRule)
    ]
    fixes = []
    if len(loose) < len(names):
        fixes.append("If that can’t happen, say so in the score’s range, as in range = [1, 20].")
    if loose:
        name = _as_typed(loose[0], formula)
        fixes.append(f"Keep {name} within bounds, as in max(2, min(20, {name})).")
    return " ".join(fixes)


def _own_range(path: Path, game: Game) -> tuple[int, int]:
    """What `score` can be in the formula at that path."""
    if path[0] == "scores":
        return game.score_sets[str(path[1])].range
    return (0, game.skills.range[1]) if path[0] == "skills" else ANY_RANK


def _values_to_try(lowest: int, highest: int, names: int, may_divide: bool) -> list[int]:
    near_zero = range(-20, 101) if may_divide and names == 1 else (0, 1)
    return list(dict.fromkeys([highest, lowest, *(n for n in near_zero if lowest <= n <= highest)]))
