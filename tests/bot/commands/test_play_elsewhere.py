"""Play in an uploaded game, and on a server with several campaigns."""

from tests.game_files import delve, install, remove


async def make_delver(table, more=""):
    await install(table, delve(more=more))
    table.dice.script(*[4] * 6)
    await table.ada.make("delve")


async def test_a_game_that_declares_nothing_still_has_attacks_and_a_board(table):
    await make_delver(table)
    await table.gm.slash("fight")
    table.dice.script(17, 3, 5, 6)
    await table.ada.press("Join", about="A fight begins")
    await table.gm.fill("Add foes", foes="Rat, hp 4, damage 1d6")
    assert "▶ Vale · 🎲 17 · HP 12/12" in await table.gm.press("Start")
    assert "Give its dice" in await table.ada.slash("attack", target="Rat")
    assert "Hit: 9 damage" in await table.ada.slash("attack", target="Rat", damage="d6+STR/3")
    assert "Rat is unharmed" in await table.gm.press("Avoided")
    await table.gm.slash("attack", target="Vale", character="Rat")
    assert "HP · 12 → 6" in await table.ada.press("Vale takes it")
    await remove(table.gm, "Delve")
    assert "That fight is over" in await table.gm.press("Next turn")


async def test_a_condition_takes_dice_from_a_pool_and_so_rolls_again(table):
    await make_delver(table, '[check]\nkind = "roll-over"\ndice = "(score/4)d6kh1"\ntarget = 5')
    await table.ada.slash("track", what="condition", change="Dazed 4")
    table.dice.script(1, 2, 6, 3, 4)
    assert "STR: success" in await table.ada.slash("check", skill="STR")
    assert "STR: failure" in await table.ada.press("Roll again with Dazed")
    assert not table.dice.faces
