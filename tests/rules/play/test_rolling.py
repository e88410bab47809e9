import pytest

from rules.history.wording import report
from rules.play import rolling
from tests.dice import ScriptedDice
from tests.rules.characters.samples import mira, vale


def check(character, name, *faces, **options):
    return report(rolling.check(character, name, ScriptedDice(*faces), **options), character.game)


def reroll(character, die, face):
    value = rolling.rerolls(character)[die].value
    return report(rolling.reroll(character, value, ScriptedDice(face)), character.game)


@pytest.mark.parametrize(
    ("name", "modifier", "dice", "outcome"),
    [
        ("Helm", 0, (2, 3), "failure"),
        ("Helm", 0, (3, 3), "success, Impact 1"),
        ("Agility", 1, (6, 6), "success, Impact 8"),
        ("Career", 0, (3, 4), "success, Impact 1"),
        ("Medic", 0, (3, 4), "failure"),
        ("Helm", -1, (3, 3), "failure"),
    ],
)
def test_a_throw_succeeds_on_8(name, modifier, dice, outcome):
    assert check(vale(), name, *dice, modifier=modifier).title == f"{name}: {outcome}"


def test_only_the_worst_condition_that_applies_is_subtracted():
    character = vale(conditions={"Tired": 1, "Wounded": 2, "Drunk": 4})
    assert "Impact 3" in check(character, "Helm", 5, 5, conditions=["Tired", "Wounded"]).title


def test_luck_rerolls_either_die_any_number_of_times_and_the_new_die_stands():
    character = vale()
    check(character, "Helm", 1, 4)
    assert "Impact 5" in reroll(character, 0, 6).title
    assert "Impact 3" in reroll(character, 1, 2).title
    assert (character.trackers["luck"], character.scores["max_luck"]) == (6, 8)


def test_a_rerolled_1_fails_outright_and_lowers_maximum_luck():
    character = vale(luck=5)
    check(character, "Helm", 6, 2, modifier=10)
    assert reroll(character, 1, 1).title == "Helm: disaster"
    assert (
        character.trackers["luck"],
        character.scores["max_luck"],
        rolling.rerolls(character),
    ) == (4, 4, [])


def test_at_maximum_luck_0_the_character_retires():
    character = vale(luck=1)
    check(character, "Helm", 2, 2)
    reroll(character, 0, 1)
    assert (character.scores["max_luck"], character.fate) == (0, "retired")


def test_no_reroll_is_offered_without_luck():
    character = vale(luck=0)
    check(character, "Helm", 2, 2)
    assert rolling.rerolls(character) == []


@pytest.mark.parametrize(
    ("face", "modifier", "outcome"),
    [
        (70, 0, "success"),
        (71, 0, "failure"),
        (80, 10, "success"),
        (1, -70, "failure"),
        (100, 30, "success"),
    ],
)
def test_a_d100_check_is_at_or_under_with_no_criticals(face, modifier, outcome):
    assert check(mira(), "Stealth", face, modifier=modifier).title == f"Stealth: {outcome}"


def test_dodge_is_dex():
    assert check(mira(), "Dodge", 80).title == "Dodge: success"
    assert check(mira(), "Dodge", 81).title == "Dodge: failure"
