from functools import partial

import pytest

from tests.bot.commands.playing import keep_npc, seen_by
from tests.samples import adventurer, longest, tripper


async def test_a_d100_check_by_name_prefix_label_or_menu(table):
    await table.ada.bring(adventurer())
    assert await table.ada.suggestions("check", "skill", "ste") == {"Stealth 70": "Stealth"}
    table.dice.script(70, 71, 75, 60, 99)
    assert "Stealth: success" in await table.ada.slash("check", skill="STE")
    assert "Stealth: failure" in await table.ada.slash("check", skill="Stealth 70")
    assert "Needed 75 or under (70 +5)" in await table.ada.slash(
        "check", skill="stealth", modifier=5
    )
    assert "STR: success" in await table.ada.slash("check", skill="strength")
    assert "Dodge: failure" in await table.ada.pick("Make a check", "Dodge")
    assert "Perception or Persuasion" in await table.ada.slash("check", skill="per")


async def test_a_throw_with_a_condition(table):
    await table.ada.bring(tripper())
    await table.ada.slash("track", what="condition", change="Wounded 2")
    assert await table.ada.suggestions("check", "condition") == {"Wounded": "Wounded"}
    assert "Wounded 2 · condition" in await table.ada.slash("sheet")
    table.dice.script(5, 4)
    assert "Impact 1" in await table.ada.slash("check", skill="pistol", condition="wou")


async def test_a_reroll_clicked_twice_spends_once(table):
    await table.ada.bring(tripper())
    table.dice.script(2, 3, 6)
    await table.ada.slash("check", skill="Helm")
    assert (await table.ben.press("Reroll the 2")).refused
    assert (await table.gm.press("Reroll the 2")).refused
    await table.restart()
    rerolled, repeat = await table.ada.press_twice("Reroll the 2")
    assert "Impact 4" in rerolled
    assert repeat.refused
    assert (await table.ada.exported())["luck"] == 7


async def test_only_the_latest_throw_can_be_rerolled(table):
    await table.ada.bring(tripper())
    table.dice.script(2, 3, 4, 5, 1)
    await table.ada.slash("check", skill="Helm")
    await table.ada.slash("check", skill="Agility")
    assert "Only the latest throw" in await table.ada.press("Reroll the 2")
    disaster = await table.ada.press("Reroll the 4")
    assert "maximum Luck falls from 8 to 7" in disaster
    assert disaster.labels == []


@pytest.mark.parametrize(
    ("sample", "what", "change", "bar", "restored"),
    [
        (tripper, "luck", "-3", "▰▰▰▰▰▱▱▱ Luck 5/8", "Luck 8/8"),
        (adventurer, "hp", "=10", "▰▱▱▱▱▱▱▱▱▱ HP 10/75", "HP 75/75"),
    ],
)
async def test_a_slip_is_undone_once(table, sample, what, change, bar, restored):
    await table.ada.bring(sample())
    await table.ada.slash("track", what=what, change=change)
    assert bar in await table.ada.slash("sheet")
    await table.restart()
    assert (await table.ben.press("Undo")).refused
    _, repeat = await table.ada.press_twice("Undo")
    assert repeat.refused
    assert restored in await table.ada.slash("sheet")


async def test_an_old_undo_cannot_wipe_out_later_changes(table):
    await table.ada.bring(adventurer())
    await table.ada.slash("track", what="hp", change="-3")
    await table.ada.slash("track", what="tech", change="-1")
    assert (await table.ada.press("Undo", about="HP -3")).refused


async def test_a_fatal_slip_can_be_undone_and_never_hits_another_character(table):
    await table.ada.bring(adventurer(name="Older"))
    await table.ada.bring(adventurer())
    assert "unconscious" in await table.ada.slash("track", what="hp", change="-75")
    assert "dead" in await table.ada.slash("track", what="hp", change="-380")
    assert "Mira is dead" in await table.ada.slash("track", what="hp", change="+380")
    assert "No longer dead" in await table.ada.press("Undo")
    assert (await table.ada.exported())["hp"] == 0


async def test_a_gm_can_bring_back_the_dead(table):
    await table.ada.bring(adventurer(hp=-40, alive=False))
    await table.gm.slash("track", what="hp", change="=5", character="Mira")
    assert (await table.ada.exported())["alive"]


@pytest.mark.parametrize(
    ("character", "shown"),
    [(tripper(luck=2), "Luck · 2 → 3"), (adventurer(tech_points=0), "points · 0 → 6")],
)
async def test_rest(table, character, shown):
    await table.ada.bring(character)
    assert shown in await table.ada.slash("rest")


async def party_of_three(table):
    await table.ada.bring(adventurer())
    await table.ben.bring(adventurer(name="Rook", hp=10))
    await table.admin.bring(tripper())


async def test_a_gm_hits_the_party_with_one_roll_and_one_undo(table):
    await party_of_three(table)
    table.dice.script(30, 20)
    hit = await table.gm.slash("track", what="hp", change="-2d50 fireball", character="party")
    for part in ("30 + 20 = 50", "fireball", "Mira · HP 75 → 25", "💀 Rook · HP 10 → -40", "Vale."):
        assert part in hit
    await table.restart()
    assert (await table.ada.press("Undo")).refused
    _, repeat = await table.gm.press_twice("Undo")
    assert repeat.refused
    assert [(await p.exported())["hp"] for p in (table.ada, table.ben)] == [75, 10]


async def test_one_undo_leaves_alone_whoever_has_changed_since(table):
    await party_of_three(table)
    await table.gm.slash("track", what="XP", change="+5", character="mira, vale")
    await table.ada.slash("track", what="hp", change="-1")
    assert "Not undone for 1 character" in await table.gm.press("Undo", about="XP +5")
    assert (await table.ada.exported())["counters"]["XP"]["value"] == 5
    assert "counters" not in await table.admin.exported()


async def test_a_change_that_one_cannot_take_changes_nobody(table):
    await table.ada.bring(tripper())
    await table.ben.bring(tripper(name="Rook", credits=1))
    before = table.everything_stored()
    assert "Rook: Credits is at 1" in await table.gm.slash(
        "track", what="credits", change="-2", character="Vale and Rook"
    )
    assert (
        await table.ada.slash("track", what="luck", change="-1", character="Vale, Rook")
    ).refused
    assert table.everything_stored() == before


async def test_an_npcs_part_in_a_group_change_stays_private(table):
    await table.ada.bring(adventurer())
    name = await keep_npc(table, "d100")
    await table.gm.slash("track", what="hp", change="-3", character=f"Mira, {name}")
    await table.gm.press("Undo")
    assert name not in seen_by(table.ben)
    assert (await table.ada.exported())["hp"] == 75


async def test_a_gm_rolls_for_an_absent_player_and_it_is_logged(table):
    await table.ada.bring(tripper())
    assert (await table.ben.slash("check", skill="helm", character="Vale")).refused
    table.dice.script(2, 3, 6)
    rolled = await table.gm.slash("check", skill="helm", character="Vale", label="dock the ship")
    assert "For · dock the ship" in rolled
    assert "By Morgan, as GM" in rolled
    assert "Impact 4" in await table.gm.press("Reroll the 2")
    assert (await table.ada.slash("character history")).text.count("By Morgan") == 3


async def test_an_npcs_check_is_shown_without_its_numbers(table):
    name = await keep_npc(table, "d100")
    table.dice.script(3, 4)
    assert (await table.gm.slash("check", skill="STR", character=name)).private
    assert name not in seen_by(table.ben)
    await table.gm.press("Show the table")
    await table.gm.slash("check", skill="DEX", character=name, show=True)
    assert seen_by(table.ben) == f"{name}\nSTR: success\nRoll 🎲 3\n{name}\nDEX: success\nRoll 🎲 4"


async def test_an_untrained_check_falls_back_to_its_stat(table):
    await table.ada.bring(adventurer())
    assert await table.ada.suggestions("check", "skill", "first") == {
        "INT 86": "INT",
        "First Aid (untrained: INT 86)": "First Aid",
    }
    table.dice.script(86, 61)
    aid = await table.ada.slash("check", skill="first aid")
    assert "First Aid: success" in aid
    assert "Untrained · Rolled with INT" in aid
    assert "Needed 60 or under" in await table.ada.slash("check", skill="brawl")


async def test_a_check_from_the_sheet_offers_to_apply_a_condition(table):
    await table.ada.bring(tripper(conditions={"Tired": 1, "Drunk": 2}))
    table.dice.script(4, 3)
    rolled = await table.ada.pick("Make a check", "Helm")
    assert "Not applied · Drunk 2, Tired 1" in rolled
    assert (await table.ben.press("Apply Tired")).refused
    tired, repeat = await table.ada.press_twice("Apply Tired (-1)")
    assert "Impact 1" in tired
    assert repeat.refused
    drunk = await table.ada.press("Apply Drunk")
    assert "Helm: failure" in drunk
    assert drunk.labels == ["Reroll the 4 (1 Luck)", "Reroll the 3 (1 Luck)"]


async def test_a_check_leaves_the_last_undo_working(table):
    await table.ada.bring(tripper())
    await table.ada.slash("track", what="credits", change="-3")
    await table.ada.slash("check", skill="Helm")
    assert "Credits 7" in await table.ada.press("Undo")


async def test_a_second_head_wound_kills_and_can_be_undone(table):
    await table.ada.bring(tripper())
    await table.ada.slash("track", what="Condition", change="Head wound 2")
    killed = await table.ada.slash("track", what="Condition", change="Head wound 3")
    assert "2nd head wound 3: dead" in killed
    assert "Head in all · 5, and 4 kills" in killed
    assert not (await table.ada.exported())["alive"]
    assert "No longer dead" in await table.ada.press("Undo")


async def test_care_states_its_time_and_cost(table):
    await table.ada.bring(tripper(conditions={"Leg wound": 3, "Head wound": 2, "Drunk": 1}))
    healed = await table.ada.slash("care", level=4)
    assert "Time · 2 weeks at Tech 4\nCost · 5 credits" in healed
    after = await table.ada.exported()
    assert (after["conditions"], after["credits"]) == ({"Drunk": 1}, 2)


async def test_a_change_to_a_party_of_thirty_fits_one_message(table):
    for number in range(30):
        await table.person(f"P{number}").bring(adventurer(name=longest(100, str(number))))
    change = f"+40d6 {'_a' * 50}"
    gain = await table.gm.slash("track", what=longest(40, "XP"), change=change, character="all")
    assert (len(gain.messages), gain.labels) == (1, ["Undo"])
    assert "Undone" in await table.gm.press("Undo")


async def test_a_counters_maximum_reports_only_what_changed(table):
    await table.ada.bring(tripper())
    armour = partial(table.ada.slash, "track", what="Armour")
    await armour(change="2/3")
    assert "Armour changed\nMaximum · 3 → none\n\n" in await armour(change="max none")
    assert "Armour unchanged" in await armour(change="max none")
    assert "Armour · 2 → 1\nMaximum · none → 1" in await armour(change="max 1")
    await table.ben.bring(tripper(name="Rook"))
    party = await table.gm.slash("track", what="Armour", change="1/1", character="party")
    assert "Rook · Armour none → 1" in party


async def test_what_only_some_of_a_group_have_is_the_same_thing_for_all(table):
    await table.ada.bring(adventurer())
    await table.ben.bring(adventurer(name="Rook"))
    await table.gm.slash("fight")
    await table.gm.fill("Add foes", foes="2 rats, skill 5, hp 3")
    await table.ada.slash("track", what="Condition", change="Tired 2, Prone 1")
    await table.ada.slash("track", what="Gold", change="+5")
    everyone = partial(table.gm.slash, "track", character="party, Rat 1")

    cleared = await everyone(what="Prone", change="=0")
    assert "Left out, having no such condition: Rook and Rat 1." in cleared
    assert "nobody named has" in await everyone(what="Condition", change="Prone =0")
    assert "counter" not in await everyone(what="Tired", change="+1")
    await everyone(what="gol", change="+5")
    rook = await table.ben.exported()
    assert (rook["conditions"], list(rook["counters"])) == ({"Tired": 1}, ["Gold"])
    rats = await table.gm.slash("track", what="Tired", change="=0", character="Rat 1, Rat 2")
    assert "no such condition: Rat 2." in rats


async def test_a_number_over_its_maximum_is_not_divided(table):
    await table.ada.bring(adventurer())
    for typed in ("=20/75", "= 20 / 75 rested", "20/75"):
        assert "write =20." in await table.ada.slash("track", what="HP", change=typed)
    assert "75 → 37" in await table.ada.slash("track", what="HP", change="=75/2")
    assert "37 → 36" in await table.ada.slash("track", what="HP", change="-3/2")


async def test_a_change_that_ends_a_death_says_so(table):
    await table.ada.bring(adventurer())
    await table.ada.slash("track", what="HP", change="-200")
    heal = partial(table.gm.slash, "track", what="HP", character="Mira")
    assert "No longer dead" not in await heal(change="+1")
    assert "No longer dead" in await heal(change="=10")
    assert "No longer dead" not in await heal(change="+1")
