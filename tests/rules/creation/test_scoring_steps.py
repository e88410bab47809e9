"""The settings of `roll` and `buy` that the built-in games don't use."""

import pytest

from rules.characters.imports import beyond_creation
from rules.refusal import Refusal
from tests.rules.creation.driver import Play, game_from

DECLARED = """
scores.stats = { names = ["STR", "DEX", "WIL"], range = [3, 18] }
skills = { range = [1, 9], entries = ["Climb", "Lore", "Stealth"] }
"""
KIN = """{ kind = "table", title = "Kin", choose = "pick", rows = [
    { text = "Elf", add = { DEX = 2 } }, "Human"] }"""
COSTS = 'kind = "buy", into = "stats", points = 9, costs = { 8 = 0, 10 = 2, 12 = 4, 14 = 7 }'
ARRAY = 'kind = "roll", into = "stats", array = [15, 12, 8]'


def playing(*steps, dice=()):
    written = ", ".join(step if step.startswith("{") else f"{{ {step} }}" for step in steps)
    return Play(game_from(f"{DECLARED}steps = [{written}]"), dice=dice)


def stats(spread):
    return tuple(spread[name] for name in ("STR", "DEX", "WIL"))


def test_an_array_is_placed_freely_with_no_dice():
    play = playing(ARRAY).do("swap", "STR", "WIL").do("swap", "STR", "DEX").do("keep")
    assert stats(play.scores) == (12, 8, 15)


def test_an_array_in_order_asks_nothing_even_after_back():
    play = playing(KIN, f'{ARRAY}, place = "in-order"').do("row", "1").back().do("row", "0")
    assert (play.prompt.title, stats(play.scores)) == ("Name", (15, 14, 8))


def test_an_array_stays_as_it_was_placed_after_back():
    play = playing(KIN, ARRAY).do("row", "1").do("swap", "STR", "WIL").back().do("row", "0")
    assert stats(play.do("keep").scores) == (8, 14, 15)


def test_a_second_swap_replaces_the_first_and_a_swap_can_be_undone():
    play = playing('kind = "roll", into = "stats", dice = "1d6 + 6", place = "one-swap"')
    play.do("roll", dice=(1, 2, 3)).do("swap", "STR", "DEX").do("swap", "DEX", "WIL")
    assert stats(play.on_screen) == (7, 9, 8)
    assert play.offered == ["keep", "unswap"]
    assert stats(play.do("unswap").do("keep").scores) == (7, 8, 9)


def test_equal_rolls_need_no_placing():
    play = playing('kind = "roll", into = "stats", dice = "1d6 + 6", place = "free"')
    assert play.do("roll", dice=(4, 4, 4)).prompt.title == "Name"


def test_spare_rolls_are_dropped_and_the_rest_keep_their_order():
    play = playing('kind = "roll", into = "stats", dice = "1d6 + 6", spare = 2')
    assert stats(play.do("roll", dice=(5, 1, 6, 2, 3)).scores) == (11, 12, 9)


def test_at_once_rolls_without_a_click():
    play = playing('kind = "roll", into = "stats", dice = "3d6", at_once = true', dice=[2] * 9)
    assert (stats(play.scores), play.prompt.steps, play.draft.has_rolled) == ((6, 6, 6), 1, True)


def test_a_formula_without_dice_is_not_a_button():
    play = playing(KIN, 'kind = "roll", into = "stats", dice = "3 + 4", place = "free"')
    assert stats(play.do("row", "1").back().do("row", "0").scores) == (7, 9, 7)


def test_added_rolls_stop_at_the_top_of_the_range():
    added = 'kind = "roll", into = ["STR", "WIL"], dice = "1d6", add = true'
    play = playing(ARRAY, added).do("keep").do("roll", dice=(6, 6))
    assert stats(play.scores) == (18, 12, 14)
    assert [line.text for line in play.reports[-1].lines] == ["15 → 18, its maximum", "8 → 14"]


def test_added_points_go_on_top_of_the_scores():
    added = 'kind = "buy", into = "stats", points = 3, range = [0, 2], add = true'
    play = playing(ARRAY, added).do("keep").do("type_numbers", numbers="2 0 1")
    assert "STR 17" in play.shown
    assert stats(play.do("keep").scores) == (17, 12, 9)


def test_added_points_that_would_be_lost_are_named_while_they_can_be_moved():
    added = 'kind = "buy", into = "stats", points = 5, range = [0, 5], add = true'
    play = playing(ARRAY, added).do("keep").do("type_numbers", numbers="5 0 0")
    assert "STR stops at 18, so 2 of its 5 would be lost." in play.shown
    assert "would be lost" not in play.do("type_numbers", numbers="3 2 0").shown


def test_a_cost_table_is_shown_and_charged():
    play = playing(COSTS).do("type_numbers", numbers="14 8 8")
    assert "Points left: 2" in play.shown
    assert "14 costs 7" in play.shown
    assert stats(play.do("adjusting", "WIL").do("nudge", "1").do("keep").scores) == (14, 8, 10)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("9 8 8", "8, 10, 12 or 14, but not 9"), ("14 12 8", "2 over your 9"), ("16 8 8", "8 to 14")],
)
def test_what_a_cost_table_does_not_sell_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        playing(COSTS).do("type_numbers", numbers=typed)


def test_a_point_that_buys_nothing_is_no_dead_end():
    play = playing(COSTS).do("type_numbers", numbers="12 12 8")
    assert play.offered[0] == "spend_rest"
    assert sorted(play.do("spend_rest").do("keep").scores.values()) == [8, 10, 14]


def test_a_bonus_is_added_to_what_is_bought_and_costs_nothing():
    play = playing(KIN, COSTS).do("row", "0").do("type_numbers", numbers="8 14 10").do("keep")
    assert stats(play.scores) == (8, 16, 10)
    assert beyond_creation(play.do("answer", name="Ash").character) == []


def test_a_new_skill_takes_over_the_points_of_the_one_that_it_replaced():
    play = playing(
        f'{ARRAY}, place = "in-order"',
        'kind = "pick", list = "skills", count = 2',
        'kind = "buy", into = "skills", total = 10',
    )
    play.do("pick", "Climb", "Lore").do("keep").do("type_numbers", numbers="8 2").back()
    assert play.do("pick", "Lore", "Stealth").do("keep").on_screen == {"Lore": 2, "Stealth": 8}


def test_what_a_score_gave_is_not_held_against_a_character_when_it_later_falls():
    play = playing(
        f'{ARRAY}, place = "in-order"',
        'kind = "pick", list = "skills", count = "STR / 5"',
        'kind = "give", add = { STR = -10 }',
    )
    character = play.do("answer", name="Ash").character
    assert (len(character.skills), beyond_creation(character)) == (3, [])


def test_no_points_to_add_leave_no_result():
    play = playing(COSTS, 'kind = "buy", into = "stats", add = true, points = 0, range = [0, 1]')
    assert len(play.do("keep").events) == 1


def test_scores_of_several_sets_are_not_headed_by_the_name_of_one():
    game = game_from(
        """
        scores.body.names = ["STR", "DEX"]
        scores.mind.names = ["INT", "WIL"]
        derived.Nerve = "WIL"
        steps = [{ kind = "roll", into = ["body", "mind"], dice = "1d6" }]
        """
    )
    shown = Play(game).do("roll", dice=(1, 2, 3, 4)).shown
    assert "Stats WIL 4" in shown
    assert "From your stats Nerve 4" in shown
