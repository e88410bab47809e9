"""What is typed into the forms of creation, as it comes from a phone."""

import pytest

from rules.refusal import Refusal
from tests.rules.creation.driver import Play


def granting():
    return Play("d100", "point-buy").do("answer", name="Mira", concept="A smuggler")


def choosing_techniques():
    return granting().do("keep").do("keep").do("keep")


def test_an_invented_name_can_be_respelled_and_a_listed_one_keeps_its_spelling():
    play = choosing_techniques().do("type", names="dragons breath, zap, steady aim")
    play.do("type", names="Dragon’s Breath, Zap, STEADY AIM")
    assert play.on_screen == ["Dragon’s Breath", "Zap", "Steady Aim"]


def test_too_few_names_are_counted_before_any_is_called_too_long():
    with pytest.raises(Refusal, match="exactly 4 names, not 1, with commas"):
        granting().do("type", names="investigation marksmanship streetwise persuasion")


@pytest.mark.parametrize(
    "typed",
    [
        "Fireball: 2 tp\nheal\nblink",
        "Fireball: 2 tp\nHeal\nTalk to the machines",
        "Fireball: 2 tp, Heal, Blink",
        "Fireball (2 tp), heal (1 tp) and blink (1 tp)",
    ],
)
def test_a_cost_is_kept_whatever_follows_it(typed):
    play = choosing_techniques().do("type", names=typed)
    play.do("type", names=play.control("type").fields[0].default)
    character = play.do("keep").do("approve").character
    assert character.descriptions["techniques"]["Fireball"].cost == 2
    assert len(character.lists["techniques"]) == 3


@pytest.mark.parametrize("last", ["Look over there!", "Talk to machines."])
def test_as_many_lines_as_names_wanted_are_a_name_each(last):
    play = choosing_techniques().do("type", names=f"Fireball: 2 tp\nHeal\n{last}")
    assert play.on_screen == ["Fireball", "Heal", last.rstrip(".")]
    assert "Fireball 2 tp" in play.shown


def test_a_listed_skill_is_recognised_with_a_space_more_or_less():
    play = granting().do("type", names="street wise, firstaid, Barter, first")
    assert play.on_screen == ["Streetwise", "First Aid", "Barter", "first"]


@pytest.mark.parametrize("typed", ["stealth 70", "Stealth (70)", "Stealth 70%"])
def test_a_listed_skill_with_a_score_does_not_become_a_new_skill(typed):
    with pytest.raises(Refusal, match="names alone"):
        granting().do("type", names=f"Barter, Piloting, Zero-G 2, {typed}")


def test_skills_picked_by_hand_do_not_quote_a_concept_that_was_rewritten():
    play = granting()
    picked = play.do("pick", *reversed(play.on_screen)).on_screen
    play.do("send_back", note="No crime").do("answer", name="Mira", concept="A baker")
    assert play.on_screen == picked
    assert "smuggler" not in play.shown


@pytest.mark.parametrize("typed", ["70 80", "str 8O"])
def test_the_example_in_a_refusal_of_numbers_is_accepted(typed):
    play = granting().do("keep")
    with pytest.raises(Refusal) as refused:
        play.do("type_numbers", numbers=typed)
    play.do("type_numbers", numbers=str(refused.value).split("“")[1].split("”")[0])


@pytest.mark.parametrize(
    ("typed", "items"),
    [("None.", []), ("nothing", []), ("N/A", []), ("Nothing but rope", ["Nothing but rope"])],
)
def test_equipment_typed_as_none_is_empty(typed, items):
    play = choosing_techniques().do("keep").do("gear1", equipment=typed)
    assert play.do("approve").character.lists["equipment"] == items
