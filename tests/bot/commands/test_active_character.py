"""Nothing changes a player's active character, or its crew, without saying so."""

import pytest

from tests.bot.commands.test_crew import form_crew, panels_of
from tests.samples import adventurer, tripper


@pytest.fixture
async def ada(table):
    await table.ada.bring(tripper(name="First"))
    await table.ada.bring(adventurer(name="Second"))
    return table.ada


async def test_retiring_switches_to_nobody_and_offers_the_others(ada):
    await ada.slash("character retire")
    assert "not been switched" in await ada.press("Retire")
    assert "Second is retired" in await ada.slash("rest")
    assert "First is now active" in await ada.pick("Switch to", "First")


async def test_a_gm_retiring_or_bringing_back_switches_nobody(table, ada):
    await table.gm.slash("character retire", character="Second")
    await table.gm.press("Retire")
    assert "Second is retired" in await ada.slash("rest")
    await ada.slash("character switch", character="First")
    await table.gm.slash("character edit", character="Second")
    await table.gm.press("Bring back")
    assert "First" in await ada.slash("sheet")


async def test_dying_switches_nobody(ada):
    await ada.slash("track", what="HP", change="-500")
    assert "Second is dead" in await ada.slash("rest")


async def test_deleting_the_active_character_names_the_next(ada):
    await ada.slash("character delete", character="Second")
    assert "First is now Ada’s active character" in await ada.press("Delete")


async def test_an_import_names_the_character_that_it_replaces(ada):
    assert "instead of Second" in await ada.bring(tripper(name="Third"))


async def test_joining_a_second_crew_asks_before_leaving_the_first(table):
    await form_crew(table)
    await table.gm.slash("crew")
    await table.gm.fill("Form a crew", name="Gulls")
    assert "Leave Night Herons for Gulls?" in await table.ada.press("Join", about="Gulls")
    assert "Vale" in panels_of(table, "Night Herons")[-1]
    joined, again = await table.ada.press_twice("Leave and join")
    assert "Vale has joined Gulls" in joined
    assert again.refused
    assert "Vale" in panels_of(table, "Gulls")[-1]
    assert "Vale" not in panels_of(table, "Night Herons")[-1]
    assert "Left Night Herons" in await table.ada.slash("character history")


async def test_forming_a_second_crew_asks_too(table):
    await form_crew(table)
    await table.ada.press("All crews")
    assert "Leave Night Herons for Gulls?" in await table.ada.fill("Form a crew", name="Gulls")
    assert "Vale" in panels_of(table, "Night Herons")[-1]
