import json
from importlib.resources import files
from itertools import pairwise

from tests.bot.commands.test_library import open_catalogue
from tests.game_files import offer
from tests.samples import adventurer


async def describe_in_library(table, name, note):
    await open_catalogue(table.gm, "d100 techniques")
    await table.gm.pick("Rename or remove", name)
    await table.gm.fill("Rename…", note=note)


async def test_the_librarys_cost_reaches_the_sheet_and_is_spent(table):
    await table.ada.bring(adventurer(techniques=["Ping", "Ward", "Air Lance"]))
    await open_catalogue(table.gm, "d100 techniques")
    await table.gm.fill("Add", list="Air Lance: tier 2, cost 4, a spear of air")
    assert "Air Lance · Tier 2 · Costs 4 · a spear of air" in await table.ada.slash("sheet")
    assert (await table.ben.pick("Use a technique", "Air")).refused
    used = await table.ada.pick("Use a technique", "Air")
    assert "Used Air Lance" in used
    assert "Tech points · 6 → 2" in used
    assert "costs 4, and Tech points is at 2" in await table.ada.pick("Use a technique", "Air")
    await describe_in_library(table, "Air Lance", "cost 1")
    assert "Nothing was spent" in await table.ada.pick("Use a technique", "Air")
    assert "2 → 1" in await table.ada.pick("Use a technique", "Air")
    assert "Tech points 2/6" in await table.ada.press("Undo")


async def test_a_technique_with_no_cost_asks_for_one(table):
    await table.ada.bring(adventurer())
    await table.ada.slash("sheet")
    asked = await table.ada.pick("Use a technique", "Ping")
    assert (await table.ada.submit(asked, cost="lots")).refused
    assert "6 → 3" in await table.ada.fill("Try again", cost="3")


async def test_a_characters_own_cost_needs_a_gm_beats_the_library_and_is_exported(table):
    await table.ada.bring(adventurer(techniques=["Blessing", "Ward", "Feint"]))
    await describe_in_library(table, "Blessing", "tier 1, cost 5")
    await table.ada.slash("character edit")
    await table.ada.fill("Technique", learn="blessing", cost="2", text="Finds machines")
    assert "Costs 5" in await table.ada.slash("sheet")
    await table.gm.press("Approve")
    document = await table.ada.exported()
    there = await table.elsewhere(table.ada)
    table.gm = there
    await there.bring(document)
    assert "Blessing · Tier 1 · Costs 2 · Finds machines" in await there.slash("sheet")


async def test_what_the_gm_types_at_the_approval_reaches_the_sheet(table):
    await table.ada.slash("newchar", game="d100", method="point-buy")
    for person in (table.ada, table.gm, table.ada, table.ada, table.ada):
        await person.forward()
    typed = "Frost Lance (Tier 1, 2 TP): a spear of air\nPing: cost 1\nWard"
    await table.gm.fill("Type techniques", names=typed)
    await table.gm.fill("Type techniques")
    made = await table.gm.press("Approve")
    assert "Frost Lance · Tier 1 · Costs 2 · a spear of air\nPing · Costs 1 · Digital" in made


async def test_the_librarys_details_are_on_an_imports_card_its_sheet_and_the_partys(table):
    await describe_in_library(table, "Blessing", "tier 1, cost 5")
    exported = json.dumps(adventurer(techniques=["Blessing", "Ward", "Feint"])).encode()
    assert "Costs 5" in await table.ada.slash("character import", file=("c.json", exported))
    assert "Costs 5" in await table.gm.press("Approve")
    await table.ben.slash("campaign show")
    assert "Costs 5" in await table.ben.pick("Open a sheet", "")


async def test_a_second_press_of_the_last_step_shows_the_librarys_details(table):
    await table.ada.slash("newchar", game="d100", method="point-buy")
    for person in (table.ada, table.gm, table.ada, table.ada, table.ada):
        await person.forward()
    await table.gm.fill("Type techniques", names="Blessing, Ward, Feint")

    async def describe():
        await describe_in_library(table, "Blessing", "tier 1, cost 5")

    _, repeat = await table.gm.press_twice("Approve", describe)
    assert "Costs 5" in repeat


async def test_the_table_is_told_when_a_gm_spends_a_players_points(table):
    await table.ada.bring(adventurer(techniques=["Blessing", "Ward", "Feint"]))
    await describe_in_library(table, "Blessing", "cost 1")
    await table.ada.slash("sheet")
    assert "as GM" not in await table.ada.pick("Use a technique", "Blessing")
    assert "By Morgan, as GM" in await table.gm.pick("Use a technique", "Blessing")


async def test_a_move_shows_its_gm_what_techniques_will_cost_there(table, club):
    await club.ada_north.bring(adventurer(techniques=["Blessing", "Ward", "Feint"]), club.robin)
    await describe_in_library(table, "Blessing", "cost 5")
    assert "Costs 5" in await table.ada.slash("campaign move", character="Mira")


async def rename_in_library(gm, old, new):
    await open_catalogue(gm, "d100 techniques")
    await gm.pick("Rename or remove", old)
    assert f"Saved {new}" in await gm.fill("Rename…", name=new)


async def test_a_technique_keeps_its_details_under_every_name_that_it_has_had(table):
    gm, names = table.gm, ["Air Lnce", "Air Lance", "Air Spear"]
    await open_catalogue(gm, "d100 techniques")
    await gm.fill("Add", list="Air Lnce: cost 4, a spear")
    await table.ada.bring(adventurer(techniques=names))
    for old, new in pairwise([*names, "Air Pike"]):
        await rename_in_library(gm, old, new)
    await describe_in_library(table, "Air Pike", "cost 5")
    sheet = await table.ada.slash("sheet")
    assert all(f"{name} · Costs 5" in sheet for name in names), sheet

    await gm.fill("Add", list="Air Lance: cost 1")
    assert "Air Lance · Costs 1" in await table.ada.slash("sheet")
    await gm.pick("Rename or remove", "Air Pike")
    await gm.press("Delete")
    await gm.fill("Add", list="Air Lnce: cost 2")
    assert "Air Spear ·" not in await table.ada.slash("sheet")


async def test_a_renamed_entry_keeps_the_tier_and_cost_that_its_game_gave_it(table):
    source = files("data").joinpath("games/d100.toml").read_text()
    source = source.replace('id = "d100"', 'id = "mine"').replace(
        'title = "d100"', 'title = "Mine"'
    )
    source = source.replace('{ name = "Ambush",', '{ name = "Ambush", tier = 2, cost = 3,')
    await offer(table.gm, source.encode())
    await table.ada.bring(adventurer(game="mine", techniques=["Backstab", "Ward", "Feint"]))
    await table.gm.slash("gm library")
    await table.gm.pick("Lists of this server", "Mine")
    await table.gm.pick("Choose another list", "Mine techniques")
    for old, new in (("Ambush", "Backstab"), ("Backstab", "Ambush")):
        await table.gm.pick("Rename or remove", old)
        await table.gm.fill("Rename…", name=new)
        assert "Backstab · Tier 2 · Costs 3 · Combat technique" in await table.ada.slash("sheet")


async def test_details_that_read_as_two_entries_are_not_blamed_on_the_name(table):
    await open_catalogue(table.gm, "d100 techniques")
    await table.gm.pick("Rename or remove", "Ambush")
    assert "Those details" in await table.gm.fill("Rename…", note="Day: hot; Night: cold")


async def test_a_change_to_a_technique_is_shown_against_the_librarys_details(table):
    await table.ada.bring(adventurer(techniques=["Ambush", "Ward", "Feint"]))
    await describe_in_library(table, "Ambush", "cost 5, a pounce")
    await table.ada.slash("character edit")
    asked = await table.ada.fill("Technique", learn="Ambush", cost="1")
    for shown in (asked, await table.gm.press("Approve")):
        assert "removed: Ambush: Costs 5 · a pounce" in shown
        assert "added: Ambush: Costs 1 · a pounce" in shown

    await table.gm.slash("character edit", character="Mira")
    pinned = await table.gm.fill("Technique", learn="Ambush", text="a pounce")
    assert "added: Ambush: Costs 1 · a pounce" in pinned
    await describe_in_library(table, "Blessing", "cost 3")
    await table.gm.slash("character edit", character="Mira")
    assert "Blessing: Costs 3" in await table.gm.fill("Technique", learn="Blessing")
