import pytest

from rules.games.built_in import BUILT_IN_GAMES
from rules.play import rolling
from rules.play.fights import attacks, foes, harm
from rules.play.fights.settings import FightRule
from rules.play.fights.turns import Combatant, Fight
from rules.refusal import Refusal
from tests.dice import ScriptedDice
from tests.rules.characters.samples import vale

TRIPPER, D100 = BUILT_IN_GAMES["night-tripper"], BUILT_IN_GAMES["d100"]


def modifier(weapon, typed):
    try:
        return attacks.range_meant(TRIPPER, f"Weapon ({weapon})", typed)[1]
    except Refusal:
        return None


@pytest.mark.parametrize(
    ("weapon", "modifiers"),
    [
        ("Pistol", [0, 0, -2, None]),
        ("Scattergun", [2, 0, None, None]),
        ("Carbine", [1, 1, -1, -2]),
        ("Long Rifle", [-2, 1, 1, 1]),
    ],
)
def test_ranged_modifiers_are_the_books(weapon, modifiers):
    assert [modifier(weapon, typed) for typed in ("10 m", "30M", "200 metres", "1km")] == modifiers
    assert [modifier(weapon, typed) for typed in ("1", "11 m", "31", "0.5 km")] == modifiers
    assert modifier(weapon, "1001 m") is None


@pytest.mark.parametrize("weapon", ["Unarmed", "Armed Melee"])
def test_melee_modifiers_are_the_books(weapon):
    assert [modifier(weapon, t) for t in ("adv", "Matched", "dis", "10 m", "")] == [
        2,
        1,
        0,
        None,
        None,
    ]


@pytest.mark.parametrize(
    ("lower", "wound"),
    list(enumerate(["Leg", "Arm", "Torso", "Torso", "Head", "Head"], 1)),
)
def test_the_lower_die_says_where_and_the_impact_how_badly(lower, wound):
    character = vale()
    check = rolling.check(character, "Weapon (Pistol)", ScriptedDice(6, lower))
    assert (
        str(attacks.hit_of(character, check, "", ScriptedDice(), None)) == f"{wound} wound {lower}"
    )


def test_armour_stops_one_attack_for_each_point_or_item():
    character = vale(gear=["Armored vest"], counters={"Armour": {"value": 1}})
    harm.use_up_armour(character)
    assert (character.counters["Armour"].value, character.lists["gear"]) == (0, ["Armored vest"])
    harm.use_up_armour(character)
    with pytest.raises(Refusal, match="none left"):
        harm.use_up_armour(character)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("3 bandits, skill 55, hp 20", ["Bandit 1", "Bandit 2", "Bandit 3"]),
        ("2x Wolves; HP: 20; Skill 55%", ["Wolf 1", "Wolf 2"]),
        ("zombies x2 (20 hp, 55 skill)", ["Zombie 1", "Zombie 2"]),
        ("an ogre with skill 55 and hp 20", ["Ogre"]),
        ("Guard 7 hp 20 skill 55", ["Guard 7"]),
        ("rat，skill ５５，hp 20", ["Rat 2"]),
    ],
)
def test_a_line_of_foes_as_a_gm_might_type_it(line, names):
    read = [foe.character for foe in foes.read(D100, {}, line, ["Rat"], ScriptedDice())]
    assert [foe.name for foe in read] == names
    assert {(foe.skills["Skill"], foe.counters["HP"].value) for foe in read} == {(55, 20)}


@pytest.mark.parametrize(
    "line",
    [
        "bandits",
        "3 bandits, hp 20",
        "ogre, speed fast 3, skill 5, hp 2",
        "31 rats, skill 1, hp 1",
        "hp 2",
    ],
)
def test_a_line_that_is_not_wholly_understood_is_refused(line):
    with pytest.raises(Refusal):
        foes.read(D100, {}, line, [], ScriptedDice())


def test_someone_who_joins_after_their_initiative_waits_for_the_next_round():
    fight, rule, turns = Fight(game_id="any"), FightRule(), []
    fight.add(Combatant(initiative=10), rule)
    fight.next_turn(rule, {1})
    for initiative in (15, 5):
        fight.add(Combatant(initiative=initiative), rule)
    for _ in range(3):
        fight.next_turn(rule, {1, 2, 3})
        turns.append((fight.round, fight.current))
    assert turns == [(1, 3), (2, 2), (2, 1)]


def test_a_distance_may_be_spelled_out():
    typed = ("1 meter", "30 feet", "40 ft.", "1,000 m", "1 kilometre")
    assert [modifier("Long Rifle", distance) for distance in typed] == [-2, -2, 1, 1, 1]
