"""A fight in each built-in game, from the first press to the last."""

import re

from tests.bot.commands.playing import board, order, seen_by
from tests.samples import adventurer, tripper
from tests.screens import markup_of


async def test_a_skirmish_of_three_against_three_to_a_death(table):
    ada, ben, cy, gm, dice = table.ada, table.ben, table.person("Cy"), table.gm, table.dice
    await ada.bring(tripper())
    await ben.bring(tripper(name="Rook", skills={"Weapon (Carbine)": 2}, gear=["Combat armor"]))
    await cy.bring(tripper(name="Juno", skills={"Weapon (Unarmed)": 1}, luck=1))
    await gm.slash("fight")
    for player, action in ((ada, "Pistol"), (ben, "Carbine"), (cy, "Melee, matched")):
        await player.press("Join", about="Round")
        await player.pick("Declare", action)
    await gm.fill("Add foes", foes="3 pirates, skill 2")
    await gm.pick("Declare", "Scattergun")
    await gm.pick("Scattergun: who", "Pirate 1", "Pirate 2", "Pirate 3")
    await gm.press("Start the round")
    assert order(table) == ["▶ Juno", "Vale", "Pirate 1", "Pirate 2", "Pirate 3", "Rook"]

    dice.script(2, 6)
    assert "Hit: Arm wound 3" in await cy.slash("attack", target="pirate 1", range="matched")
    assert (await cy.press("Pirate 1 takes it")).refused
    assert "Pirate 1 is hurt" in await gm.press("Pirate 1 takes it")
    await cy.press("Next turn")
    dice.script(1, 6, 6)
    assert "Miss" in await ada.slash("attack", target="Pirate 2", range="150")
    assert "Hit: Head wound 4" in await ada.press("Reroll the 1")
    await table.restart()
    assert "Pirate 2 is dead" in await gm.press("Pirate 2 takes it")
    assert "Vale · Pistol · Luck 7/8" in board(table)
    await ada.press("Next turn")

    dice.script(5, 5)
    await gm.slash("attack", target="Rook", skill="scattergun", range="10 m")
    assert "Hit: Head wound 7" in seen_by(ben)
    assert "Hit: Head wound 4" in await gm.press("Apply Arm wound (-3)")
    assert "Hit: Head wound 7" not in seen_by(ben)
    stopped, repeat = await ben.press_twice("Use up armour")
    assert "Gear · removed: Combat armor" in stopped
    assert repeat.refused
    await gm.press("Next turn")
    assert "Round 1 · Pirate 3’s turn" in board(table)
    dice.script(3, 4)
    await gm.slash("attack", target="Juno", skill="scattergun", range="30m")
    assert "takes all 2 Luck" in await cy.press("Pay 2 Luck")
    assert "Torso in all · 2" in await cy.press("Juno takes it")
    for presser in (gm, ben):
        await presser.press("Next turn")
    assert "Round 2 · Declare actions" in board(table)

    await gm.press("Start the round")
    dice.script(4, 4, 3, 4)
    await gm.slash("attack", target="Vale", skill="pistol", range="10", character="Pirate 3")
    assert "Luck · 7 → 4" in await ada.press("Pay 3 Luck")
    laser = await gm.slash(
        "attack", target="Juno", skill="pistol", range="10", character="Pirate 3", piercing=True
    )
    assert "Use up armour" not in laser.labels
    assert "2nd torso wound 2: dead" in await cy.press("Juno takes it")
    assert not (await cy.exported())["alive"]
    assert "💀 ~~Juno~~" in board(table)
    assert "Pirate 1 · Scattergun · hurt\n" in board(table)
    assert "Skill 2" not in seen_by(table.admin)
    assert "The fight is over" in await gm.press("End")
    assert not dice.faces


async def test_a_d100_fight_of_four_against_five(table):
    gm, dice = table.gm, table.dice
    players = {"Mira": table.ada, "Rook": table.ben}
    players |= {"Juno": table.person("Cy"), "Tam": table.person("Di")}
    for name, player in players.items():
        await player.bring(adventurer(name=name, hp=10 if name == "Tam" else 75))
    await gm.slash("fight")
    dice.script(10, 7, 3, 1, 9, 6, 2, 2, 1)
    for player in players.values():
        await player.press("Join", about="A fight begins")
    await gm.fill(
        "Add foes", foes="4 bandits, skill 45, hp 21, damage 2d6\nOgre skill 120 hp 203 SPD 10"
    )
    await gm.press("Start")
    assert order(table) == [
        *("▶ Mira", "Bandit 1", "Rook", "Bandit 2", "Juno", "Tam", "Bandit 3", "Bandit 4", "Ogre")
    ]

    dice.script(60, 10, 10)
    hit = await table.ada.slash("attack", target="Bandit 1", skill="brawling", damage="2d10+3")
    assert "Hit: 23 damage" in hit
    assert "Bandit 1 is down" in await gm.press("Bandit 1 takes it")
    assert (await table.ben.press("Next turn")).refused
    _, repeat = await table.ada.press_twice("Next turn")
    assert repeat.refused
    assert "Round 1 · Rook’s turn" in board(table)

    await table.restart()
    await table.ben.slash("fight")
    assert "Round 1 · Rook’s turn" in markup_of(table.ben.latest)
    assert seen_by(table.ben).count("Round 1") == 1
    dice.script(99)
    assert "Miss" in await table.ben.slash("attack", target="Ogre", skill="STR", damage="d8")
    await table.ben.press("Next turn")
    dice.script(45, 6, 5)
    await gm.slash("attack", target="Tam")
    assert "Bandit 2 attacks Tam\nHit: 11 damage" in seen_by(table.ada)
    await players["Tam"].press("Tam takes it")
    assert "~~Tam~~ · 🎲 7 · down · HP -1/75" in board(table)
    await gm.press("Next turn")
    await gm.press("Next turn")
    assert "Bandit 3’s turn" in board(table)

    await gm.press("Damage")
    await gm.submit(await gm.pick("Who is hurt", "Tam"), damage="40 crushed")
    assert not (await players["Tam"].exported())["alive"]
    await gm.press("Undo", about="Round")
    assert (await players["Tam"].exported())["hp"] == -1
    assert "203 → 153" in await gm.slash("track", what="health", change="-50", character="ogre")
    await gm.press("Remove")
    await gm.pick("Who leaves", "Bandit 3", "Bandit 4")
    assert "Ogre’s turn" in board(table)
    await gm.press("Next turn")
    assert "Round 2 · Mira’s turn" in board(table)
    assert "Ogre · hurt" in board(table)
    assert not re.search(r"\b(45|21|120|203|153)\b", seen_by(table.admin))
    assert not dice.faces
