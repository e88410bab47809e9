"""Notes are for the owner and GMs, and NPCs for GMs, on every path."""

import json

import pytest

from bot.cards import index_card
from tests.bot.commands.test_text_and_size import read_all_pages
from tests.samples import adventurer, tripper
from tests.table import payload_of

SECRET = "poisoned the duke"


@pytest.fixture
def drawn(monkeypatch):
    """What the typesetter is given for each card, since text can't be read back from a picture."""
    given, inputs = [], index_card.inputs

    def spy(*arguments):
        given.append(inputs(*arguments))
        return given[-1]

    monkeypatch.setattr(index_card, "inputs", spy)
    return given


def on_screen(person):
    return repr([(payload_of(m), [a.description for a in m.attachments]) for m in person.history()])


async def whole_history(person, **options):
    return await read_all_pages(person, await person.slash("character history", **options))


async def downloaded(person):
    await person.slash("mydata")
    _, content = await (await person.press("Download")).file()
    return content.decode()


async def write_notes(person, notes, **options):
    await person.slash("character edit", **options)
    return await person.fill("Gear and notes", notes=notes)


async def keep_npc(table, notes=SECRET):
    await table.gm.slash("gm npc", game="night-tripper")
    await table.gm.press("Keep")
    (npc,) = (await table.gm.suggestions("sheet", "character")).values()
    await write_notes(table.gm, notes, character=npc)
    return npc


@pytest.mark.parametrize("sample", [tripper, adventurer])
async def test_no_public_message_or_other_players_file_holds_notes(table, sample, drawn):
    await table.ada.bring(sample(name="Vale", notes=SECRET))
    for person in (table.ada, table.gm, table.ben):
        await person.slash("sheet", character="Vale")
    assert "Only Ada and the GMs" in await table.ben.press("Notes")
    await table.ben.press("Index card")
    await table.ben.press("PDF to print")
    for file_format in ("json", "markdown", "png"):
        outcome = await table.ben.slash("character export", character="Vale", format=file_format)
        assert "notes are left out" in outcome
        assert SECRET.encode() not in (await outcome.file())[1]
    assert len(drawn) == 3
    assert SECRET not in repr(drawn) + on_screen(table.ben)


async def test_the_owner_and_gms_read_notes_in_private(table, drawn):
    await table.ada.bring(tripper(notes=SECRET))
    for person in (table.ada, table.gm):
        notes = await person.press("Notes")
        assert notes.private
        assert SECRET in notes
        assert (await person.exported(character="Vale"))["notes"] == SECRET
        assert (await person.press("Index card")).private
        assert SECRET in repr(drawn.pop())


async def test_a_gm_reads_an_imports_notes_before_deciding(table):
    file = ("v.json", json.dumps(tripper(notes=SECRET)).encode())
    assert SECRET not in await table.ada.slash("character import", file=file)
    assert (await table.ben.press("Notes")).refused
    assert SECRET in await table.gm.press("Notes")


async def test_a_sheet_without_notes_has_no_button_for_them(table):
    await table.ada.bring(tripper())
    assert (await table.ada.slash("sheet")).labels == ["Index card", "History"]


async def test_erased_notes_stay_private_while_the_rest_of_the_edit_is_public(table):
    await table.ada.bring(tripper())
    await table.ada.slash("character edit")
    await table.ada.fill("Gear and notes", gear="Lamp", notes=SECRET)
    await write_notes(table.ada, "")
    public = await whole_history(table.ben, character="Vale")
    assert "added: Lamp" in public
    assert "Notes" not in public
    for person in (table.ada, table.gm):
        private = await whole_history(person, character="Vale")
        assert f"removed: {SECRET}" in private
        assert "Owner and GMs only" in private


async def test_history_pages_skip_what_is_hidden_and_nothing_else(table):
    await table.ada.bring(tripper())
    for number in range(1, 16):
        await table.ada.slash("track", what="credits", change=f"+{number}")
        if number % 3:
            await write_notes(table.ada, f"{SECRET} {number}")
    public = await whole_history(table.ben, character="Vale")
    assert [public.count(f"Credits +{number}\n") for number in range(1, 16)] == [1] * 15
    assert "Page 3 of 3" in public
    assert SECRET not in public


async def test_a_gms_edit_is_posted_without_the_notes(table):
    await table.ada.bring(tripper(notes="the old secret"))
    assert SECRET in await write_notes(table.gm, SECRET, character="Vale")
    assert "Notes** · changed" in on_screen(table.ben)
    assert SECRET not in on_screen(table.ben)
    assert "old secret" not in on_screen(table.ben)
    assert SECRET in await table.ada.press("Notes")


async def test_a_stale_click_in_creation_shows_no_notes(table):
    await table.ada.slash("newchar", game="night-tripper")

    async def finish_and_write():
        await table.ada.make("night-tripper")
        await write_notes(table.ada, SECRET)

    _, stale = await table.ada.press_twice("Roll", between=finish_and_write)
    assert "this press did nothing" in stale
    assert SECRET not in stale


async def test_an_npcs_past_stays_with_the_gms_when_it_is_handed_over(table):
    npc = await keep_npc(table)
    await table.gm.slash("check", skill="Untrained", character=npc)
    await write_notes(table.gm, "", character=npc)
    await table.gm.pick("Hand this NPC", table.ada.actor)
    await table.gm.press("Hand over")
    for seen in (
        await whole_history(table.ada),
        await whole_history(table.ben, character=npc),
        await downloaded(table.ada),
    ):
        assert "Handed to a player" in seen or '"kind":"handed"' in seen
        assert SECRET not in seen
        assert "Untrained" not in seen
    for_gms = await whole_history(table.admin, character=npc)
    assert SECRET in for_gms
    assert "Untrained" in for_gms


@pytest.mark.parametrize(("answer", "notes"), [("with notes", SECRET), ("without notes", "")])
async def test_handing_over_asks_about_the_notes(table, answer, notes, drawn):
    npc = await keep_npc(table)
    question = await table.gm.pick("Hand this NPC", table.ada.actor)
    assert question.private
    assert SECRET in question
    assert (await table.ada.slash("sheet")).refused
    await table.restart()
    handed, repeat = await table.gm.press_twice(f"Hand over {answer}")
    assert handed.pinged == [table.ada.id]
    assert "already belongs to Ada" in repeat
    assert (await table.ada.exported())["notes"] == notes
    assert (SECRET in await downloaded(table.ada)) == bool(notes)
    assert len(drawn) == 1
    assert SECRET not in repr(drawn) + on_screen(table.ben) + await whole_history(table.ada)
    assert SECRET in await whole_history(table.gm, character=npc)


async def test_notes_written_since_the_question_are_not_handed_over_unseen(table):
    npc = await keep_npc(table, "harmless")
    await table.gm.pick("Hand this NPC", table.ada.actor)
    await write_notes(table.admin, SECRET, character=npc)
    assert "notes have changed" in await table.gm.press("Hand over with notes")
    assert SECRET in await table.gm.pick("Hand this NPC", table.ada.actor)
    assert (await table.ada.slash("sheet")).refused


async def test_someone_who_is_no_longer_a_gm_loses_their_npcs(table):
    npc = await keep_npc(table)
    name = (await table.gm.exported(character=npc))["name"]
    await table.gm.bring(adventurer(name="Own"))
    await table.gm.slash("character switch", character=npc)
    await table.gm.slash("sheet")
    await table.gm.slash("character delete", character=npc)
    assert SECRET in await downloaded(table.gm)
    assert (await table.gm.fill("Gear and notes", gear="x" * 200)).refused
    await table.configure(gm_role_id=None)

    assert SECRET not in await downloaded(table.gm)
    assert "Own" in await table.gm.slash("sheet")
    assert name not in await table.gm.slash("character list")
    assert npc not in (await table.gm.suggestions("sheet", "character")).values()
    for command in ("export", "history", "edit", "delete", "retire", "switch"):
        for typed in (npc, name):
            assert (await table.gm.slash(f"character {command}", character=typed)).refused
    for label in ("Notes", "Index card", "History", "Gear and notes", "Delete"):
        assert "Only a GM" in await table.gm.press(label, about=name)
    assert "Only a GM" in await table.gm.press("Try again")


async def test_a_former_gms_download_has_no_notes_that_they_edited(table):
    await table.ada.bring(tripper(notes=SECRET))
    await write_notes(table.gm, f"{SECRET}, twice", character="Vale")
    assert (await table.gm.fill("Gear and notes", gear="x" * 200)).refused
    await table.configure(gm_role_id=None)
    stored = await downloaded(table.gm)
    assert len(json.loads(stored)["acts_as_gm"]) == 2
    assert SECRET not in stored


async def test_being_a_gm_elsewhere_gives_no_npcs_from_here(table):
    await keep_npc(table)
    assert SECRET not in await downloaded(await table.elsewhere(table.gm))


async def test_any_gm_can_roll_for_or_delete_an_npc(table):
    npc = await keep_npc(table)
    assert "Untrained" in await table.admin.slash("check", skill="Untrained", character=npc)
    await table.admin.slash("character delete", character=npc)
    assert "is deleted" in await table.admin.press("Delete")


async def test_players_see_a_gms_own_character_while_an_npc_is_active(table):
    npc = await keep_npc(table)
    await table.gm.bring(adventurer(name="Own"))
    await table.gm.slash("character switch", character=npc)
    assert "Own" in await table.ben.slash("sheet", member=table.gm.actor)


async def test_a_groups_change_gives_players_no_more_of_an_npcs_counter_than_was_typed(table):
    npc = await keep_npc(table)
    await table.ada.bring(tripper())
    await table.gm.slash("track", what="Gold stolen", change="=9", character=npc)
    both = f"{(await table.gm.exported(character=npc))['name']}, Vale"
    refusal = await table.gm.slash("track", what="Gold", change="+1", character=both)
    assert refusal.refused
    assert "Gold stolen" in refusal
    await table.ada.slash("track", what="Gold", change="=1")
    assert "1 → 2" in await table.gm.slash("track", what="Gold", change="+1", character=both)

    await table.gm.slash("track", what="Leg wound", change="1", character=npc)
    assert not (await table.gm.slash("track", what="Leg", change="1", character=both)).refused
