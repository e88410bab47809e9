import pytest

from rules.play import trackers
from rules.refusal import Refusal
from tests.dice import ScriptedDice
from tests.rules.characters.samples import mira, vale
from tests.samples import adventurer


def test_two_safe_weeks_restore_1_luck_up_to_the_maximum():
    character = vale(luck=7)
    trackers.rest(character, ScriptedDice())
    assert character.trackers["luck"] == 8
    with pytest.raises(Refusal, match="already at the maximum"):
        trackers.rest(character, ScriptedDice())


def test_conditions_are_added_changed_and_cleared():
    character = vale()
    trackers.track(character, "condition", "Wounded 2")
    trackers.track(character, "cond", "wounded +1")
    assert character.conditions == {"Wounded": 3}
    trackers.track(character, "WOUNDED", "-5")
    assert character.conditions == {}


@pytest.mark.parametrize(
    ("con", "hp", "state"),
    [
        (75, 1, "dies at -38"),
        (75, 0, "unconscious"),
        (75, -37, "unconscious"),
        (75, -38, "dead"),
        (74, -37, "dead"),
    ],
)
def test_unconsciousness_and_death(con, hp, state):
    character = mira(stats=adventurer()["stats"] | {"CON": con})
    trackers.track(character, "hp", f"={hp}")
    assert trackers.shown(character)[0].note.startswith(state)
    assert character.alive == (state != "dead")


def test_a_long_rest_refills_tech_points_and_leaves_hp_alone():
    character = mira(hp=10, tech_points=1)
    trackers.rest(character, ScriptedDice())
    assert (character.trackers["hp"], character.trackers["tech_points"]) == (10, 6)


@pytest.mark.parametrize(
    ("typed", "hp"),
    [
        ("-3", 47),
        ("+2", 52),
        ("=10", 10),
        (" − 3 ", 47),
        ("–3", 47),
        ("＋２", 52),
        ("= -5", -5),
        ("+999", 75),
    ],
)
def test_changes_as_people_type_them(typed, hp):
    character = mira(hp=50)
    trackers.track(character, "Hit points", typed)
    assert character.trackers["hp"] == hp


@pytest.mark.parametrize(
    ("what", "typed", "cause"),
    [
        ("luck", "3", "Say which you mean"),
        ("luck", "-9", "can’t be taken"),
        ("luck", "=9", "from 0 to 8"),
        ("credits", "+1.5", "not a whole number"),
        ("c", "+1", "could be Credits or Condition"),
        ("condition", "2", "name and a severity"),
        ("condition", "Luck 2", "twice"),
        ("hp", "-1", "no tracker called"),
    ],
)
def test_a_bad_change_is_refused_and_changes_nothing(what, typed, cause):
    character = vale()
    with pytest.raises(Refusal, match=cause):
        trackers.track(character, what, typed)
    assert character == vale()


def test_thousands_may_be_grouped():
    character = vale()
    trackers.track(character, "credits", "+1,200")
    assert character.trackers["credits"] == 1207
