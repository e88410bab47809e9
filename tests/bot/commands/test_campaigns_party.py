"""`/campaign show` and `/campaign move`."""

import json

from bot.store import characters
from bot.store.campaigns import Scope
from rules import limits
from tests.bot.commands.test_library import open_catalogue
from tests.club import party_of, set_up
from tests.samples import adventurer, largest_tripper, longest, read_character, tripper
from tests.screens import markup_of
from tests.table import payload_of


async def seat(table, sheets, scope=None, player="Ada", origin="made"):
    """Put finished characters straight into a campaign."""

    def add(db):
        for sheet in sheets:
            made = read_character(json.dumps(sheet).encode())
            where, owner_id = (
                scope or Scope(table.guild.id),
                characters.THE_GMS if origin == "npc" else table.ada.id,
            )
            record = characters.add(db, where, owner_id, player, made.game, "ready", origin)
            characters.save(db, record, made)

    await table.env.bot.database.write(add)


def on_screen(person):
    return "\n".join(markup_of(payload_of(message)) for message in person.history())


async def test_the_party_is_each_character_with_its_player_trackers_and_conditions(table):
    assert "Nobody yet" in await party_of(table.ada)
    await table.ada.bring(adventurer())
    await table.ben.bring(tripper(conditions={"Tired": 2}))
    await seat(table, [tripper(name="Ghost", alive=False), tripper(name="Elder", retired=True)])
    shown = await table.ben.slash("campaign show")
    assert not shown.private
    assert "Mira · Ada\nHP 75/75" in shown
    assert "Vale · Ben\nLuck 8/8" in shown
    assert "🩹 Tired 2" in shown
    assert "2 characters in play" in shown
    await table.ada.slash("track", what="HP", change="-5")
    assert "HP 70/75" in await table.ben.press("Refresh")
    opened = await table.ben.pick("Open a sheet", "Mira")
    assert opened.result.followups[0].ephemeral
    assert "A mechanic" in opened


async def test_a_large_party_comes_in_pages_that_leave_nobody_out(table):
    names = [longest(limits.NAME, f"Hand {number:02}") for number in range(17)]
    await seat(table, [largest_tripper() | {"name": n} for n in names], player=longest(32, "P"))
    pages = [await table.ben.slash("campaign show")]
    pages += [await table.ben.press("Page"), await table.ben.press("Page")]
    assert [page.text.count("Hand ") for page in pages] == [8, 8, 1]
    assert "more" in pages[0]
    assert "hurt0" in pages[0]
    assert "Hand 16" in await table.ben.pick("Open a sheet", "Hand 16")


async def test_only_its_own_gms_see_a_campaigns_npcs_and_privately(table, club):
    frost = club.campaign("Frostmarch").scope
    await seat(table, [adventurer(name="Baron")], frost, origin="npc")
    for outsider in (club.ada_north, club.morgan.at(club.frost), club.morgan):
        assert "Baron" not in await party_of(outsider)
    for gm in (club.robin, club.sam):
        shown = await gm.slash("campaign show")
        assert "Baron" not in markup_of(shown.messages[0])
        assert "Frostmarch: NPCs\nBaron\nHP" in shown
        assert "A mechanic" in await gm.pick("Open a sheet", "Baron")
    assert "Baron" not in on_screen(club.ada_north)


async def test_an_old_list_does_not_open_a_character_that_has_gone(table):
    await table.ada.bring(adventurer())
    await table.ben.slash("campaign show")
    await table.ada.slash("character delete", character="Mira")
    await table.ada.press("Delete")
    gone = await table.ben.pick("Open a sheet", "Mira")
    assert "not in this list any more" in gone
    assert "Nobody yet" in gone


async def test_a_move_waits_for_a_gm_of_the_destination(table, club):
    await club.ada.bring(adventurer())
    assert list(await club.ada_north.suggestions("campaign move", "character")) == ["Mira · Main"]
    assert (await club.ben_north.slash("campaign move", character="Mira")).refused
    asked = await club.ada_north.slash("campaign move", character="mira")
    assert asked.pinged == [club.robin.id]
    assert "already waiting" in await club.ada_north.slash("campaign move", character="Mira")
    assert "Waiting for a GM: 0" in await club.morgan.slash("gm queue")
    for outsider in (club.ada_north, club.morgan.at(club.frost)):
        assert "Only a GM of Frostmarch" in await outsider.press("Approve")
    await club.robin.fill("Send back", note="Not yet")
    assert "Mira" in await party_of(club.ada)

    await club.ada_north.slash("campaign move", character="Mira")
    await table.restart()
    await club.robin.slash("gm queue")
    await club.robin.press("Open the oldest")
    moved, again = await club.robin.press_twice("Approve")
    assert "Moved to Frostmarch" in moved
    assert moved.pinged == [club.ada.id]
    assert again.refused
    assert "Mira" in await club.ada_north.slash("sheet")
    assert "Nobody yet" in await party_of(club.ada)


async def test_a_move_settles_everything_that_hangs_on_the_character(table, club):
    ada, morgan = club.ada, club.morgan
    await ada.bring(adventurer(name="Juno"))
    await ada.bring(adventurer(notes="Owes the guild"))
    await club.ada_north.bring(adventurer(), club.robin)
    await ada.slash("crew")
    await ada.fill("Form a crew", name="Herons")
    await morgan.slash("fight", game="d100")
    await ada.press("Join", "fight")
    await ada.slash("character edit")
    await ada.fill("Stat", what="CON", value="+5")
    assert "Waiting for a GM: 1" in await morgan.slash("gm queue")
    await ada.slash("track", what="HP", change="-3")
    await club.ada_north.slash("campaign move", character="Mira")
    moved = await club.robin.press("Approve")

    for news in ("Left the crew · Herons", "Withdrawn", "instead of Mira", "active in Main · Juno"):
        assert news in moved
    assert "Waiting for a GM: 0" in await morgan.slash("gm queue")
    for label in ("Disband", "Add foes"):
        assert "Mira" not in markup_of(payload_of(ada.find(label)[0]))
    assert (await ada.press("Undo", "HP -3")).refused
    assert not (await morgan.press("End")).refused
    assert "Herons" in await ada.press("Join", "Herons")
    # The sheet that is still in the old channel answers to the new GMs.
    assert (await morgan.press("Notes")).refused
    assert "Owes the guild" in await club.robin.at(table.channel).press("Notes")
    assert "HP 72/75" in await club.ada_north.slash("sheet")
    assert "could be any of these" in await club.ada_north.slash("sheet", character="Mira")
    assert len(await club.ada_north.suggestions("sheet", "character", "Mira")) == 2


async def test_a_gm_approves_only_the_sheet_that_they_saw(club):
    await club.ada.bring(adventurer())
    await club.ada_north.slash("campaign move", character="Mira")
    await club.ada.slash("track", what="Gold", change="+9999")
    assert "Not approved yet" in await club.robin.press("Approve")
    await club.ada.slash("check", skill="STR")
    assert "Moved to" in await club.robin.press("Approve")


async def test_a_move_needs_the_game_and_an_open_destination_but_may_leave_an_archive(club):
    await club.ada.bring(adventurer())
    await club.ada_north.bring(tripper(), club.robin)
    await set_up(club.robin, "Games")
    await club.robin.pick("Games on offer", "Night Tripper")
    assert "does not play d100" in await club.ada_north.slash("campaign move", character="Mira")
    await club.robin.pick("Games on offer", "d100, point-buy")
    await set_up(club.robin, "Campaign")
    await club.robin.press("Archive")
    assert "is archived" in await club.ada_north.slash("campaign move", character="Mira")
    await club.ada.slash("campaign move", character="Vale")
    assert "Moved to Main" in await club.morgan.press("Approve")


async def test_deleting_a_character_closes_its_move(club):
    await club.ada.bring(adventurer())
    await club.ada_north.slash("campaign move", character="Mira")
    await club.ada.slash("character delete", character="Mira")
    await club.ada.press("Delete")
    assert "Withdrawn" in markup_of(club.robin.latest)


async def test_what_it_did_as_an_npc_stays_with_the_gms_that_it_left(table, club):
    await seat(table, [adventurer(name="Baron")], origin="npc")
    await club.morgan.slash(
        "track", what="HP", change="-3 poisoned by the queen", character="Baron"
    )
    assert (await club.morgan.at(club.frost).slash("campaign move", character="Baron")).refused

    def hand_over(db):
        (record,) = characters.in_play(db, Scope(table.guild.id), 1, 0, npcs=True)
        characters.transfer(db, record, club.ada.id, "Ada", "premade")

    await table.env.bot.database.write(hand_over)
    assert "queen" in await club.morgan.slash("character history", character="Baron")
    await club.ada_north.slash("campaign move", character="Baron")
    await club.robin.press("Approve")
    assert "queen" in await club.sam.slash("character history", character="Baron")
    for reader in (club.robin, club.ada_north):
        history = await reader.slash("character history", character="Baron")
        assert "Moved to Frostmarch" in history
        assert "queen" not in history
        await reader.slash("mydata")
        assert b"queen" not in (await (await reader.press("Download")).file())[1]


async def test_a_move_keeps_the_details_that_only_the_old_library_has(club):
    await club.ada.bring(adventurer(techniques=["Air Lance", "Ice Wall", "Ping"]))
    for gm, entries in (
        (club.morgan, "Air Lance: cost 4, a spear of air\nIce Wall: cost 1"),
        (club.robin, "Ice Wall: cost 5"),
    ):
        await open_catalogue(gm, "d100 techniques")
        await gm.fill("Add", list=entries)
    review = await club.ada_north.slash("campaign move", character="Mira")
    await club.robin.press("Approve")
    for shown in (review, await club.ada_north.slash("sheet")):
        assert "Air Lance · Costs 4 · a spear of air" in shown
        assert "Ice Wall · Costs 5" in shown


async def test_a_move_asked_for_in_the_wrong_channel_says_so(club):
    await club.ada.bring(adventurer())
    await club.ada_north.bring(tripper(), club.robin)
    wrong_way = await club.ada.slash("campaign move", character="Mira")
    assert "campaign that you want to join" in wrong_way
    assert "Vale · Frostmarch" in wrong_way


async def test_an_old_menu_does_not_switch_to_a_character_that_has_moved(club):
    for name in ("Juno", "Mira"):
        await club.ada.bring(adventurer(name=name))
    await club.ada.slash("character retire")
    await club.ada.press("Retire")
    await club.ada_north.slash("campaign move", character="Juno")
    await club.robin.press("Approve")
    await club.ada_north.bring(tripper(), club.robin)
    assert "another campaign" in await club.ada.pick("Switch to", "Juno")
    assert "Vale" in await club.ada_north.slash("sheet")


async def test_a_download_has_an_npcs_past_only_for_a_gm_of_both_campaigns(club):
    morgan = club.morgan
    await morgan.slash("gm npc", game="d100", name="Baron")
    await morgan.press("Keep")
    await morgan.slash("track", what="HP", change="-3 poisoned by the queen", character="Baron")
    await morgan.slash("character edit", character="Baron")
    await morgan.pick("Hand", morgan.actor)
    await morgan.press("Hand over")
    await morgan.at(club.frost).slash("campaign move", character="Baron")
    await club.robin.press("Approve")
    await morgan.slash("mydata")
    assert b"queen" not in (await (await morgan.press("Download")).file())[1]
