"""The board: who is on it, what it shows, and its Undo."""

from tests.bot.commands.playing import board, keep_npc, order, seen_by
from tests.samples import adventurer, longest, tripper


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


async def test_the_first_to_join_changes_the_game_only_if_no_gm_named_it(table):
    await table.ada.bring(tripper())
    await table.gm.slash("fight", game="d100")
    assert "This is a fight in d100" in await table.ada.press("Join", about="A fight begins")
    await table.gm.press("End")
    await table.gm.slash("fight")
    await table.ben.bring(adventurer())
    assert "Initiative: 1d10" in await table.ben.press("Join", about="Round")


async def test_a_foe_that_lacks_a_number_is_refused_with_its_name(fight):
    assert "gives no skill." in await fight.gm.fill("Add foes", foes="Rat, hp 3")
