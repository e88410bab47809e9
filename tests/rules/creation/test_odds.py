from fractions import Fraction
from random import Random

import icepool
import pytest

from rules.creation.draft import Plan
from rules.creation.premade import generate
from rules.creation.steps.career import odds
from rules.dice import Dice
from rules.games.built_in import BUILT_IN_GAMES
from tests.rules.creation.test_night_tripper import career

DEAD = (0, 0)
GAME = BUILT_IN_GAMES["night-tripper"]


def death_next_term(luck, ranks):
    return odds.death_in_a_term(odds.risks(GAME.career, career().draft), luck, ranks > 0)


def survival(terms, **house_rules):
    return odds.survival(GAME.career, career(**house_rules).draft, terms)[-1]


def after_a_term(luck, ranks):
    """The career table once more, in icepool's terms and sharing no code with the rules."""
    if luck == 0:
        return DEAD

    def outcome(roll, d3):
        if roll <= 3:
            return DEAD
        if roll <= 6 and ranks:
            return luck, ranks - 1
        left = luck - (d3 if roll <= 6 else 1 if roll <= 9 else 0)
        return (left, ranks) if left > 0 else DEAD

    return icepool.map(outcome, 2 @ icepool.d6, icepool.d3)


@pytest.mark.parametrize(
    ("luck", "ranks", "chance"),
    [(10, 2, "1/12"), (3, 0, "7/36"), (2, 0, "11/36"), (1, 1, "1/2"), (1, 0, "5/6")],
)
def test_the_wizard_shows_the_known_odds(luck, ranks, chance):
    assert death_next_term(luck, ranks) == Fraction(chance)
    shown = career().set(max_luck=luck, strength=ranks, agility=0).shown
    assert f"({chance.replace('/', ' in ')})" in shown


@pytest.mark.parametrize(("terms", "chance"), [(4, 0.70571), (8, 0.45012)])
def test_a_new_character_has_the_known_odds(terms, chance):
    assert round(float(survival(terms)), 5) == chance


def test_every_next_term_matches_icepool():
    for luck in range(1, 11):
        for ranks in range(7):
            assert death_next_term(luck, ranks) == after_a_term(luck, ranks).probability(DEAD)


@pytest.mark.parametrize("nine", [1, 2])
def test_whole_careers_match_icepool(nine):
    rank = (2 @ icepool.d6).map(lambda n: [0, 0, 0, 0, 1, 1, 1, nine, 2, 2, 3][n - 2])
    state = (rank + rank).map(lambda ranks: (10, ranks))
    for terms in range(1, 11):
        state = state.map(after_a_term, star=True).simplify()
        assert survival(terms, nine_is_rank_1=nine == 1) == 1 - state.probability(DEAD)


def test_the_state_machine_dies_as_often_as_the_odds_say():
    plan = Plan(Dice(Random(7)), terms=8, must_survive=False)
    made = [generate(GAME, None, {}, plan) for _ in range(2000)]
    assert sum(m.character.alive for m in made) / 2000 == pytest.approx(0.45012, abs=0.035)


def test_the_averages_shown_to_the_gm_match_icepool():
    score = icepool.d(51) + 49
    rolled = BUILT_IN_GAMES["d100"].method("roll").figures
    assert f"{float(score.highest(8, 7).mean()):.1f}" in rolled
    assert f"skills {(4 @ score).mean()}" in rolled
