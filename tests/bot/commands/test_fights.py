"""Two whole fights, and what the board does at its edges."""

import re

import pytest

from tests.bot.commands.playing import keep_npc, seen_by
from tests.samples import adventurer, longest, tripper
from tests.screens import as_read, markup_of
from tests.table import payload_of


def board(table):
    """As a bystander sees it now."""
    message, _ = table.admin.find("Add foes")
    return as_read(markup_of(payload_of(message)))


def order(table):
    lines = board(table).split("\n\n")[0].splitlines()[1:]
    return [
        line.split(" · ")[0] for line in lines if not line.startswith(("Initiative", "Talking"))
    ]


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


@pytest.fixture
async def fight(table):
    await table.ada.bring(adventurer())
    await table.gm.slash("fight")
    await table.ada.press("Join", about="A fight begins")
    return table


async def test_only_a_gm_starts_changes_or_ends_a_fight(table):
    assert (await table.ada.slash("fight")).refused
    await table.gm.slash("fight", game="d100")
    await table.gm.fill("Add foes", foes="Ogre, skill 55, hp 203")
    for label in ("Start", "Add foes", "Add NPC", "Remove", "Undo", "End", "Damage", "Leave"):
        assert (await table.ada.press(label)).refused


async def test_a_player_damages_only_their_own_and_sees_no_foes_numbers(fight):
    await fight.gm.fill("Add foes", foes="Ogre, skill 55, hp 203")
    assert "203" not in await fight.ada.press("Damage")
    assert fight.ada.options("Who is hurt") == ["Mira"]
    await fight.ada.submit(await fight.ada.pick("Who is hurt", "Mira"), damage="5")
    assert "HP 70/75" in board(fight)
    assert (await fight.ada.slash("track", what="hp", change="-1", character="Ogre")).refused
    assert not await fight.ada.suggestions("attack", "character", "og")


async def test_the_board_follows_the_sheet(fight):
    await fight.ada.slash("track", what="condition", change="Prone")
    assert "Prone 1" in board(fight)
    await fight.ada.press("Undo", about="Severity")
    assert "Prone" not in board(fight)
    await fight.ada.slash("character edit")
    await fight.ada.fill("Name and", name="Mirabel")
    assert "Mirabel" in board(fight)
    await fight.gm.press("Start")
    await fight.ada.slash("character delete", character="Mirabel")
    await fight.ada.press("Delete")
    assert "Mira" not in board(fight)
    assert "Nobody here can act" in await fight.gm.press("Next turn")


async def test_a_kept_npc_joins_by_menu_and_keeps_its_numbers(fight):
    name = await keep_npc(fight, "d100")
    await fight.gm.press("Add NPC")
    await fight.gm.pick("Which NPCs", name)
    assert "already in the fight" in await fight.gm.fill("Add foes", foes=name)
    fight.dice.script(1)
    await fight.ada.slash("attack", target=name, skill="STR", damage="3")
    await fight.gm.press(f"{name[:19]}")
    assert f"{name} · hurt\n" in board(fight)
    assert seen_by(fight.ben).endswith(f"{name} is hurt")


async def test_undo_walks_back_once_for_each_press_even_from_the_end(fight):
    await fight.gm.press("Start")
    await fight.gm.press("Next turn")
    await fight.gm.press("End")
    await fight.gm.press("Undo")
    _, repeat = await fight.gm.press_twice("Undo")
    assert repeat.refused
    assert "Round 1 · Mira’s turn" in board(fight)


async def test_a_character_of_another_game_or_twice_cannot_join(fight):
    await fight.ben.bring(tripper())
    assert "is from Night Tripper" in await fight.ben.press("Join", about="A fight begins")
    assert "already in" in await fight.ada.press("Join", about="A fight begins")


async def test_a_server_sets_its_own_initiative(fight):
    assert "no score called" in await fight.gm.slash("fight", initiative="1d20 + Wits")
    await fight.gm.slash("fight", initiative="1d4 + DEX")
    await fight.ben.bring(adventurer(name="Rook"))
    fight.dice.script(3)
    assert "Rook · 🎲 83" in await fight.ben.press("Join", about="A fight begins")


async def test_thirty_combatants_fit_and_no_more(table):
    hurts = dict.fromkeys((longest(40, f"hurt{n}") for n in range(10)), 12)
    await table.ada.bring(adventurer(name=longest(100, "name"), conditions=hurts))
    await table.gm.slash("fight")
    await table.ada.press("Join", about="A fight begins")
    line = f"{longest(40, 'foe')}, skill 9999, hp 999999999, armour 9, damage 100d100, str 99"
    assert "holds 30" in await table.gm.fill("Add foes", foes=f"30 {line}")
    await table.gm.fill("Try again", foes=f"29 {line}")
    assert len(order(table)) == 30
    panel = await table.gm.press("Remove")
    assert [len(row["components"][0]["options"]) for row in panel.messages[0]["components"]] == [
        25,
        5,
    ]


async def test_a_target_answers_only_the_hit_that_they_saw(table):
    await table.ada.bring(tripper())
    await table.ben.bring(tripper(name="Rook"))
    table.dice.script(3, 4, 6)
    await table.ada.slash("attack", target="Rook", range="10 m")
    message, _ = table.ben.find("Rook takes it")
    stored = table.env.backend.get_message(table.channel.id, message.id)
    as_seen = stored.components
    assert "Hit: Torso wound 4" in await table.ada.press("Reroll the 3")
    stored.components = as_seen
    assert "has changed" in await table.ben.press("Rook takes it")
    assert (await table.ben.exported())["conditions"] == {}


async def test_a_foes_check_is_private_until_shown(fight):
    await fight.gm.fill("Add foes", foes="Ogre, skill 57, hp 20")
    fight.dice.script(12)
    assert "Needed 57" in await fight.gm.slash("check", skill="Climb", character="Ogre")
    await fight.gm.press("Show the table")
    assert seen_by(fight.ben).endswith("Ogre\nClimb: success\nRoll 🎲 12")


async def test_one_roll_hits_several_foes_and_one_undo_mends_them(fight):
    await fight.gm.fill("Add foes", foes="3 rats, skill 5, hp 9\nMirage, skill 5, hp 9")
    fight.dice.script(6, 6)
    hit = await fight.gm.slash("track", what="hp", change="-2d6", character="Rat 1, rat 3")
    assert "Rat 3 · HP 9 → 0" in hit
    assert "9 → 0" not in seen_by(fight.ada)
    assert board(fight).count("down") == 2
    await fight.gm.press("Undo", about="A fight begins")
    assert "down" not in board(fight)
    assert "75 → 74" in await fight.gm.slash("track", what="hp", change="-1", character="Mira")


async def test_the_most_wounded_character_still_fits_every_message(table):
    def named(start, count):
        return [longest(40, f"{start} {n} ") for n in range(count)]

    held = dict.fromkeys([*named("Leg wound", 19), *named("Ill", 10)], 12)
    counters = {name: {"value": 999_999_998, "maximum": 999_999_999} for name in named("Sum", 12)}
    await table.ada.bring(tripper(name=longest(100, "V"), conditions=held, counters=counters))
    table.dice.script(1, 6)
    await table.ada.slash("attack", target="V", range="10 m")
    assert "Leg wound 1" in await table.ada.press("V*")
    assert "12 weeks" in await table.ada.slash("care", free=True)
    assert "Undone" in await table.ada.press("Undo")


async def test_the_table_sees_an_npcs_miss_become_a_hit(table):
    await table.ada.bring(tripper(name="Target"))
    name = await keep_npc(table, "night-tripper")
    table.dice.script(1, 5, 6)
    options = {"skill": "unarmed", "range": "dis", "character": name, "modifier": -2}
    await table.gm.slash("attack", target="Target", **options)
    assert seen_by(table.ada).endswith(f"{name} attacks Target\nMiss")
    await table.gm.press("Reroll the 1")
    assert "Hit: Head wound" in markup_of(table.ada.latest)
    assert "Luck left" not in seen_by(table.ada)
    assert "Head in all" in await table.ada.press("Target takes it")


async def test_an_attack_uses_the_declared_weapon_unless_another_is_named(table):
    await table.ada.bring(tripper(skills={"Weapon (Pistol)": 3}))
    await table.gm.slash("fight")
    await table.ada.press("Join", about="Round")
    await table.ada.pick("Declare", "Carbine")
    await table.gm.fill("Add foes", foes="Pirate, skill 2")
    await table.gm.pick("Declare", "Scattergun")
    await table.gm.pick("Scattergun: who", "Pirate")
    await table.gm.press("Start the round")
    assert "(Scattergun)" in await table.gm.slash("attack", target="Vale", range="10")
    assert "(Carbine)" in await table.ada.slash("attack", target="Pirate", range="30")
    assert "(Pistol)" in await table.ada.slash("attack", skill="pistol", range="30")


async def test_a_player_is_told_that_there_is_no_fight(table):
    assert "No fight is under way here" in await table.ada.slash("fight")


async def test_the_first_round_says_how_to_act(fight):
    assert "Foes added" in await fight.gm.fill("Add foes", foes="Ogre, skill 55, hp 20")
    assert "Act with /attack" in await fight.gm.press("Start")
    await fight.gm.press("Next turn")
    assert "Act with /attack" not in await fight.gm.press("Next turn")


async def test_the_house_rules_show_and_change_the_initiative(fight):
    await fight.gm.slash("fight", initiative="1d4 + DEX")
    assert "House rules · changed in d100" in await fight.gm.slash("gm setup")
    assert "Initiative" not in await fight.gm.press("House rules")
    shown = await fight.gm.pick("Another game", "d100")
    assert "Initiative: 1d4 + DEX (default: " in shown
    assert "no score called" in await fight.gm.fill("Initiative", dice="1d6 + Wits")
    assert "Initiative: 2d6 (default: " in await fight.gm.fill("Initiative", dice="2d6")
    assert "Initiative: 2d6. A house rule" in await fight.gm.slash("fight")
    assert "SPD / 10 (default)" in await fight.gm.fill("Initiative", dice="")
    await fight.gm.fill("Initiative")
    assert "House rules · none changed" in await fight.gm.press("Back")
    assert "house rule" not in await fight.gm.slash("fight", initiative="default")


async def test_one_roll_hits_foes_and_characters_and_one_undo_mends_them_all(fight):
    await fight.gm.fill("Add foes", foes="2 rats, skill 5, hp 19")
    fight.dice.script(6, 5)
    hit = await fight.gm.slash("track", what="hp", change="-2d6 fire", character="Rat 2, Mira")
    assert "Mira · HP 75 → 64" in seen_by(fight.ada)
    assert "Rat 2 · HP 19 → 8" in hit
    assert "19 → 8" not in seen_by(fight.ada)
    assert "Rat 2 · hurt" in board(fight)
    assert "HP 64/75" in board(fight)
    assert (await fight.ada.press("Undo", about="75 → 64")).refused
    assert "The foes are as they were" in await fight.gm.press("Undo", about="75 → 64")
    assert "hurt" not in board(fight)
    assert "HP 75/75" in board(fight)


async def test_undo_says_when_the_fight_has_moved_on_and_the_foes_stay_hurt(fight):
    await fight.gm.fill("Add foes", foes="Rat, skill 5, hp 19")
    await fight.gm.slash("track", what="hp", change="-3", character="party, Rat")
    await fight.gm.press("Start")
    assert "The foes are left" in await fight.gm.press("Undo", about="75 → 72")
    assert "Rat · hurt" in board(fight)
    assert "HP 75/75" in board(fight)


async def test_foes_and_characters_change_together_or_not_at_all(fight):
    await fight.gm.fill("Add foes", foes="Rat, skill 5, hp 19")
    both = {"character": "Mira, Rat"}
    await fight.gm.slash("track", what="Gold", change="+5", character="Mira")
    assert "Nobody was changed. Rat" in await fight.gm.slash(
        "track", what="Gold", change="-1", **both
    )
    assert "5 → 6" in await fight.gm.slash("track", what="Gold", change="+1", character="Mira")
    spent = await fight.gm.slash("track", what="tech points", change="-1", **both)
    assert "Left out, having no such tracker: Rat" in spent


async def test_the_board_follows_an_edit_and_an_approved_change(fight):
    await fight.ada.slash("character edit")
    await fight.ada.fill("Name", name="Mirabel")
    assert "Mirabel · " in board(fight)
    await fight.ada.slash("character edit")
    await fight.ada.fill("Stat", what="con", value="60")
    assert "HP 75/75" in board(fight)
    await fight.gm.press("Approve")
    assert "HP 60/60" in board(fight)


async def test_a_declared_melee_gives_the_attack_its_weapon_and_range(table):
    await table.ada.bring(tripper(skills={"Weapon (Pistol)": 3, "Weapon (Armed Melee)": 1}))
    await table.gm.slash("fight")
    await table.ada.press("Join", about="Round")
    assert "keep your last" not in await table.ada.pick("Declare", "Melee, disadvantaged")
    struck = await table.ada.slash("attack", target="a pirate")
    assert "Weapon (Armed Melee)" in struck
    assert "an attack, Disadvantaged" in struck
    assert "an attack, Matched" in await table.ada.slash("attack", range="matched")
    assert "in the range option" in await table.ada.slash("attack", skill="pistol")


async def test_a_slip_in_the_target_costs_no_roll(fight):
    await fight.gm.fill("Add foes", foes="Ogre, skill 55, hp 20, damage 1d6")
    attack = {"skill": "brawling", "damage": "1d6"}
    assert "Did you mean Ogre?" in await fight.ada.slash("attack", target="Orge", **attack)
    assert "Mira attacks rope" in await fight.ada.slash("attack", target="rope", **attack)
    assert "Ogre attacking Ogre" in await fight.gm.slash("attack", target="Ogre", character="Ogre")


async def test_a_hit_on_a_foe_says_who_answers_until_they_have(fight):
    await fight.gm.fill("Add foes", foes="Ogre, skill 55, hp 20")
    fight.dice.script(20, 3)
    hit = await fight.ada.slash("attack", target="Ogre", skill="brawling", damage="1d6")
    assert "A GM answers" in hit
    assert "A GM answers" not in await fight.gm.press("Ogre takes it")


async def test_an_empty_board_has_nobody_to_damage_or_remove(table):
    await table.gm.slash("fight")
    for label in ("Damage", "Remove"):
        assert "Nobody is in the fight yet" in await table.gm.press(label)


async def test_a_group_shares_its_reason_once_and_each_has_their_own_numbers(fight):
    await fight.ben.bring(adventurer(name="Rook"))
    hit = await fight.gm.slash("track", what="hp", change="-3 roof → street", character="party")
    assert hit.text.count("roof → street") == 1
    assert "Mira · HP 75 → 72" in hit
    assert "Rook · HP 75 → 72" in hit


async def test_campaigns_that_take_turns_in_a_channel_each_keep_their_fight(fight):
    await fight.gm.slash("campaign create", name="Saltmarsh")
    assert "Mira" not in await fight.gm.slash("fight")
    await fight.gm.slash("gm setup")
    await fight.gm.pick("Set up another", "Main")
    await fight.gm.press("Campaign")
    await fight.gm.press("Play in this channel")
    assert "Mira" in await fight.ada.slash("fight")


async def test_a_word_inside_a_characters_name_is_a_target_with_no_sheet(table):
    await table.ada.bring(adventurer(name="Morcant"))
    await table.ben.bring(adventurer(name="Rook"))
    for target, result in (("orc", "Morcant attacks orc"), ("ro", "Morcant attacks Rook")):
        assert result in await table.ada.slash("attack", target=target, skill="STR", damage="1")


async def test_health_answers_to_its_name_and_its_aliases(fight):
    gm = fight.gm
    await gm.fill("Add foes", foes="Ogre, skill 50, hp 30")
    await gm.slash("track", what="Hit points", change="20/40", character="Ogre")
    for who, typed, result in (
        ("Ogre", "HP -7", "HP 13/40 · Skill 50"),
        ("Mira", "hp: =9", "HP 9/75"),
        ("Mira", "hp 7", "hp is a tracker or a counter here"),
    ):
        await gm.press("Damage")
        assert result in await gm.submit(await gm.pick("Who is hurt", who), damage=typed)


async def test_a_pasted_list_of_foes_adds_just_those_foes(fight):
    await fight.gm.bring(adventurer(name="Bystander"))
    fight.dice.script(1, 1)
    added = await fight.gm.fill("Add foes", foes="---\n- Kobold, skill 30, hp 2d6-2\n-")
    assert "*Kobold joined.*" in added
    assert "HP 1/1" in added
    assert "names nobody" in await fight.gm.fill("Add foes", foes="-")


async def test_more_words_than_a_targets_name_cost_no_roll(fight):
    await fight.gm.fill("Add foes", foes="Ogre, skill 5, hp 9\n2 rats, skill 5, hp 3")
    for typed, meant in (("the ogre", "Ogre"), ("Ogre, Rat 1", "Rat 1"), ("the rat", "Rat 2")):
        asked = await fight.ada.slash("attack", target=typed, skill="STR", damage="1")
        assert meant in asked.text.partition("Did you mean")[2]


async def test_damage_with_a_minus_sign_is_not_a_hit_for_nothing(fight):
    for typed in ("-2d6", "−7"):
        assert "minus sign" in await fight.ada.slash("attack", skill="STR", damage=typed)


async def test_the_first_to_join_changes_the_game_only_if_no_gm_named_it(table):
    await table.ada.bring(tripper())
    await table.gm.slash("fight", game="d100")
    assert "This is a fight in d100" in await table.ada.press("Join", about="A fight begins")
    await table.gm.press("End")
    await table.gm.slash("fight")
    await table.ben.bring(adventurer())
    assert "Initiative: 1d10" in await table.ben.press("Join", about="Round")
