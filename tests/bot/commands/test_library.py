"""Deleting library entries, and pastes that could mean two things."""

import json

import pytest

from tests.bot.commands.test_gm import open_catalogue
from tests.bot.commands.test_newchar import ask_for_skills
from tests.screens import markup_of

AMBIGUOUS = "Aardvarks: History\nAardvarks: Nature"


async def test_a_servers_own_entry_can_be_deleted_and_a_built_in_one_only_hidden(table):
    await open_catalogue(table.gm, "d100 skills")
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
    await open_catalogue(table.gm, "d100 skills")
    assert "Is this what you meant?" in await table.gm.fill("Add", list=AMBIGUOUS)
    assert table.query("SELECT * FROM library") == []
    await table.restart()
    first, second = await table.gm.press_twice("Save these")
    assert "Added 2" in first
    assert "not waiting any more" in second


async def test_an_ambiguous_paste_can_be_edited_instead(table):
    await open_catalogue(table.gm, "d100 skills")
    await table.gm.fill("Add", list=AMBIGUOUS)
    opened = await table.gm.press("Edit")
    assert opened.prefilled == {"list": AMBIGUOUS}
    assert "Added 1" in await table.gm.submit(opened, list="Aardvarks")


async def open_entry(gm, catalogue, name):
    await open_catalogue(gm, catalogue)
    while name not in gm.options("Rename or remove"):
        await gm.press("Page")
    await gm.pick("Rename or remove", name)


async def test_a_waiting_card_grants_a_renamed_skill_under_its_new_name(table):
    assert "Barter" in await ask_for_skills(table.ada)
    await open_entry(table.gm, "d100 skills", "Barter")
    await table.gm.fill("Rename", name="Haggling")
    granted = await table.gm.press("Grant")
    assert "Haggling" in granted
    assert "Barter" not in granted
    assert table.query("SELECT name FROM library") == [("Haggling",)]


async def test_a_players_pick_on_a_gms_card_is_refused_and_the_menu_can_still_be_emptied(table):
    await ask_for_skills(table.ada)
    assert "Only a GM" in await table.ada.pick("Pick 4", "Barter")
    assert "Barter" not in await table.gm.pick("Pick 4")


async def test_an_edit_does_not_undo_a_rename_made_while_its_form_was_open(table):
    for gm in (table.gm, table.admin):
        await open_entry(gm, "d100 skills", "Barter")
    opened = await table.admin.press("Rename")
    await table.gm.fill("Rename", name="Haggling")
    assert "changed while your form was open" in await table.admin.submit(opened, note="Deals")
    assert table.query("SELECT name FROM library") == [("Haggling",)]
    assert "Saved Barter" in await table.admin.fill("Try again")


async def test_a_private_card_from_before_a_rename_grants_nothing_unseen(table):
    await ask_for_skills(table.ada)
    await table.admin.slash("gm queue")
    await table.admin.press("Open the oldest")
    await open_entry(table.gm, "d100 skills", "Barter")
    await table.gm.fill("Rename", name="Haggling")
    late = await table.admin.press("Grant")
    assert "did nothing" in late
    assert "Haggling" in late


@pytest.mark.parametrize("removal", ["Hide", "Delete"])
async def test_a_waiting_card_drops_a_skill_that_is_taken_off_offer(table, removal):
    await open_catalogue(table.gm, "d100 skills")
    await table.gm.fill("Add", list="Café Merchant")
    assert "Café Merchant" in await ask_for_skills(table.ada)
    await open_entry(table.gm, "d100 skills", "Café Merchant")
    await table.gm.press(removal)
    await table.gm.press("Suggest 1 more")
    assert "Café" not in await table.gm.press("Grant")
    assert table.query("SELECT name FROM library WHERE NOT hidden") == []


async def test_a_proposed_technique_follows_a_rename_and_a_granted_skill_stays(table):
    await ask_for_skills(table.ada)
    await table.gm.press("Grant")
    while "For a GM" not in json.dumps(table.ada.latest):
        await table.ada.forward()
    technique = table.gm.options("Pick 3")[0]
    for catalogue, old in (("d100 techniques", technique), ("d100 skills", "Barter")):
        await open_entry(table.gm, catalogue, old)
        await table.gm.fill("Rename", name="Renamed")
    await table.gm.press("Approve")
    made = await table.ada.exported()
    assert "Barter" in made["skills"]
    assert made["techniques"][0] == "Renamed"
    assert table.query("SELECT name FROM library") == [("Renamed",)] * 2


async def test_a_renamed_skill_is_suggested_for_its_new_name_alone(table):
    await open_entry(table.gm, "d100 skills", "Barter")
    await table.gm.fill("Rename", name="Beekeeping")
    await ask_for_skills(table.ada)
    assert "Beekeeping" not in await table.gm.press("Grant")
    await table.ben.slash("newchar", game="d100", method="roll")
    await table.ben.fill("Name and concept", name="Bo", concept="A beekeeper")
    assert table.gm.options("Pick 4 skills")[0] == "Beekeeping"


async def test_a_late_press_shows_the_finished_sheet_with_the_librarys_details(table):
    await open_catalogue(table.gm, "d100 techniques")
    await table.gm.fill("Add", list="Air Lance: tier 2, cost 4")
    await table.ada.slash("newchar", game="d100", method="point-buy")
    for person in (table.ada, table.gm, table.ada, table.ada, table.ada):
        await person.forward()
    await table.gm.fill("Type techniques", names="Air Lance\nPing\nWard")
    _, late = await table.gm.press_twice("Approve")
    assert "Air Lance · Tier 2 · Costs 4" in late


async def test_adding_ends_on_what_was_added_and_opens_its_page(table):
    await table.gm.slash("gm library")
    await table.gm.pick("Choose another list", "d100 skills")
    added = await table.gm.fill("Add", list="Zither, cooking")
    assert added.text.strip().endswith(
        "Added 1: Zither. Already listed, and left unchanged: Cooking."
    )
    await table.gm.pick("Rename or remove", "Zither")
    await table.gm.fill("Rename", name="Accordion")
    assert "Accordion" in table.gm.options("Rename or remove")


async def test_a_name_that_a_rename_set_free_is_only_said_to_be_added(table):
    await open_entry(table.gm, "d100 skills", "Barter")
    await table.gm.fill("Rename", name="Haggling")
    added = await table.gm.fill("Add", list="Barter, Lore")
    assert "Added 1: Barter. Already listed, and left unchanged: Lore." in added


async def test_an_entry_with_a_colon_in_its_name_can_be_given_details(table):
    await open_catalogue(table.gm, "d100 skills")
    await table.gm.fill("Add", list=AMBIGUOUS)
    await table.gm.press("Save these")
    await table.gm.pick("Rename or remove", "Aardvarks: History")
    saved = await table.gm.fill("Rename", note="Who dug what")
    assert "Aardvarks: History · Who dug what" in saved


async def test_details_may_have_bars_and_a_refused_name_is_told_why(table):
    await open_entry(table.gm, "d100 techniques", "Ambush")
    assert "dashes" in await table.gm.fill("Rename", name="Ambush - greater")
    saved = await table.gm.fill("Try again", name="Ambush", note="Tier 1 | 2 TP")
    assert "Ambush · Tier 1 · 2 TP" in saved


async def test_a_waiting_card_shows_an_entrys_new_details(table):
    await ask_for_skills(table.ada)
    await open_entry(table.admin, "d100 skills", "Barter")
    assert "Grant these skills" in (await table.admin.fill("Rename", note="Only in pelts")).labels
    assert "Only in pelts" in markup_of(table.ada.latest)
    assert "Skills granted" in await table.gm.press("Grant")


async def test_picking_what_was_hidden_since_brings_the_card_up_to_date(table):
    await ask_for_skills(table.ada)
    await open_entry(table.admin, "d100 skills", "Brawling")
    await table.admin.press("Hide")
    late = await table.gm.pick("Pick 4 skills", "Barter", "Brawling")
    assert "this press did nothing" in late
    assert "/newchar" not in late
    assert "Brawling" not in table.gm.options("Pick 4 skills")
    assert "Skills granted" in await table.gm.press("Grant")
