import pytest

from rules.characters.exports import exported
from rules.characters.revival import brought_back
from rules.play import checkable, trackers
from rules.play.care import heal
from rules.refusal import Refusal
from tests.dice import ScriptedDice
from tests.rules.characters.samples import mira, track, vale
from tests.samples import imported


@pytest.mark.parametrize(
    ("wounds", "together", "alive"),
    [
        ("Head wound 2, Head wound 1", False, True),
        ("Head wound 2, head wound 2", False, False),
        ("Torso wound 4", False, False),
        ("Chest 1, wound to the torso 1, Gut injury 2", False, False),
        ("Head wound 3, Torso wound 3", False, True),
        ("Head wound 3, Torso wound 1", True, False),
        ("Leg wound 9, Arm wound 9, Head wound 3", True, True),
        ("Head cold 5, Wounded 5", False, True),
    ],
)
def test_wounds_to_the_head_or_torso_kill_at_4(wounds, together, alive):
    character = vale(house_rules={"head_and_torso_add": together})
    for wound in wounds.split(", "):
        track(character, "condition", wound)
    assert character.alive == alive
    assert len(character.conditions) == wounds.count(",") + 1
    assert imported(exported(character)).alive == alive


def test_a_bare_number_is_another_wound_and_a_sign_corrects_one():
    character = vale()
    track(character, "Leg wound", "1")
    track(character, "leg wound", "2 fell")
    track(character, "wound", "leg 1")
    track(character, "2nd leg", "=3")
    assert character.conditions == {"Leg wound": 1, "2nd leg wound": 3, "3rd leg wound": 1}
    assert trackers.shown(character)[-1].note == "a leg must be replaced"


def test_naming_a_wound_in_a_check_names_the_worst_in_that_place():
    character = vale(conditions={"Arm wound": 1, "2nd arm wound": 2, "Leg wound": 3})
    assert checkable.conditions_meant(character, "arm") == ["Arm wound", "2nd arm wound"]


def test_wounds_that_were_already_held_kill_nobody_until_that_place_is_hit_again():
    character = vale(conditions={"Head wound": 5})
    for what, change in (("luck", "-1"), ("condition", "Torso wound 1"), ("Head wound", "-1")):
        track(character, what, change)
    assert character.alive
    track(character, "Head wound", "1")
    assert not character.alive


def test_easing_the_wound_or_bringing_back_undoes_a_death():
    character = vale()
    track(character, "condition", "Head wound 2, Head wound 3")
    back, _ = brought_back(character, ScriptedDice())
    assert (back.alive, back.conditions) == (True, {"Head wound": 2, "2nd head wound": 1})
    track(character, "Head wound", "=0")
    assert character.alive


@pytest.mark.parametrize(("tech", "weeks"), [(0, 3), (3, 3), (4, 2), (5, 1), (9, 1)])
def test_care_takes_the_worst_wounds_weeks_less_tech_above_3(tech, weeks):
    character = vale(conditions={"Leg wound": 3, "Arm wound": 2, "Wounded": 1, "Tired": 5})
    numbers = heal(character, tech, is_free=False).numbers
    assert (numbers["time"], numbers["cost"], character.trackers["credits"]) == (weeks, 6, 1)
    assert character.conditions == {"Tired": 5}


def test_care_that_cannot_be_paid_for_heals_nothing_unless_it_is_free():
    character = vale(conditions={"Leg wound": 3}, credits=2)
    with pytest.raises(Refusal, match="takes 3 weeks and costs 3"):
        heal(character, 0, is_free=False)
    heal(character, 0, is_free=True)
    assert (character.conditions, character.trackers["credits"]) == ({}, 2)


def test_a_game_without_wounds_has_no_care():
    with pytest.raises(Refusal, match="no rule for medical care"):
        heal(mira(), 0, is_free=True)
