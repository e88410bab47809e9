import pytest

from tests.bot.commands.playing import keep_npc
from tests.samples import tripper


def title_of(outcome):
    return outcome.messages[0]["embeds"][0]["title"]


async def test_a_roll_needs_no_character_and_shows_every_die(table):
    table.dice.script(11, 1, 6, 2, 5, 3, 4)
    rolled = await table.ada.slash("roll", dice="1D20 + 4d6r1kh3 − 2 dex save")
    assert title_of(rolled) == "23 · dex save"
    assert "1d20 (11) + 4d6r1kh3 (~~1~~, 6, ~~2~~, 5, 3) - 2 = 23" in rolled
    assert not rolled.private


async def test_names_come_from_the_active_sheet(table):
    assert "you have none here" in await table.ada.slash("roll", dice="2d6+Agility")
    await table.ada.bring(tripper())
    table.dice.script(3, 4)
    rolled = await table.ada.slash("roll", dice="2d6+Agility+pistol *leap*")
    assert rolled.refused
    rolled = await table.ada.slash("roll", dice="2d6+Agility+pistol a_b_c @everyone")
    assert title_of(rolled) == "10"
    assert "a_b_c @everyone\n🎲 2d6 (3, 4) + Agility (2) + pistol (1)" in rolled


async def test_a_repeat_gives_each_total(table):
    table.dice.script(1, 2, 6, 6)
    assert title_of(await table.ada.slash("roll", dice="2x 2d6")) == "3, 12"


@pytest.mark.parametrize("dice", ["1000d6", "1000d100kh1", "30x 33d20", "900d999 " + "ha " * 33])
async def test_a_long_roll_fits_one_reply(table, dice):
    rolled = await table.ada.slash("roll", dice=dice)
    assert len(rolled.messages) == 1
    assert "🎲" in rolled


async def test_dice_that_no_message_could_hold_come_as_a_file(table):
    _, content = await (await table.ada.slash("roll", dice="1000d1000000")).file()
    assert content.count(b",") == 999


async def test_a_secret_roll_is_revealed_once(table):
    table.dice.script(17)
    assert (await table.ada.slash("roll", dice="d20 sneak", secret=True)).private
    assert table.ben.history() == []
    await table.restart()
    _, repeat = await table.ada.press_twice("Reveal")
    assert repeat.refused
    (shown,) = table.ben.history()
    assert shown.embeds[0].title == "17 · sneak"


async def test_a_roll_with_an_npcs_numbers_is_private(table):
    name = await keep_npc(table, "night-tripper")
    await table.gm.slash("character switch", character=name)
    assert (await table.gm.slash("roll", dice="2d6+Agility")).private
    assert not (await table.gm.slash("roll", dice="2d6")).private


async def test_a_roll_works_in_a_dm(table):
    table.dice.script(4)
    result = await table.ada.actor.user.slash("roll", dice="1d6+1", secret=True)
    assert result.response.embeds[0].title == "5"


async def test_a_label_before_the_modifier_is_shown_its_place(table):
    refused = await table.ada.slash("roll", dice="1d20 sneak attack +5")
    assert "A label goes last, as in: 1d20 +5 sneak attack" in refused
    assert not (await table.ada.slash("roll", dice="1d20 +5 sneak attack")).refused
