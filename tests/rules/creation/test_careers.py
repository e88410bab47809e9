"""What a career says of its dangers, and the settings that Night Tripper doesn't use."""

from random import Random

import pytest

from rules.creation.draft import Plan
from rules.creation.premade import generate
from rules.dice import Dice
from rules.library import Entry
from rules.refusal import Refusal
from tests.rules.creation.driver import Play, game_from
from tests.rules.creation.test_night_tripper import CLOSE_CALL, INJURY, SAFE, career

GUILD = '{ name = "Guild", skills = ["Lore", "Climb"] }'
QUIET = '{ roll = "1-6", name = "Quiet years", add = { coins = 2 } }'
WEARING = '{ roll = "1-6", name = "Hard years", lose = "1d2" }'


def serving(settings="", outcomes=QUIET, groups=GUILD, health=3):
    game = game_from(
        f"""
        scores.health = {{ range = [0, 9], start = {health} }}
        scores.might = {{ range = [0, 9], start = 1 }}
        trackers.coins = {{}}
        [[steps]]
        kind = "career"
        dice = "1d6"
        free_skill = false
        groups = [{groups}]
        outcomes = [{outcomes}]
        {settings}
        """
    )
    return Play(game)


def test_the_career_says_what_kills():
    assert "a roll of 2 or 3, or Luck reaching 0" in career().shown


def test_the_career_says_why_the_odds_jump():
    assert "can take the last of it" not in career(ranks=(2, 2)).set(max_luck=4).shown
    shown = career(ranks=(2, 2)).set(max_luck=3).shown
    assert "With 3 Luck and no Strength or Agility to give up, a roll of 4" in shown
    assert "count on your giving up Strength or Agility" in career().set(max_luck=3).shown


@pytest.mark.parametrize(("luck", "tone"), [(1, "refuse"), (3, "plain"), (4, "forward")])
def test_a_loss_that_can_kill_is_never_a_blue_button(luck, tone):
    play = career().set(max_luck=luck).do("serve", dice=(*INJURY, 3))
    assert play.control("lose_life").tone == tone
    assert ("is certain to kill you" in play.shown) == (tone == "refuse")


def test_a_term_of_certain_death_is_a_red_button():
    play = serving('life = "health"', WEARING, health=1)
    assert (play.control("serve").tone, play.control("end").tone) == ("refuse", "forward")


def test_a_term_of_certain_death_that_cannot_be_refused_is_not_a_button():
    play = serving('life = "health"\nfewest_terms = 2', WEARING)
    assert not play.do("serve", dice=(1, 1, 2, 1, 1, 1)).character.alive


@pytest.mark.parametrize("skill_die", [6, 2], ids=["promotion", "weapon"])
@pytest.mark.parametrize(("roll", "loss"), [(CLOSE_CALL, ()), (INJURY, (1,))])
def test_nobody_picks_a_skill_in_a_term_that_has_already_killed_them(skill_die, roll, loss):
    play = career(skill="Weapon (Scattergun)", ranks=(2, 2)).set(max_luck=1)
    assert not play.do("serve", dice=(*roll, skill_die, *loss)).character.alive


def test_a_skill_is_still_picked_in_a_term_that_only_might_kill():
    play = career(ranks=(2, 2)).set(max_luck=2).do("serve", dice=(*INJURY, 6))
    assert play.prompt.title == "Promotion"


def test_a_career_needs_no_life_ranks_promotion_or_choice_of_group():
    play = serving()
    assert (play.offered, play.draft.skills) == (["serve", "end"], {})
    assert "kills" not in play.shown
    draft = play.do("serve", dice=(4, 2)).draft
    assert (draft.skills, draft.trackers, draft.scores["terms"]) == ({"Climb": 1}, {"coins": 2}, 1)


def test_a_career_lasts_from_its_fewest_terms_to_its_most():
    play = serving("fewest_terms = 1\nmost_terms = 2")
    assert play.offered == ["serve"]
    assert play.do("serve", dice=(1, 1)).offered == ["serve", "end"]
    assert play.do("serve", dice=(1, 1)).prompt.title == "Name"


def test_the_blue_button_ends_the_career_after_the_usual_terms():
    play = serving("usual_terms = 1")
    assert play.control("serve").tone == "forward"
    assert play.do("serve", dice=(1, 1)).control("end").tone == "forward"


def test_the_only_rank_that_can_be_lost_is_lost_without_asking():
    play = serving('ranks = "might"', '{ roll = "1-6", name = "Hurt", or_rank = true }')
    assert play.do("serve", dice=(1, 1)).scores["might"] == 0
    assert play.do("serve", dice=(1, 1)).scores["terms"] == 2


def test_losing_nothing_kills_nobody_as_the_odds_say():
    play = serving('life = "health"', WEARING.replace("1d2", "1d2 - 1"), health=0)
    assert "1 in 2" in play.shown
    assert play.do("serve", dice=(1, 1, 1)).draft.alive


def test_a_career_can_allow_several_switches():
    play = serving("switches = 2", groups=f"{GUILD}, {GUILD.replace('Guild', 'Watch')}")
    play.do("group", "Guild").do("serve", dice=(1, 1)).do("switch").do("group", "Watch")
    assert "Switches left: 1" in play.do("switch").shown
    assert "switch" not in play.do("group", "Guild").offered


def test_staying_is_the_way_forward_once_a_gm_has_hidden_every_other_group():
    play = career().do("serve", dice=(*SAFE, 1)).do("switch")
    play.stock(*(Entry(n.lower(), n, hidden=True) for n in ("Soldier", "Merchant", "Drifter")))
    assert [(c.verb, c.tone) for c in play.prompt.controls] == [("stay", "forward")]


def test_a_premade_character_serves_exactly_the_terms_asked_for_or_is_refused():
    game = serving("most_terms = 30").game
    assert generate(game, None, {}, Plan(Dice(Random(1)), 30)).character.scores["terms"] == 30
    with pytest.raises(Refusal, match="from 0 to 30 terms"):
        generate(game, None, {}, Plan(Dice(Random(1)), 31))


def test_a_group_that_a_gm_renames_is_not_offered_to_those_already_in_it():
    play = serving("switches = 1", groups=f"{GUILD}, {GUILD.replace('Guild', 'Watch')}")
    play.stock(Entry("guild", "College", "Lore, Climb")).do("group", "College")
    play.do("serve", dice=(1, 1)).do("switch").stock(Entry("guild", "Academy", "Lore, Climb"))
    assert play.offered == ["Watch", "stay"]
