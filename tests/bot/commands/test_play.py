import pytest

from tests.samples import adventurer, tripper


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
