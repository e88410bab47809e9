from rules.games import GAMES
from tests import toy_game


async def test_a_game_defined_only_here_works_in_every_command(table, monkeypatch):
    monkeypatch.setitem(GAMES, "goblin", toy_game.GAME)
    await table.restart()
    await table.gm.slash("gm setup")
    await table.gm.pick("Change a house rule", "Big teeth")
    table.dice.script(11)
    await table.ada.make("goblin", "Snag")

    sheet = await table.ada.slash("sheet")
    assert all(part in sheet for part in ("Snag", "Biting 1", "Teeth 11/12", "Big teeth"))
    assert "11 → 8" in await table.ada.slash("track", what="teeth", change="-3")
    assert "no rule for resting" in await table.ada.slash("rest")
    assert "no skill or stat" in await table.ada.slash("check", skill="Biting")
    assert "By Morgan" in await table.ada.slash("character history")
    assert "Big teeth: on" in await table.ada.slash("rules", topic="House rules (Goblin)")
    assert "Grub" in await table.gm.slash("gm npc", game="goblin")
    await table.ada.slash("character edit")
    await table.ada.fill("Name and notes", notes="Owes the boss")
    await table.ben.bring(await table.ada.exported())
    assert "Owes the boss" in await table.ben.press("Notes")
