import json

import pytest

from rules import limits
from tests.game_files import delve, offer, remove
from tests.samples import adventurer, tripper

both_games = pytest.mark.parametrize("sample", [tripper, adventurer])


COMMANDS = {
    "character switch": {},
    "character edit": {},
    "character retire": {},
    "character delete": {},
    "check": {"skill": "str"},
    "track": {"what": "x", "change": "-1"},
    "rest": {},
}


@both_games
async def test_the_retired_stay_viewable_and_retiring_can_be_undone(table, sample):
    await table.ada.bring(sample(name="Old"))
    await table.ada.bring(sample(name="Vale"))
    await table.ada.slash("character retire")
    assert "Vale" in await table.ada.slash("sheet")
    retired, repeat = await table.ada.press_twice("Retire")
    assert "Vale has retired" in retired
    assert "already retired" in repeat
    assert "Vale (retired)" in await table.ada.slash("sheet", character="Vale")
    assert "is retired" in await table.ada.slash("check", skill="str", character="Vale")
    undone = await table.ada.press("Undo")
    assert "No longer retired" in undone
    assert "Vale" in await table.ada.slash("sheet")


@both_games
async def test_deleting_hands_over_the_file_and_then_takes_a_confirmation(table, sample):
    await table.ada.bring(sample(name="Vale"))
    exported = await table.ada.exported()
    question = await table.ada.slash("character delete", character="Vale")
    assert json.loads((await question.file())[1]) == exported
    assert table.query("SELECT name FROM characters") == [("Vale",)]
    deleted, repeat = await table.ada.press_twice("Delete")
    assert json.loads((await deleted.file())[1]) == exported, "the file stays on the message"
    assert repeat.refused
    assert table.everything_stored() == [[], [], []]


async def test_nothing_can_be_deleted_if_the_file_did_not_arrive(table):
    await table.ada.bring(tripper())
    for method in ("PATCH", "POST"):
        table.env.inject_error(method, "/webhooks/*", status=400, code=40005, times=None)
    await table.ada.slash("character delete", character="Vale")
    with pytest.raises(AssertionError, match="no control called"):
        table.ada.find("Delete")
    assert table.query("SELECT name FROM characters") == [("Vale",)]


async def test_a_character_that_changed_since_its_file_is_not_deleted(table):
    await table.ada.bring(tripper())
    await table.ada.slash("character delete", character="Vale")
    await table.gm.slash("track", what="credits", change="=99", character="Vale")
    assert "Nothing was deleted" in await table.ada.press("Delete")
    (newer,) = table.ada.history()[-1].attachments
    assert json.loads(await newer.read())["credits"] == 99
    assert "Vale is deleted" in await table.ada.press("Delete")


DIED_IN_CREATION = dict.fromkeys(
    ("career_title", "birth_month", "downfall", "personal_item", "credits")
) | {"alive": False, "gear": []}


@pytest.mark.parametrize(
    ("character", "shown"),
    [
        (adventurer(retired=True), "No longer retired"),
        (adventurer(alive=False, retired=True, hp=-50), "HP · -50 → 1"),
        (tripper(retired=True, max_luck=0), "Maximum Luck · 0 → 1"),
        (tripper(**DIED_IN_CREATION), "Credits 🎲"),
    ],
)
async def test_only_a_gm_brings_back_the_retired_or_dead_even_after_edits(table, character, shown):
    await table.ada.bring(character)
    assert "Bring back into play" not in (await table.ada.slash("character edit")).labels
    await table.ada.fill("Name and", name="Rook")
    await table.gm.slash("character edit", character="Rook")
    back, repeat = await table.gm.press_twice("Bring back")
    assert shown in back
    assert "By Morgan" in back
    assert not back.private
    assert "already in play" in repeat
    assert not (await table.ada.slash("check", skill="strength")).refused
    assert "Approve" not in (await table.ben.bring(await table.ada.exported())).labels


async def test_sheet_shows_one_who_died_in_creation_only_until_the_next_attempt(table):
    await table.ada.slash("newchar", game="night-tripper")
    table.dice.script(3, 4, 3, 4, 1, 1)
    for label in ("Roll", "Spacer", "Helm", "Serve"):
        await table.ada.press(label)
    assert "(dead)" in await table.ada.slash("sheet")
    await table.ada.press("Start again")
    assert "isn’t finished yet" in await table.ada.slash("sheet")
    assert (await table.ben.slash("sheet", member=table.ada.actor)).refused
    assert "(dead)" in await table.ada.slash("sheet", character="Unnamed")


async def test_finishing_and_deleting_still_counts_as_an_attempt(table):
    await table.ada.make("d100")
    await table.ada.slash("character delete", character="Vale")
    await table.ada.press("Delete")
    assert "Attempt 2 (0 died, 1 discarded)" in await table.ada.make("d100")


async def test_history_shows_every_die_and_approval_in_pages(table):
    table.dice.script(12, 61, 62, 63, 64, *range(71, 79))
    await table.ada.make("d100")
    await table.ada.slash("track", what="hp", change="-3")
    await table.gm.slash("track", what="hp", change="-4", character="Vale")
    first = await table.ben.slash("character history", member=table.ada.actor)
    assert "~~12~~ 61" in first
    assert all(f"🎲 {face}" in first for face in range(71, 79))
    assert first.text.count("By Morgan") == 2
    assert "By Morgan" in await table.ben.press("Page")


@pytest.mark.parametrize(
    ("sample", "form", "key"), [(tripper, "Gear", "gear"), (adventurer, "Equipment", "equipment")]
)
async def test_players_edit_their_own_text(table, sample, form, key):
    await table.ada.bring(sample())
    await table.ada.slash("character edit")
    await table.ada.fill("Name and", name="Rook")
    assert "added: Lamp" in await table.ada.fill(
        form, notes="Owes\r\nBen", **{key: "Rope, 50 ft\nLamp"}
    )
    character = await table.ada.exported(character="rook")
    assert (character[key], character["notes"]) == (["Rope, 50 ft", "Lamp"], "Owes\nBen")
    assert "→ Rook" in await table.ada.slash("character history")


async def test_an_open_form_does_not_silently_overwrite_a_gms_edit(table):
    await table.ada.bring(tripper())
    await table.ada.slash("character edit")
    opened = await table.ada.press("Gear")
    await table.gm.slash("character edit", character="Vale")
    await table.gm.fill("Gear", gear="Pistol\nMap")
    assert "changed while your form was open" in await table.ada.submit(opened, notes="Mine")
    assert (await table.ada.exported())["gear"] == ["Pistol", "Map"]
    assert (await table.ada.press("Gear")).prefilled["gear"] == "Pistol\nMap"
    assert (await table.ada.press("Try again")).prefilled["notes"] == "Mine"


@pytest.mark.parametrize(
    ("sample", "form", "typed", "shown"),
    [
        (tripper, "Skill", {"what": "medic", "value": "1"}, "Medic skill · none → 1"),
        (tripper, "Characteristic", {"what": "career", "value": "+1"}, "Career · 1 → 2"),
        (adventurer, "Skill", {"what": "barter", "value": "+5"}, "Barter skill · 60 → 65"),
        (adventurer, "Stat", {"what": "wil", "value": "70"}, "Maximum Tech points · 6 → 7"),
        (adventurer, "Technique", {"learn": "Hex"}, "Techniques · added: Hex"),
    ],
)
async def test_a_change_waits_for_a_gm_who_sees_before_and_after(table, sample, form, typed, shown):
    await table.ada.bring(sample())
    before = await table.ada.exported()
    await table.ada.slash("character edit")
    card = await table.ada.fill(form, **typed)
    assert shown in card
    assert card.pinged == [table.gm_role.id]
    assert "already asked" in await table.ada.fill(form, **typed)
    assert (await table.ada.press("Approve")).refused
    assert await table.ada.exported() == before
    await table.restart()
    await table.gm.slash("gm queue")
    await table.gm.press("Open the oldest")
    approval, repeat = await table.gm.press_twice("Approve")
    assert approval.pinged == [table.ada.id]
    assert "already decided" in repeat
    assert await table.ada.exported() != before
    assert shown in await table.ada.slash("character history")


async def test_a_gm_never_approves_numbers_that_they_did_not_see(table):
    await table.ada.bring(tripper())
    await table.ada.slash("character edit")
    await table.ada.fill("Skill", what="Helm", value="+1")
    await table.admin.slash("character edit", character="Vale")
    assert "By Sam" in await table.admin.fill("Skill", what="Helm", value="5")
    assert "5 → 6" in await table.gm.press("Approve")
    assert (await table.ada.exported())["skills"]["Helm"] == 5
    await table.gm.press("Approve")
    assert (await table.ada.exported())["skills"]["Helm"] == 6


async def test_a_change_can_be_sent_back(table):
    await table.ada.bring(tripper())
    await table.ada.slash("character edit")
    await table.ada.fill("Skill", what="Helm", value="9")
    assert "Not yet" in await table.gm.fill("Send back", note="Not yet")
    assert (await table.ada.exported())["skills"]["Helm"] == 2
    assert table.query("SELECT * FROM requests") == []


async def test_the_limit_on_characters(table, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_PER_MEMBER", 1)
    await table.ada.bring(tripper())
    assert "/character delete" in await table.ada.slash("newchar", game="night-tripper")


async def test_deleting_says_when_the_file_would_not_bring_the_character_back(table):
    async def warning(person, name):
        return await person.slash("character delete", character=name)

    await offer(table.gm, delve())
    table.dice.script(*[6] * 6)
    await table.ada.make("delve", name="Wren")
    assert "/character import reads it." in await warning(table.ada, "Wren")
    await table.configure(withheld=["delve/roll"])
    assert "refuse it here while Delve is switched off" in await warning(table.ada, "Wren")
    await table.configure(withheld=[])
    await offer(table.gm, delve(top=12))
    assert "may refuse it" in await warning(table.ada, "Wren")
    await remove(table.gm, "Delve")
    assert "no longer has Delve" in await warning(table.ada, "Wren")
    await table.gm.slash("gm npc", game="d100", name="Grub")
    await table.gm.press("Keep")
    assert "which everyone can see" in await warning(table.gm, "Grub")
