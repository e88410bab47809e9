from tests.bot.commands.test_gm import open_catalogue
from tests.bot.commands.test_newchar import ask_for_skills


async def test_library_entries_reach_the_wizard_beyond_25_options(table):
    await open_catalogue(table.gm, "d100 skills")
    pasted = "; ".join(f"Trade {number}" for number in range(40)) + "\nstealth"
    assert "and 35 more. Already listed" in await table.gm.fill("Add", list=pasted)
    await ask_for_skills(table.ada)
    seen = set(table.gm.options("Pick 4 skills"))
    for _ in range(5):
        await table.gm.press("Menu page")
        seen |= set(table.gm.options("Pick 4 skills"))
    assert seen >= {f"Trade {number}" for number in range(40)}
    while "Trade 9" not in table.gm.options("Pick 4 skills"):
        await table.gm.press("Menu page")
    await table.gm.pick("Pick 4 skills", "Barter", "Persuasion", "Trade 8", "Trade 9")
    assert "Trade 8, Trade 9" in await table.gm.press("Grant")


async def test_entries_can_be_renamed_and_hidden(table):
    await open_catalogue(table.gm, "d100 skills")
    await table.gm.pick("Rename or remove", "Barter")
    assert "already an entry" in await table.gm.fill("Rename", name="LORE")
    await table.gm.fill("Try again", name="Haggling")
    assert "Haggling" in table.gm.options("Rename or remove")
    while "Deception" not in table.gm.options("Rename or remove"):
        await table.gm.press("‹")
    await table.gm.pick("Rename or remove", "Deception")
    await table.gm.press("Hide")
    assert "Added 1" in await table.gm.fill("Add", list="Barter")
    card = await ask_for_skills(table.ada)
    assert "Haggling" in card
    assert "Deception" not in card
    assert "Haggling" not in await (await table.elsewhere(table.gm)).slash(
        "rules", topic="Skills (d100)"
    )


async def test_the_last_group_cannot_be_hidden(table):
    await table.gm.slash("gm library")
    for group in ("Spacer", "Soldier", "Merchant", "Drifter"):
        await table.gm.pick("Rename or remove", group)
        outcome = await table.gm.press("Hide")
    assert "needs at least 1" in outcome
    await table.ada.slash("newchar", game="night-tripper")
    assert "Forgery" in (await table.ada.press("Roll")).labels


async def test_what_a_gm_invents_on_a_card_is_remembered(table):
    await ask_for_skills(table.ada)
    await table.gm.fill("Type skills", names="Beekeeping, Lore, Stealth, Barter")
    await table.gm.press("Grant")
    assert table.query("SELECT name FROM library") == [("Beekeeping",)]
    assert "Beekeeping" in await open_catalogue(table.gm, "d100 skills")


async def test_a_servers_own_groups_play_like_the_built_in_ones(table):
    await table.gm.slash("gm library")
    groups = "\n".join(f"Guild {n}: Lore, Long Rifle, Medic, Drive, Weapon" for n in range(30))
    await table.gm.fill("Add", list=groups)
    await table.ada.slash("newchar", game="night-tripper")
    await table.ada.press("Roll")
    await table.ada.press("Menu page")
    await table.ada.pick("Choose a skill group", "Guild 9")
    await table.ada.press("Weapon (Long Rifle)")
    await table.ada.press("End career")
    assert "Long rifle" in await table.ada.fill("Name your")
