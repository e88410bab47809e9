"""What a new version of an uploaded game does to everything that was there before."""

import gc
import weakref

import pytest

from bot.store import games
from rules import limits
from rules.creation import ceiling
from tests.bot.commands.test_gm import open_setup
from tests.game_files import delve, fantasy, install, offer, remove, upload

LEFT_BEHIND = "On an earlier version"
WITH_ARMOUR = '[derived.Armour]\nformula = "STR + 100"'
RULES = '[house_rules.grim]\nname = "Grim"\n[house_rules.purse]\ndefault = 5\nrange = [1, 9]\n'


async def make(person, face, name):
    person.table.dice.script(*[face] * 6)
    await person.make("delve", name=name)


def versions(table):
    return table.query("SELECT count(*) FROM games")[0][0]


async def test_a_finished_character_moves_on_only_if_it_is_legal(table):
    await offer(table.gm, delve())
    await make(table.ada, 2, "Weak")
    await make(table.ben, 6, "Strong")
    await table.admin.slash("newchar", game="delve")
    checked = await upload(table.gm, delve(top=12, more=WITH_ARMOUR))
    assert "1 finished character will move to it" in checked
    assert "earlier version: Strong" in checked
    assert "1 character in the making" in checked
    assert "Armour" not in await table.ada.slash("sheet")
    await table.gm.press("Use this version")
    assert "Armour 106" in await table.ada.slash("sheet")
    assert LEFT_BEHIND in await table.ben.slash("sheet")
    await make(table.admin, 6, "Begun")
    assert "STR 18" in await table.admin.slash("sheet")


async def test_a_character_never_falls_back_from_a_version_that_it_reached(table):
    await offer(table.gm, delve())
    await make(table.ada, 6, "Strong")
    await offer(table.gm, delve(more=WITH_ARMOUR))
    await offer(table.gm, delve(top=12))
    assert "Armour 118" in await table.ada.slash("sheet")
    assert versions(table) == 2
    await offer(table.gm, delve(more=WITH_ARMOUR.replace("100", "200")))
    await remove(table.gm, "Delve")
    assert "Armour 218" in await table.ada.slash("sheet")


async def test_the_same_file_changes_nothing_and_an_older_one_can_come_back(table):
    await offer(table.gm, delve())
    await make(table.ada, 6, "Strong")
    assert "Delve is unchanged" in await upload(table.gm, delve())
    await offer(table.gm, delve(top=12))
    await offer(table.gm, delve())
    assert LEFT_BEHIND not in await table.ada.slash("sheet")
    assert versions(table) == 1


async def test_the_second_of_two_gms_uploads_again_to_replace_the_firsts_file(table):
    await upload(table.gm, delve())
    await offer(table.admin, delve(top=12))
    assert "uploaded another version" in await table.gm.press("Offer it")
    await table.admin.slash("gm games")
    await table.admin.pick("Remove a game", "Delve")
    assert "Delve is updated" in await offer(table.gm, delve())
    assert "replaced by a new version" in await table.admin.press("Remove it")


async def test_files_that_nobody_offers_are_not_kept(table):
    for number in range(limits.GAME_TRIALS + 1):
        await upload(table.gm, delve(title=f"Try {number}"))
    assert versions(table) == limits.GAME_TRIALS
    assert "not waiting any more" in await table.gm.press("Offer it", about="Try 0")
    await table.gm.press("Discard")
    assert versions(table) == limits.GAME_TRIALS - 1


async def test_a_server_keeps_only_so_many_versions(table, monkeypatch):
    monkeypatch.setattr(limits, "GAME_VERSIONS", 1)
    await offer(table.gm, delve())
    assert "characters still need them" in await upload(table.gm, delve(top=12))
    assert versions(table) == 1


async def test_house_rules_carry_over_where_they_fit_and_the_rest_follow_the_file(table):
    await offer(table.gm, delve(more=RULES))
    await open_setup(table.gm, "House rules")
    await table.gm.pick("Another game", "Delve")
    await table.gm.pick("Change a house rule", "Grim")
    await offer(table.gm, delve(more=RULES.replace("5", "7")))
    shown = await table.gm.pick("Change a house rule", "Purse")
    assert "Grim: on" in shown
    assert "Purse: 7 (default)" in shown
    await table.gm.fill("Set Purse", number="9")
    assert "does not fit: Purse" in await offer(table.gm, delve(more=RULES.replace("9", "6")))
    await offer(table.gm, delve())
    assert "changed that rule" in await table.gm.pick("Change a house rule", "Grim")


async def test_a_game_that_is_switched_off_stays_off_with_new_methods(table):
    await open_setup(table.admin, "Games")
    await offer(table.gm, delve())
    await table.admin.pick("Games on offer", "Night")
    assert "Delve" in await table.ada.suggestions("newchar", "game"), "that menu did not list it"
    await table.admin.pick("Games on offer", "Night")
    assert "stays switched off" in await offer(table.gm, delve(more="[methods.quick]"))
    assert "switched that off" in await table.ada.slash("newchar", game="del")


async def test_library_entries_carry_over_and_never_leave_too_few(table):
    await offer(table.gm, delve())
    await table.gm.slash("gm library")
    await table.gm.pick("Lists of this server", "Delve")
    await table.gm.pick("Rename or remove", "Light")
    await table.gm.press("Hide")
    assert "shown again" in await offer(table.gm, delve(spells=("Light", "Sleep")))
    assert "hidden" not in await table.gm.fill("Add", list="Knock")
    await offer(table.gm, delve())
    assert "Knock" in await table.ada.slash("rules", topic="spells")
    await remove(table.gm, "Delve")
    assert table.query("SELECT * FROM library") == []


async def test_a_group_of_the_wrong_size_for_a_new_version_is_hidden(table):
    await install(table, fantasy())
    row = (table.guild.id, "errant/groups", "page", "Page", "Riding, Letters", 0)
    await table.env.bot.database.write(
        lambda db: db.execute("INSERT INTO library VALUES (?, 0, ?, ?, ?, ?, ?)", row)
    )
    assert "is hidden: Page" in await offer(table.gm, fantasy() + b"\n")


async def test_an_entry_added_between_the_upload_and_the_offer_is_judged_too(table):
    await install(table, fantasy())
    checked = await upload(table.gm, fantasy() + b"\n")
    row = (table.guild.id, "errant/groups", "page", "Page", "Riding, Letters", 0)
    await table.env.bot.database.write(
        lambda db: db.execute("INSERT INTO library VALUES (?, 0, ?, ?, ?, ?, ?)", row)
    )
    assert "is hidden: Page" in await table.gm.press(checked.labels[0])


async def test_a_game_that_leaves_the_cache_is_freed_after_being_played(table):
    await install(table, delve())
    await table.ada.make("delve")
    ((game, _),) = [held for held in games._loaded.values() if held[0].id == "delve"][-1:]
    watched = weakref.ref(games._loaded.pop(game.version)[0])
    del game
    ceiling._touched_by_one.cache_clear()
    gc.collect()
    assert watched() is None


async def test_old_controls_say_that_their_game_is_gone(table):
    await offer(table.gm, delve(more=RULES))
    await table.ada.slash("newchar")
    await table.gm.slash("rules", topic="spells")
    await table.gm.slash("gm library")
    await table.gm.pick("Lists of this server", "Delve")
    await open_setup(table.gm, "House rules")
    await table.gm.pick("Another game", "Delve")
    await table.gm.slash("gm games")
    await remove(table.admin, "Delve")
    assert "removed that" in await table.ada.press("Delve")
    assert "has been removed" in await table.gm.press("Add")
    for menu, choice in (("Change a house", ""), ("Rename or", ""), ("Download a", "Delve")):
        assert "has been removed" in await table.gm.pick(menu, choice)
    assert "any more" in await table.gm.pick("Delve…", "Spells")


async def test_start_again_and_import_choices_do_not_outlive_their_game(table):
    await install(table, fantasy())
    await install(table, delve("errant-2", "Errant Again"))
    await table.ben.make("errant")
    await table.ben.slash("mydata")
    _, download = await (await table.ben.press("Download")).file()
    await table.ben.slash("character import", file=("mine.json", download))
    await table.ada.slash("newchar", game="errant")
    await table.ada.press("Roll")
    await table.ada.press("Knight")
    await table.ada.press("Riding")
    table.dice.script(1, 1)
    await table.ada.press("Serve")
    await remove(table.gm, "Errant")
    assert "removed that game" in await table.ada.press("Start again")
    assert "A GM can add a game" in await table.ben.pick("Characters to import", "")


async def test_a_waiting_change_is_judged_by_the_version_in_use(table):
    await offer(table.gm, delve())
    await make(table.ada, 2, "Weak")
    await table.ada.slash("character edit")
    opened = await table.ada.press("Stat")
    name, value = opened.prefilled
    await table.ada.submit(opened, **{name: "STR", value: "17"})
    await offer(table.gm, delve(top=12))
    assert "Not approved yet" in (card := await table.gm.press("Approve"))
    assert "STR must be from 3 to 12" in card
    assert "STR 6" in await table.ada.slash("sheet")


async def test_a_reroll_button_from_an_earlier_version_fits_no_later_check(table):
    check = (
        '[trackers.Luck]\nmax = "WIL"\n[check]\nkind = "roll-over"\ndice = "2d6"\n'
        'reroll = {{ tracker = "Luck" }}\ntarget = {}'
    )
    await offer(table.gm, delve(more=check.format(8)))
    await make(table.ada, 3, "Vale")
    await table.ada.slash("check", skill="STR", label="the old door")
    await offer(table.gm, delve(more=check.format(9)))
    assert "Nothing was spent" in await table.ada.press("Reroll", about="old door")
    await table.ada.slash("check", skill="STR", label="the new door")
    assert "Nothing was spent" in await table.ada.press("Reroll", about="old door")
    assert "8 Luck left" in await table.ada.press("Reroll", about="new door")


async def open_spells(gm):
    await gm.slash("gm library")
    await gm.pick("Lists of this server", "Delve")


@pytest.mark.parametrize("holder", ["an unkept NPC", "a deleted character", "a waiting file"])
async def test_a_removed_game_without_characters_comes_back_with_nothing(table, holder):
    await offer(table.gm, delve(more=RULES))
    await table.configure(house_rules={"delve": {"grim": True}})
    await open_spells(table.gm)
    await table.gm.fill("Add", list="Knock")
    if holder == "an unkept NPC":
        await table.gm.slash("gm npc", game="delve")
    elif holder == "a waiting file":
        await upload(table.gm, delve(top=12))
    else:
        await table.ada.make("delve")
    await remove(table.gm, "Delve")
    if holder == "a deleted character":
        await table.ada.slash("character delete", character="Vale")
        await table.ada.press("Delete")
    await offer(table.gm, delve(more=RULES))
    assert "Knock" not in await table.ada.slash("rules", topic="spells")
    assert "Grim: off" in await table.ada.slash("rules", topic="house rules (delve")


async def test_a_removed_game_keeps_its_library_while_it_has_characters(table):
    await offer(table.gm, delve())
    await open_spells(table.gm)
    await table.gm.fill("Add", list="Knock")
    await table.gm.slash("gm npc", game="delve")
    await table.ada.make("delve")
    await remove(table.gm, "Delve")
    await offer(table.gm, delve(top=17))
    assert "Knock" in await table.ada.slash("rules", topic="spells")


async def test_an_npc_can_be_kept_after_its_game_is_removed(table):
    await offer(table.gm, delve())
    await table.gm.slash("gm npc", game="delve", name="Guard")
    await remove(table.gm, "Delve")
    await table.gm.press("Keep")
    assert "Delve" in await table.gm.slash("sheet", character="Guard")


async def test_a_removed_games_id_is_free_once_its_last_character_is_deleted(club):
    await offer(club.morgan, delve())
    await club.ada.make("delve")
    await remove(club.morgan, "Delve")
    assert "belongs to Main" in await upload(club.robin, delve(top=12))
    await club.ada.slash("character delete", character="Vale")
    await club.ada.press("Delete")
    assert "Delve is on offer" in await offer(club.robin, delve(top=12))


async def test_initiative_that_a_new_version_cannot_roll_is_dropped_and_named(table):
    await offer(table.gm, delve(more=WITH_ARMOUR))
    await table.configure(initiative={"delve": "1d20 + Armour"})
    assert "does not fit" not in await offer(table.gm, delve(top=17, more=WITH_ARMOUR))
    assert "does not fit: Initiative" in await upload(table.gm, delve())
    await table.gm.press("Use this version")
    assert "House rules · none changed" in await table.gm.slash("gm setup")


async def test_a_hidden_entry_of_the_game_follows_a_new_version(table):
    await install(table, fantasy())
    await table.gm.slash("gm library")
    await table.gm.pick("Lists of this server", "Errant")
    await table.gm.pick("Rename or remove", "Knight")
    await table.gm.press("Hide")
    await offer(table.gm, fantasy().replace(b'["helm", "scattergun"', b'["medic", "scattergun"'))
    await table.gm.pick("Rename or remove", "Knight")
    assert "Knight · Medic" in await table.gm.press("Show")
    assert table.query("SELECT * FROM library") == []


async def test_showing_the_games_own_entries_again_undoes_no_rename_of_one_on_offer(table):
    await offer(table.gm, delve())
    await open_spells(table.gm)
    await table.gm.pick("Rename or remove", "Sleep")
    await table.gm.fill("Rename", name="Slumber")
    await table.gm.pick("Rename or remove", "Light")
    await table.gm.press("Hide")
    assert "shown again" in await offer(table.gm, delve(spells=("Light", "Sleep")))
    assert "Light\nSlumber" in await table.ada.slash("rules", topic="spells")


async def test_a_file_checked_against_an_older_version_takes_no_character_back_to_it(table):
    await offer(table.gm, delve())
    await make(table.ada, 6, "Strong")
    await upload(table.gm, delve(top=12))
    await offer(table.admin, delve(more=WITH_ARMOUR))
    assert not (await table.gm.press("Use this version")).labels
    assert "earlier version: Strong" in await upload(table.gm, delve(top=12))
    await table.gm.press("Use this version")
    assert "Armour 118" in await table.ada.slash("sheet")
