import re

import pytest

from tests.bot.commands.test_characters import COMMANDS, both_games
from tests.samples import adventurer, tripper


@both_games
async def test_the_active_character_is_the_last_finished_until_switched(table, sample):
    assert "Make one with /newchar" in await table.ada.slash("sheet")
    await table.ada.bring(sample(name="First"))
    await table.ada.bring(sample(name="Second"))
    assert "Second" in await table.ben.slash("sheet", member=table.ada.actor)
    await table.ada.slash("character switch", character="fir")
    await table.restart()
    assert "First" in await table.ada.slash("sheet")
    assert "First · active" in await table.ada.slash("character list")
    assert "Second" in await table.ada.pick("Open a sheet", "Second")


async def test_a_character_is_found_by_value_label_name_or_prefix(table):
    await table.ada.bring(tripper(name="Dr. Zoë O’Neil"))
    await table.ada.bring(adventurer(name="Mira"))
    ((label, value),) = (await table.ben.suggestions("sheet", "character", "dr")).items()
    for typed in (value, label, "DR. ZOE o'neil", " dr.  z"):
        assert "Zoë O’Neil" in await table.ben.slash("sheet", character=typed)
    assert "Zoë" in await table.ada.slash("sheet", character="o'ne")
    assert "Try Mira" in await table.ada.slash("sheet", character="Mria")


async def test_an_ambiguous_name_lists_the_candidates(table):
    await table.ada.bring(tripper(name="Val"))
    await table.ada.bring(tripper(name="Valentina"))
    await table.ben.bring(adventurer(name="Val"))
    outcome = await table.gm.slash("sheet", character="val")
    assert outcome.refused
    assert re.search(r"Val #\d{1,3} · Night Tripper · Ada", outcome.text)
    assert re.search(r"Val #\d+ · d100 · Ben", outcome.text)
    assert "Ben · d100" in await table.ben.slash("sheet", character="val")
    assert "Ben · d100" in await table.gm.slash("sheet", character="val", member=table.ben.actor)
    assert (await table.ada.slash("sheet", character="va")).refused


@pytest.mark.parametrize(("name", "typed"), [("Søren", "soren"), ("Dr. Quill", "dr quill")])
async def test_a_name_is_found_without_its_marks(table, name, typed):
    await table.ada.bring(tripper(name=name))
    for person in (table.ada, table.ben):
        assert name in await person.slash("sheet", character=typed)
        assert len(await person.suggestions("sheet", "character", typed[:4])) == 1


async def test_the_start_of_your_own_name_beats_another_players_whole_name(table):
    await table.ada.bring(tripper(name="Valentina"))
    await table.ben.bring(adventurer(name="Val"))
    assert "Valentina" in await table.ada.slash("track", what="luck", change="-1", character="val")
    assert "Ben · d100" in await table.gm.slash("sheet", character="val")
    assert "Ben · d100" in await table.ada.slash("sheet", character="Val · d100 · Ben")


async def test_two_characters_of_one_name_are_told_apart(table):
    await table.ada.bring(tripper(credits=11))
    await table.ada.bring(tripper(credits=22))
    listed = await table.ada.slash("character list")
    second, first = (label.removeprefix("Vale ") for label in table.ada.options("Open a sheet"))
    assert f"Vale {second} · active" in listed
    newer, older = await table.ada.suggestions("sheet", "character", "vale")
    for typed, held in ((newer, 22), (older, 11), (f"vale{first}", 11), (second, 22)):
        assert f"Credits {held}" in await table.ben.slash("sheet", character=typed)
    assert f"Vale {first}" in await table.ada.slash("character delete", character="Vale")


@both_games
async def test_another_players_character_can_be_seen_but_not_touched(table, sample):
    await table.ada.bring(sample(name="Vale"))
    before = table.everything_stored()
    for command, options in COMMANDS.items():
        assert "Ada’s character" in await table.ben.slash(command, character="Vale", **options)
    assert "Ada’s character" in await table.ben.pick("Make a check", "")
    assert table.everything_stored() == before


@both_games
async def test_servers_never_see_each_others_characters(table, sample):
    await table.ada.bring(sample(name="Vale"))
    (value,) = (await table.ada.suggestions("sheet", "character")).values()
    there = await table.elsewhere(table.ada)
    assert await there.suggestions("sheet", "character") == {}
    assert "None yet" in await there.slash("character list")
    for command, options in (
        COMMANDS | {"sheet": {}, "character export": {}, "character history": {}}
    ).items():
        for typed in (value, "Vale"):
            assert (await there.slash(command, character=typed, **options)).refused
