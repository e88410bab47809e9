"""One member using every command and control in turn, with the bot otherwise idle."""

import json

from benchmarks.campaign_tour import second_table
from benchmarks.databases import VETERAN
from benchmarks.gm_tour import behind_the_screen
from benchmarks.keeping_tour import between_evenings
from benchmarks.play_tour import first_evening
from tests.process.player import GM_ID
from tests.samples import adventurer


async def tour(me):
    await _creation(me)
    await _play(me)
    await _gm_work(me)
    await first_evening(me)
    await second_table(me)
    await between_evenings(me)
    await behind_the_screen(me)
    await me.run("character retire", "Retire")
    await me.press("Retire", "Undo")
    await me.run("character delete", "Delete", character="Mira")
    await me.press("Delete")
    await me.run("mydata", "Download")
    await me.press("Download")
    await me.press("Delete everything", "Cancel")
    await me.press("Delete everything")
    return me


async def _creation(me):
    await me.run("newchar", "Night Tripper")
    await me.press("Night Tripper", "Roll")
    await me.press("Roll", "Spacer")
    await me.press("Spacer", "Helm")
    await me.press("Back", "Spacer")
    await me.press("Discard", "Discard it")
    await me.press("Discard it")
    await me.play_until("Keep these stats", "d100")
    await me.pick("Swap", 0, 1)
    await me.pick("Use a ready", 1)
    await me.finish("d100")
    await me.play_until("Grant", "d100", "point-buy")
    await me.pick("Pick 4", 0, 1, 2, 3, gm_id=GM_ID)
    await me.press("Type skills", gm_id=GM_ID, names="Lore, Stealth, Barter, Science")
    await me.press("Grant", "Specialist", GM_ID)
    for label in ("Specialist", "Even", "-10", "+5", "Spread"):
        await me.press(label)
    await me.pick("Choose what", 2)
    await me.press("Type numbers", numbers="80 60 70 70 70 70 70")
    await me.finish("d100", "point-buy")
    await me.finish("night-tripper")


async def _play(me):
    for typed in ("", "h", "ka"):
        await me.suggest("sheet", "character", typed)
        await me.run("sheet", "Index card")
    for _ in range(3):
        await me.run("sheet", "Index card")
        await me.pick("Make a check", 1)
    await me.run("sheet", "Index card")
    await me.suggest("check", "skill", "")
    await me.suggest("track", "what", "")
    await me.suggest("rules", "topic", "sur")
    await me.press("Index card", "PDF")
    await me.press("PDF")
    await me.pick("Make a check", 0, then="Reroll")
    await me.run("check", "Reroll", skill="agility")
    await me.press("Reroll")
    await me.see(me.upload(json.dumps(adventurer()).encode()), "Approve")
    await me.press("Approve", "Index card", GM_ID)
    await me.run("track", "Undo", what="hp", change="-3")
    await me.press("Undo")
    await me.run("track", "Undo", what="tech", change="-1")
    await me.run("rest")
    await me.run("character list", "Open a sheet")
    await me.run("character switch", character="mira")
    await me.run("character history", "Page", character=VETERAN)
    await me.press("Page")
    await me.run("character export")
    await me.run("character edit", "Stat")
    await me.press("Equipment", notes="Owes Ben")
    await me.press("Stat", "Approve", what="con", value="+5")
    await me.press("Approve", gm_id=GM_ID)
    await me.run("crew", "Form a crew")
    await me.press("Form a crew", "Leave", name="Herons")
    await me.press("Leave")
    await me.press("Join")
    await me.press("Disband", "Cancel")
    await me.press("Disband")
    await me.run("help")
    await me.run("rules", topic="survival")
    await me.pick("d100", 3)


async def _gm_work(me):
    await me.run("gm setup", "Games", gm_id=GM_ID)
    await me.press("Games", "Back", gm_id=GM_ID)
    await me.pick("Games on offer", 0, 1, 2, gm_id=GM_ID)
    await me.run("gm queue", "Refresh", gm_id=GM_ID)
    await me.press("Refresh", gm_id=GM_ID)
    await me.run("gm library", "Add", gm_id=GM_ID)
    await me.pick("Choose another list", 0, gm_id=GM_ID)
    await me.press("Add", gm_id=GM_ID, list="Cooking")
    await me.pick("Rename or remove", 1, then="Rename", gm_id=GM_ID)
    await me.press("Rename…", gm_id=GM_ID, note="A trade")
    await me.run("gm npc", "Keep", gm_id=GM_ID, game="night-tripper", count=10)
    await me.pick("Look at another", 1, gm_id=GM_ID)
    await me.press("Keep", gm_id=GM_ID)
