import pytest
from rules.d100.character import Adventurer
from rules.night_tripper.character import Tripper

from rules.crew import Ship, best_in_each_skill, skills_nobody_has
from rules.prompts import Action
from rules.refusal import Refusal
from rules.sheet import differences
from tests.dice import ScriptedDice
from tests.samples import adventurer, tripper


def vale(**changes):
    return Tripper.model_validate(tripper(**changes))


def mira(**changes):
    return Adventurer.model_validate(adventurer(**changes))


def reroll(character, die, face):
    return character.reroll(character.rerolls()[die].value, ScriptedDice(face))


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
    assert vale().check(name, modifier, [], ScriptedDice(*dice)).title == f"{name}: {outcome}"


def test_only_the_worst_condition_that_applies_is_subtracted():
    character = vale(conditions={"Tired": 1, "Wounded": 2, "Drunk": 4})
    assert "Impact 3" in character.check("Helm", 0, ["Tired", "Wounded"], ScriptedDice(5, 5)).title


def test_luck_rerolls_either_die_any_number_of_times_and_the_new_die_stands():
    character = vale()
    character.check("Helm", 0, [], ScriptedDice(1, 4))
    assert "Impact 5" in reroll(character, 0, 6).title
    assert "Impact 3" in reroll(character, 1, 2).title
    assert (character.luck, character.max_luck) == (6, 8)


def test_a_rerolled_1_fails_outright_and_lowers_maximum_luck():
    character = vale(luck=5)
    character.check("Helm", 10, [], ScriptedDice(6, 2))
    assert reroll(character, 1, 1).title == "Helm: disaster"
    assert (character.luck, character.max_luck, character.rerolls()) == (4, 4, [])


def test_at_maximum_luck_0_the_character_retires():
    character = vale(luck=1)
    character.check("Helm", 0, [], ScriptedDice(2, 2))
    reroll(character, 0, 1)
    assert (character.max_luck, character.fate) == (0, "retired")


def test_no_reroll_is_offered_without_luck():
    character = vale(luck=0)
    character.check("Helm", 0, [], ScriptedDice(2, 2))
    assert character.rerolls() == []


def test_two_safe_weeks_restore_1_luck_up_to_the_maximum():
    character = vale(luck=7)
    character.rest()
    assert character.luck == 8
    with pytest.raises(Refusal, match="already at its maximum"):
        character.rest()


def test_conditions_are_added_changed_and_cleared():
    character = vale()
    character.track("condition", "Wounded 2")
    character.track("cond", "wounded +1")
    assert character.conditions == {"Wounded": 3}
    character.track("WOUNDED", "-5")
    assert character.conditions == {}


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
    assert mira().check("Stealth", modifier, [], ScriptedDice(face)).title == f"Stealth: {outcome}"


def test_dodge_is_dex():
    assert mira().check("Dodge", 0, [], ScriptedDice(80)).title == "Dodge: success"
    assert mira().check("Dodge", 0, [], ScriptedDice(81)).title == "Dodge: failure"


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
    character.track("hp", f"={hp}")
    assert character.trackers()[0].note.startswith(state)
    assert character.alive == (state != "dead")


def test_a_long_rest_refills_tech_points_and_leaves_hp_alone():
    character = mira(hp=10, tech_points=1)
    character.rest()
    assert (character.hp, character.tech_points) == (10, 6)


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
    character.track("Hit points", typed)
    assert character.hp == hp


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
        character.track(what, typed)
    assert character == vale()


def test_thousands_may_be_grouped():
    character = vale()
    character.track("credits", "+1,200")
    assert character.credits == 1207


def test_derived_values_follow_a_stat_and_wounds_carry_over():
    before = mira(hp=70)
    after = before.edited(Action("stat", fields={"what": "constitution", "value": "+5"}))
    assert (after.hp, after.max_hp, after.dies_at) == (75, 80, -40)
    changes = {line.label: line.text for line in differences(before.sheet(), after.sheet())}
    assert changes == {"CON": "75 → 80", "Maximum HP": "75 → 80"}


def test_a_new_maximum_neither_kills_nor_revives():
    lower = Action("stat", fields={"what": "CON", "value": "50"})
    higher = Action("stat", fields={"what": "CON", "value": "100"})
    assert mira(hp=-30).edited(lower).alive
    assert not mira(hp=-38, alive=False).edited(higher).alive


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        (("pistol", "+1"), {"Helm": 2, "Weapon (Pistol)": 2}),
        (("helm", "0"), {"Weapon (Pistol)": 1}),
        (("Cooking", "1"), {"Helm": 2, "Weapon (Pistol)": 1, "Cooking": 1}),
    ],
)
def test_a_skill_can_be_raised_removed_or_added(typed, skills):
    action = Action("skill", fields=dict(zip(("what", "value"), typed, strict=True)))
    assert vale().edited(action).skills == skills


@pytest.mark.parametrize(("price", "payment"), [(1000, 15), (1001, 16), (200, 3), (1, 1), (0, 0)])
def test_a_ship_costs_one_and_a_half_percent_a_month_rounded_up_for_100_months(price, payment):
    ship = Ship(name="Heron", price=price)
    assert (ship.monthly_payment, ship.debt) == (payment, payment * 100)


def test_a_crews_best_and_its_gaps():
    crew = [vale(), vale(name="Rook", skills={"Helm": 2, "Medic": 1, "Weapon (Pistol)": 3})]
    assert best_in_each_skill(crew) == [
        ("Helm", 2, ["Vale", "Rook"]),
        ("Medic", 1, ["Rook"]),
        ("Weapon (Pistol)", 3, ["Rook"]),
    ]
    assert skills_nobody_has(crew, ["Helm", "Drive"]) == ["Drive"]
