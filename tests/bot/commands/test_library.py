"""Deleting library entries, and pastes that could mean two things."""

from tests.bot.commands.test_gm import open_shelf

AMBIGUOUS = "Aardvarks: History\nAardvarks: Nature"


async def test_a_servers_own_entry_can_be_deleted_and_a_built_in_one_only_hidden(table):
    await open_shelf(table.gm, "d100 skills")
    await table.gm.fill("Add", list="Abseiling: down a rope")
    assert "Delete" not in (await table.gm.pick("Rename or remove", "Barter")).labels
    await table.gm.press("Back")
    await table.gm.pick("Rename or remove", "Abseiling")
    first, second = await table.gm.press_twice("Delete")
    assert "Deleted Abseiling: down a rope" in first
    assert "has been deleted" in second
    assert table.query("SELECT * FROM library") == []


async def test_the_last_entry_on_offer_cannot_be_deleted(table):
    await table.gm.slash("gm library")
    await table.gm.fill("Add", list="Scout: Survival, Drive, Long Rifle, Medic, Weapon")
    for group in ("Spacer", "Soldier", "Merchant", "Drifter"):
        await table.gm.pick("Rename or remove", group)
        await table.gm.press("Hide")
    await table.gm.pick("Rename or remove", "Scout")
    assert "needs at least 1" in await table.gm.press("Delete")


async def test_an_ambiguous_paste_is_shown_before_it_is_saved(table):
    await open_shelf(table.gm, "d100 skills")
    assert "Is this what you meant?" in await table.gm.fill("Add", list=AMBIGUOUS)
    assert table.query("SELECT * FROM library") == []
    await table.restart()
    first, second = await table.gm.press_twice("Save these")
    assert "Added 2" in first
    assert "not waiting any more" in second


async def test_an_ambiguous_paste_can_be_edited_instead(table):
    await open_shelf(table.gm, "d100 skills")
    await table.gm.fill("Add", list=AMBIGUOUS)
    opened = await table.gm.press("Edit")
    assert opened.prefilled == {"list": AMBIGUOUS}
    assert "Added 1" in await table.gm.submit(opened, list="Aardvarks")
