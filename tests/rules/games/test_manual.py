"""The tutorial and the reference say what is true."""

import re

import pytest

from rules.characters.sheets import sheet_of
from rules.games.playtest import playtest
from rules.games.schema import json_schema
from rules.history.wording import report
from rules.play import rolling
from tests.dice import ScriptedDice
from tests.rules.games.playing import DOCS, HEAD, Creation, game_of, mistakes_in

TUTORIAL = (DOCS / "writing-a-game.md").read_text("utf-8")
REFERENCE = (DOCS / "game-file.md").read_text("utf-8")
PIECES = re.findall(r"(?s)```toml\n(.*?)```", TUTORIAL)
RECIPES = dict(re.findall(r"(?s)### ([^\n]+)\n[^#]*?```toml\n(.*?)```", REFERENCE))
MODELS = json_schema()
SECTIONS = {
    "Scores": "[scores.ID]",
    "Derived": "[derived.ID]",
    "TrackerRule": "[trackers.ID]",
    "TextRule": "[texts.ID]",
    "ListRule": "[lists.ID]",
    "Skill": "[skills]",
    "Ask": "ask",
    "RollScores": "roll",
    "Buy": "buy",
    "RollOnTables": "table",
    "Pick": "pick",
    "Approve": "approve",
    "Career": "career",
    "RollOver": "[check]",
    "WoundsRule": "[wounds]",
    "Place": "[wounds]",
    "Care": "[wounds]",
    "AttackRule": "[attack]",
    "FightRule": "[fight]",
    "Table": "[tables.ID]",
}


def keys_in(text):
    return set(re.findall(r"`\[*(\w+)(?:\.ID)?\]*(?: = [^`]+)?`", text))


@pytest.mark.parametrize("count", range(1, len(PIECES) + 1))
def test_the_tutorial_is_a_working_game_after_every_piece(count):
    (figures,) = playtest(game_of("\n".join(PIECES[:count])), 3)
    assert sheet_of(figures.sample).name


def test_the_tutorial_makes_the_mouse_that_it_describes():
    made = Creation("\n".join(PIECES)).do("answer", name="Pip", wish="To see the sea")
    made.do("roll", dice=[1, 2, 3, 4, 5, 6]).do("keep").choose("Miller’s desk", dice=[4, 2])
    made.do("pick", "Squeeze", "Play dead").do("keep", dice=[5])
    assert dict(made.sheet.stats) == {"Paws": "3", "Whiskers": "8", "Heart": "11", "Scurry": "11"}
    assert [tracker[:2] for tracker in made.sheet.trackers] == [("Pluck", 7), ("Seeds", 5)]
    assert made.section("Gear") == ["3 matches", "Needle", "Crumb of cheese"]


def test_the_tutorial_quotes_a_real_mistake():
    (message,) = mistakes_in("\n".join(PIECES).replace("Heart / 2", "Hart / 2"))
    assert message in TUTORIAL


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_is_a_working_game(title):
    assert len(RECIPES) == REFERENCE.count("```toml")
    (figures,) = playtest(game_of(HEAD + RECIPES[title]), 5)
    assert figures.sample.alive


@pytest.mark.parametrize(("action", "outcome"), [("Hunt", "Partial"), ("Sway", "Bad")])
def test_the_pool_recipe_keeps_the_best_die_or_the_worse_of_two(action, outcome):
    (recipe,) = (text for title, text in RECIPES.items() if "pools" in title)
    made = Creation(HEAD + recipe).do("type_numbers", numbers="2 2 0").do("keep")
    character = made.do(
        "answer", name="Vey", **{"High concept": "Spy", "Trouble": "Debt"}
    ).character
    event = rolling.check(character, action, ScriptedDice(2, 5))
    assert report(event, character.game).title == f"{action}: {outcome}"


@pytest.mark.parametrize(("last", "title"), [(6, "Fight: success"), (5, "Fight: failure")])
def test_the_successes_recipe_rolls_a_die_for_each_point_of_skill_and_stat(last, title):
    made = Creation(HEAD + RECIPES["Counting successes"]).do("type_numbers", numbers="2 5")
    made.do("keep").do("type_numbers", numbers="1 3").do("keep").do("answer", name="Vey")
    event = rolling.check(made.character, "Fight", dice := ScriptedDice(5, 4, 1, last), modifier=1)
    assert (report(event, made.character.game).title, list(dice.faces)) == (title, [])


@pytest.mark.parametrize("model", sorted({"GameFile", *MODELS["$defs"]}))
def test_the_reference_has_every_key(model):
    keys = set(MODELS["$defs"].get(model, MODELS).get("properties", ()))
    text = REFERENCE.partition("## Recipes")[0]
    if model in SECTIONS:
        shared = text.partition("## Steps")[2].partition("###")[0] if "kind" in keys else ""
        text = (
            f"`name` {shared}" + text.partition(f"### `{SECTIONS[model]}`")[2].partition("\n#")[0]
        )
    assert not keys - keys_in(text)


@pytest.mark.parametrize(("roll", "classes"), [(8, 2), (9, 3)])
def test_a_table_read_by_a_score_can_lead_to_more_classes(roll, classes):
    text = """
[scores.INT]
[[steps]]
kind = "roll"
into = "INT"
dice = "1d20"
[[steps]]
kind = "table"
dice = "INT"
at_once = true
rows = [{ roll = "8 or less", then = "few" }, { roll = "9+", then = "all" }]
[tables]
few = { choose = "pick", into = "class", rows = ["Fighter", "Thief"] }
all = { choose = "pick", into = "class", rows = ["Fighter", "Thief", "Elf"] }
"""
    (choice,) = Creation(HEAD + text).do("roll", dice=[roll]).prompt.controls
    assert len(choice.options) == classes
