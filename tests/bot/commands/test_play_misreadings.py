"""Names that could mean two things, and screens in games unlike the built-in ones."""

import pytest

from tests.bot.commands.playing import seen_by
from tests.game_files import install
from tests.samples import adventurer, tripper

GRADED = 'kind = "graded"\ndice = "2d6"\noutcomes = { "6 or less" = "Miss", "7+" = "Strong hit" }'


async def make_with(table, check):
    """Vale, with Cool 2, in a game that has no trackers."""
    game = f"""
id = "bare"
title = "Bare"
scores.Cool.range = [0, 5]
steps = [{{ kind = "roll", into = "Cool", dice = "1d3" }}]
[check]
{check}
"""
    await install(table, game.encode())
    table.dice.script(2)
    await table.ada.make("bare")


async def start_fight(table, foes):
    await table.gm.slash("fight")
    await table.ada.press("Join", about="A fight begins")
    assert not (await table.gm.fill("Add foes", foes=foes)).refused


@pytest.mark.parametrize(
    ("dice", "faces", "shown"),
    [
        ("4dF", (1, 3, 1, 2), "🎲 -1, +1, -1, 0 → **-1**"),
        ("(score)d6cs>=5", (3, 1), "🎲 ~~3~~ ~~1~~ → **0** successes"),
        ("(score)d6cs>=5", (3, 6), "🎲 ~~3~~ 6 → **1** success ·"),
        ("(score)d6cs1", (1, 1), "🎲 1, 1 → **2** successes"),
        ("(score - 2)d6cs6", (), "🎲 **0** successes"),
    ],
)
async def test_dice_that_are_not_plainly_added_up(table, dice, faces, shown):
    await make_with(table, f'kind = "roll-over"\ndice = "{dice}"')
    table.dice.script(*faces)
    assert shown in (await table.ada.slash("check", skill="Cool")).markup


async def test_health_is_a_counter_in_any_capitals(table):
    await make_with(table, GRADED)
    await table.ada.slash("track", what="hp", change="5/5")
    await start_fight(table, "Ogre, skill 3, hp 9, damage 5")
    await table.gm.slash("attack", target="Vale", character="Ogre")
    taken = await table.ada.press("Vale takes it")
    assert "hp · 5 → 0" in taken
    assert "down · hp 0/5" in taken


@pytest.mark.parametrize(
    ("check", "result"), [(GRADED, "Miss"), ('kind = "roll-over"\ndice = "2d6"', "3")]
)
async def test_an_attack_that_the_table_judges_shows_what_to_judge_by(table, check, result):
    await make_with(table, check)
    await start_fight(table, "Ogre, skill 1, hp 9, damage 5")
    table.dice.script(1, 1)
    await table.gm.slash("attack", target="Vale", character="Ogre")
    assert seen_by(table.ada).endswith(f"Ogre attacks Vale\nIf it hits: 5 damage\nSkill: {result}")


async def test_the_start_of_a_foes_name_does_not_beat_a_group_or_a_whole_name(table):
    gm = table.gm
    await table.ada.bring(adventurer())
    await table.ben.bring(adventurer(name="Rook"))
    await table.ben.slash("crew")
    await table.ben.fill("Form a crew", name="Red")
    foes = ("Alligator", "Red dragon", "Rook's shade")
    await start_fight(table, "\n".join(f"{foe}, skill 50, hp 30" for foe in foes))
    for typed, hurt in {
        "all": {"Mira", "Rook"},
        "all, allig": {"Mira", "Rook", "Alligator"},
        "red": {"Rook"},
        "red d": {"Red dragon"},
    }.items():
        told = await gm.slash("track", what="hp", change="-1", character=typed)
        told = told.text.partition("A fight begins")[0]
        assert {name for name in ("Mira", "Rook", *foes) if name in told} == hurt
    attack = {"skill": "STR", "damage": "1"}
    assert "Mira attacks Rook\n" in await table.ada.slash("attack", target="rook", **attack)
    assert "attacks Rook's shade" in await table.ada.slash("attack", target="roo", **attack)


async def test_a_foe_with_no_numbers_does_not_give_away_a_kept_npc(table):
    await table.gm.slash("gm npc", game="d100", name="Orc Warlord")
    await table.gm.press("Keep")
    await table.gm.slash("fight", game="d100")
    refusal = await table.gm.fill("Add foes", foes="Orc")
    assert refusal.refused
    assert "Orc Warlord" in refusal
    assert "Warlord" not in seen_by(table.ada)
    assert "Orc Warlord joined" in await table.gm.fill("Add foes", foes="orc warlord")


async def test_an_attack_suggests_the_conditions_of_the_foe_whose_turn_it_is(table):
    await table.ada.bring(adventurer())
    await table.ada.slash("track", what="Condition", change="Tired")
    await start_fight(table, "Ogre, skill 50, hp 30, initiative +50")
    await table.gm.slash("track", what="Condition", change="Prone", character="Ogre")
    await table.gm.press("Start")
    assert list(await table.gm.suggestions("attack", "condition")) == ["Prone"]
    assert list(await table.ada.suggestions("attack", "condition")) == ["Tired"]


async def test_a_foes_hit_is_undone_where_the_table_can_see(table):
    await table.ada.bring(adventurer())
    await start_fight(table, "Ogre, skill 100, hp 30, damage 5")
    await table.gm.slash("attack", target="Mira", character="Ogre")
    await table.gm.press("Mira takes it", about="Needed 100")
    await table.gm.press("Undo", about="Ogre attacks")
    assert "HP · 70 → 75" in seen_by(table.ada)


async def test_clearing_a_condition_as_people_type_it(table):
    ada = table.ada
    await ada.bring(tripper())
    await ada.slash("track", what="Condition", change="Tired 1, Drunk 2, left leg injury 1")
    assert "Tired cleared" in await ada.slash("track", what="Tired", change="remove")
    assert "Drunk cleared" in await ada.slash("track", what="drunk", change="Clear")
    assert "Try left leg injury." in await ada.slash("track", what="leg", change="-1")
