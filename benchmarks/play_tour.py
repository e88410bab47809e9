"""The part of the tour that rolls dice and fights."""

import json

from tests.process.player import GM_ID
from tests.samples import adventurer, tripper


async def first_evening(me):
    await _bring(me, tripper(name="Rook"))
    await me.use("crews.for")
    await _wounds(me)
    await _bring(me, adventurer(name="Juno"))
    await _dice_and_counters(me)
    await _fight(me)


async def _bring(me, character):
    await me.see(me.upload(json.dumps(character).encode()), "Approve")
    await me.press("Approve", "Index card", GM_ID)


async def _wounds(me):
    await me.run("track", "Undo", what="Condition", change="Leg wound 2")
    await me.run("check", "Apply", skill="Helm", label="dock")
    await me.press("Apply")
    await me.suggest("attack", "range", "")
    await me.run("attack", "Reroll", target="a drone", range="30 m")
    await me.press("Reroll")
    await me.run("attack", "Apply", target="a drone", range="30 m")
    await me.use("attack.apply")
    await me.run("fight", "Join", gm_id=GM_ID, game="night-tripper")
    await me.use("fight.join")
    await me.use("fight.declare")
    await me.use("fight.leave")
    await me.press("End", "Undo", GM_ID)
    await me.run("care", "Undo")
    await me.run("crew", "Form a crew")
    await me.press("Form a crew", "Ship", name="Rooks")
    await me.press("Ship", "Purse", name="Rookery", price="1000")
    await me.press("Purse", "Undo", change="+100 salvage")
    await me.press("Pay the month", "Undo")
    await me.press("Undo")
    await _switch_gear_approval(me)
    await me.press("Purse", "Approve", change="+50 a bet")
    await me.press("Approve", gm_id=GM_ID)
    await _switch_gear_approval(me)
    await me.press("Disband", "Cancel")
    await me.press("Disband")


async def _switch_gear_approval(me):
    with me.as_gm():
        await me.run("gm setup", "Gear")
        await me.press("Gear")
        await me.use("setup.gear")


async def _dice_and_counters(me):
    for dice in ("1d20+6 dex save", "2d6", "d100", "6x 4d6kh3", "1d10+SPD/10"):
        await me.run("roll", dice=dice)
    await me.run("roll", "Reveal", dice="1d100", secret=True)
    await me.press("Reveal")
    await me.run("track", "Undo", what="Gold", change="+3d6 loot")
    await me.run("track", "Undo", what="XP", change="+5", character="Juno, Rook")
    await me.press("Undo")
    await me.run("sheet", "Use a technique")
    asked = await me.pick("Use a technique", 0)
    await me.see(me.submit(asked, cost="1"), "Undo")


async def _fight(me):
    await me.run("fight", "Start", gm_id=GM_ID, game="d100")
    await me.press("Join")
    await me.press("Add foes", "Who is hurt", GM_ID, foes="29 bandits, skill 55, hp 20")
    await me.press("Start", "Next turn", GM_ID)
    await me.press("Next turn", "Next turn", GM_ID)
    await me.suggest("attack", "target", "ban")
    # The modifier makes sure of a hit.
    await me.run("attack", "Bandit 1", target="Bandit 1", skill="STR", damage="1d6", modifier=100)
    await me.press("Bandit 1", gm_id=GM_ID)
    await me.press("Damage", "Who is hurt", GM_ID)
    asked = await me.pick("Who is hurt", 0, gm_id=GM_ID)
    await me.see(me.submit(asked, GM_ID, damage="1d4"), "Who is hurt")
    await me.run("fight", "Next turn")
    await me.press("Undo", "Next turn", GM_ID)
    await me.run("track", "Undo", gm_id=GM_ID, what="HP", change="-1", character="Juno, Bandit 2")
    with me.as_gm():
        await me.use("undo.foes")
    await me.run("fight", "Remove", gm_id=GM_ID)
    await me.press("Remove", "Who leaves", GM_ID)
    await me.pick("Who leaves", 0, then="Who leaves", gm_id=GM_ID)
    await me.press("End", "Undo", GM_ID)
