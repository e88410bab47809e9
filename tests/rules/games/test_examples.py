import re

import pytest

from rules.games.playtest import playtest
from rules.history.wording import report
from rules.play import rolling
from rules.refusal import Refusal
from tests.dice import ScriptedDice
from tests.rules.games.playing import EXAMPLES, Creation, game_of


def checked(character, name, face):
    return report(rolling.check(character, name, ScriptedDice(face)), character.game).title


@pytest.mark.parametrize("name", ["barrow-and-bell", "skyward"])
def test_an_example_is_short_and_gives_living_characters_by_every_method(name):
    lines = EXAMPLES[name].splitlines()
    assert sum(not re.search(r"\{ (roll|text) = |\{ .*rows = ", line) for line in lines) < 100
    assert not any(figures.deaths for figures in playtest(game_of(EXAMPLES[name]), 10))


def test_a_poacher_swaps_once_and_gets_a_name_and_gear_from_tables_that_lead_on():
    made = Creation(EXAMPLES["barrow-and-bell"])
    made.do("roll", dice=[1, 2, 3, 4, 4, 4, 6, 6, 5])
    made.do("swap", "Brawn", "Wits").do("swap", "Brawn", "Nerve").do("keep", dice=[10, 7])
    made.do("roll", dice=[3, 1, 2])
    made.do("roll", dice=[7, 5, 2, 6, 5, 3, 1, *[1, 2, 3], 2])

    sheet = made.sheet
    assert (sheet.name, sheet.headline) == ("Maud Thrice-Buried", "Poacher · Age 31")
    assert dict(sheet.stats) == {"Brawn": "17", "Wits": "13", "Nerve": "6"}
    assert [(t.name, t.value) for t in sheet.trackers] == [("Grit", 7), ("Pennies", 6)]
    assert sorted(made.section("Gear")) == [
        "3 candles",
        "A saint’s tooth",
        "Ball of twine",
        "Billhook (d8)",
        "Dead uncle’s satchel",
        "Goose that smells ghosts",
        "Snare wire",
    ]
    outcomes = [checked(made.character, "Nerve", face) for face in (1, 6, 7, 20)]
    assert outcomes == [f"Nerve: {o}" for o in ("critical success", "success", "failure", "fumble")]


def as_a_corsair(made):
    made.choose("Corsair").do("pick", "Rigging", "Command").do("keep", dice=[2, 2, 2, 1])
    return made.do("answer", name="Isaude")


def test_a_rolled_corsair_has_the_bonus_skills_and_modifiers_of_the_class():
    made = Creation(EXAMPLES["skyward"], "roll")
    made.do("roll", dice=[1, 3, 3, 3, 6, 5, 1, 4, 2, 2, 2, 3, 4, 4, 4, 4]).do("keep")

    sheet = as_a_corsair(made).sheet
    assert [value for _, value in sheet.stats] == ["17 (+3)", "12 (+1)", "9 (-1)", "7 (-2)", "11"]
    assert [(t.name, t.value) for t in sheet.trackers] == [
        ("HP", 15),
        ("Daring", 1),
        ("Crowns", 30),
    ]
    assert [name for name, _ in sheet.skills] == ["Boarding", "Rigging", "Command"]
    assert checked(made.character, "Boarding", 6) == "Boarding: success"
    assert checked(made.character, "Hauling", 8) == "Hauling: failure"


def test_the_array_is_placed_as_the_player_likes():
    made = Creation(EXAMPLES["skyward"], "array").do("swap", "Might", "Dash").do("keep")
    scores = as_a_corsair(made).character.scores
    assert [scores[name] for name in ("Might", "Grace", "Wits", "Dash")] == [11, 13, 12, 15]


def test_high_scores_cost_more_on_the_cost_table():
    made = Creation(EXAMPLES["skyward"], "point-buy")
    with pytest.raises(Refusal, match="1 over your 18 points"):
        made.do("type_numbers", numbers="15 15 9 8")
    made.do("type_numbers", numbers="15 15 8 8").do("keep")
    assert as_a_corsair(made).character.scores["Might"] == 17


@pytest.mark.parametrize(
    "copied",
    [
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" = ", "\xa0=\xa0").replace("    ", "\xa0\u2003"),
        lambda text: f"\ufeff\n```toml\r\n{text}```\r\n",
    ],
    ids=["old line ends", "no-break spaces", "backticks"],
)
def test_a_file_copied_from_a_page_is_the_same_game(copied):
    assert game_of(copied(EXAMPLES["skyward"])).file == game_of(EXAMPLES["skyward"]).file
