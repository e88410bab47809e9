import pytest

from rules.characters.exports import exported
from rules.play import trackers
from rules.refusal import Refusal
from tests.dice import ScriptedDice
from tests.rules.characters.samples import mira, track, vale
from tests.samples import adventurer, imported


def test_two_safe_weeks_restore_1_luck_up_to_the_maximum():
    character = vale(luck=7)
    trackers.rest(character, ScriptedDice())
    assert character.trackers["luck"] == 8
    with pytest.raises(Refusal, match="already at the maximum"):
        trackers.rest(character, ScriptedDice())


def test_conditions_are_added_changed_and_cleared():
    character = vale()
    track(character, "condition", "Wounded 2")
    track(character, "cond", "wounded +1")
    assert character.conditions == {"Wounded": 3}
    track(character, "WOUNDED", "-5")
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
    track(character, "hp", f"={hp}")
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
    track(character, "Hit points", typed)
    assert character.trackers["hp"] == hp


@pytest.mark.parametrize(
    ("what", "typed", "cause"),
    [
        ("luck", "3", "Say which you mean"),
        ("luck", "-9", "can’t be taken"),
        ("luck", "=9", "from 0 to 8"),
        ("credits", "+1.5", "not a whole number"),
        ("c", "+1", "could be Credits, Condition or Counter"),
        ("condition", "2", "name and a severity"),
        ("condition", "Luck 2", "can’t be a condition"),
        ("hp", "-1", "no tracker called"),
    ],
)
def test_a_bad_change_is_refused_and_changes_nothing(what, typed, cause):
    character = vale()
    with pytest.raises(Refusal, match=cause):
        track(character, what, typed)
    assert character == vale()


def test_thousands_may_be_grouped():
    character = vale()
    track(character, "credits", "+1,200")
    assert character.trackers["credits"] == 1207


@pytest.mark.parametrize(
    ("typed", "faces", "hp", "reason"),
    [
        ("-2d10 ogre's club", (3, 4), 43, "ogre's club"),
        ("− 2D10 + 3", (3, 4), 40, None),
        ("-1d4-3", (1,), 50, None),
        ("+1d6+WIL/10, potion", (2,), 58, "potion"),
        ("-3 fell off the 2nd floor", (), 47, "fell off the 2nd floor"),
        ("-12/2", (), 44, None),
    ],
)
def test_a_change_takes_dice_and_a_reason(typed, faces, hp, reason):
    character = mira(hp=50)
    lines = track(character, "hp", typed, *faces).lines
    assert character.trackers["hp"] == hp
    assert next((line.text for line in lines if line.label == "For"), None) == reason


@pytest.mark.parametrize("typed", ["-5+2", "-3 2d6", "-2d6 and 1d4", "2d6", "-3 4", "-"])
def test_a_change_that_could_mean_two_things_is_refused(typed):
    with pytest.raises(Refusal):
        track(mira(), "hp", typed, 1, 1)


def test_a_rolled_loss_stops_at_zero():
    character = vale(credits=3)
    track(character, "credits", "-1d6", 6)
    assert character.trackers["credits"] == 0


def test_a_counter_is_made_capped_exported_and_removed():
    character = mira()
    track(character, "Gold", "+50")
    track(character, "counter", "Armour 2/3")
    track(character, "arm", "+5")
    track(character, "XP", "=0")
    track(character, "xp", "max 100")
    track(character, "gold", "-8 rope")
    shown = [tuple(tracker)[:3] for tracker in trackers.shown(imported(exported(character)))]
    assert shown[2:] == [("Gold", 42, None), ("Armour", 3, 3), ("XP", 0, 100)]
    track(character, "gold", "Remove")
    assert list(character.counters) == ["Armour", "XP"]


@pytest.mark.parametrize(("what", "typed"), [("hpp", "+3"), ("Gold", "-3"), ("Poisoned", "2")])
def test_a_slip_makes_no_counter(what, typed):
    with pytest.raises(Refusal, match="no tracker called"):
        track(mira(), what, typed)


def test_conditions_work_in_a_game_that_declares_none():
    character = mira()
    track(character, "condition", "Prone, Blinded")
    track(character, "condition", "Poisoned 2d10 spider bite", 9, 8)
    assert imported(exported(character)).conditions == {"Prone": 1, "Blinded": 1, "Poisoned": 17}
