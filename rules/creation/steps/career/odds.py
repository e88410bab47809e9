"""Exact chances of surviving a career, for the safest play: give up a rank while one is left."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from rules.characters.character import Character
from rules.creation.effects import changed_by
from rules.creation.steps.career.settings import CareerSettings, Outcome
from rules.creation.steps.roll import RollScores
from rules.games.notation import looked_up
from rules.games.numbers import Score, clamped

Chances = Mapping[int, Fraction]
# About 20 ms of work. A table that needs more is left out of `/rules`.
_MOST_WORK = 60_000


class Risk(NamedTuple):
    """One way for a term to go. `lost` is None for outright death."""

    chance: Fraction
    lost: int | None
    or_rank: bool


def losses(outcome: Outcome, character: Character) -> Chances:
    chances = outcome.lose and outcome.lose.expression.distribution(character.values)
    return chances or {0: Fraction(1)}


def is_fatal(lost: int, life: int) -> bool:
    """Losing nothing kills nobody, not even someone who began at 0."""
    return lost >= max(life, 1)


def is_doomed(career: CareerSettings, outcome: Outcome, character: Character) -> bool:
    if outcome.or_rank and career.spare_ranks(character):
        return False
    return is_fatal(min(losses(outcome, character)), career.life_left(character))


def death_next_term(career: CareerSettings, character: Character) -> Fraction:
    has_rank = bool(career.spare_ranks(character))
    return death_in_a_term(risks(career, character), career.life_left(character), has_rank)


def risks(career: CareerSettings, character: Character) -> tuple[Risk, ...]:
    """The same for everyone, unless the dice depend on a score."""
    if any(formula.expression.names for formula in career.formulas()):
        return _risks(career, character)
    if not career.known_risks:
        career.known_risks.extend(_risks(career, character))
    return tuple(career.known_risks)


def _risks(career: CareerSettings, character: Character) -> tuple[Risk, ...]:
    chances: dict[tuple[int | None, bool], Fraction] = defaultdict(Fraction)
    for total, chance in (career.dice.expression.distribution(character.values) or {}).items():
        outcome = career.outcome_of(total)
        for lost, share in losses(outcome, character).items():
            chances[None if outcome.dies else max(lost, 0), outcome.or_rank] += chance * share
    return tuple(Risk(chance, *way) for way, chance in chances.items())


@lru_cache(maxsize=1024)
def death_in_a_term(ways: tuple[Risk, ...], life: int, has_rank: bool) -> Fraction:
    fatal = (
        risk.chance
        for risk in ways
        if risk.lost is None or (is_fatal(risk.lost, life) and not (risk.or_rank and has_rank))
    )
    return sum(fatal, Fraction(0))


def survival(career: CareerSettings, example: Character, most_terms: int) -> list[Fraction] | None:
    """A new character's chance to live through 1 term, 2 terms and so on, if it can be known."""
    game = example.game
    life = career.life_score(game)
    lives = _at_the_start(life, career, example) if life else {1: Fraction(1)}
    ranks: Chances | None = {0: Fraction(1)}
    for score in map(game.score, career.ranks):
        starts, floor = _at_the_start(score, career, example), max(score.settings.range[0], 0)
        ranks = ranks and starts and _added(ranks, starts, floor, most_terms)
    if not lives or not ranks or game.scores_behind(career.formulas()):
        return None
    states = tuple(((a, b), p * q) for a, p in lives.items() for b, q in ranks.items())
    return _survival(risks(career, example), states, most_terms)


def _added(ranks: Chances, starts: Chances, floor: int, most: int) -> Chances:
    added: dict[int, Fraction] = defaultdict(Fraction)
    for held, chance in ranks.items():
        for start, share in starts.items():
            added[min(held + max(start - floor, 0), most)] += chance * share
    return added


def _at_the_start(score: Score, career: CareerSettings, example: Character) -> Chances | None:
    """The chance of each value as the career begins, unless choices or tables decide it."""
    game, values = example.game, example.values
    chances: Chances = {score.start: Fraction(1)}
    for step in game.steps_for(example.method, example.house_rules):
        if step is career:
            break
        if score.id in changed_by(game, step.effects(game)):
            return None
        if score.id not in step.changes(game):
            continue
        if not isinstance(step, RollScores) or not step.is_plain(game) or step.dice is None:
            return None
        chances = defaultdict(Fraction)
        for total, chance in (step.dice.expression.distribution(values) or {}).items():
            value = values.of(looked_up(step.lookup, total)) if step.lookup else total
            chances[clamped(value, score.settings.range)] += chance
    return chances


@lru_cache(maxsize=64)
def _survival(
    ways: tuple[Risk, ...], starts: tuple[tuple[tuple[int, int], Fraction], ...], most_terms: int
) -> list[Fraction] | None:
    # Whole numbers over one denominator are far quicker than fractions.
    per_term = lcm(*(risk.chance.denominator for risk in ways))
    scale = lcm(*(chance.denominator for _, chance in starts))
    survivable = [(int(r.chance * per_term), r.lost, r.or_rank) for r in ways if r.lost is not None]
    states = Counter({state: int(chance * scale) for state, chance in starts})
    chances, work = [], 0
    for _ in range(most_terms):
        if (work := work + len(states) * len(survivable)) > _MOST_WORK:
            return None
        after = Counter[tuple[int, int]]()
        for (life, ranks), weight in states.items():
            for share, lost, or_rank in survivable:
                if or_rank and ranks:
                    after[life, ranks - 1] += weight * share
                elif not is_fatal(lost, life):
                    after[life - lost, ranks] += weight * share
        states, scale = after, scale * per_term
        chances.append(Fraction(states.total(), scale))
    return chances


def percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}"
