import json
import re

import pytest

from rules import limits
from tests.samples import adventurer, tripper

both_games = pytest.mark.parametrize("sample", [tripper, adventurer])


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


@both_games
@pytest.mark.parametrize(
    ("file_format", "filename", "start"),
    [
        ("json", "vale.json", b"{"),
        ("markdown", "vale.md", b"# Vale"),
        ("png", "vale.png", b"\x89PNG"),
        ("pdf", "vale.pdf", b"%PDF"),
    ],
)
async def test_exports(table, sample, file_format, filename, start):
    await table.ada.bring(sample(name="Vale"))
    outcome = await table.ada.slash("character export", format=file_format)
    attachment, content = await outcome.file()
    assert (attachment.filename, content[: len(start)]) == (filename, start)
    assert outcome.private
    assert outcome.requests[0].json["type"] == 5, "it must answer before it draws or uploads"


async def test_a_file_still_arrives_if_discord_refuses_the_deferral(table):
    await table.ada.bring(tripper())
    table.env.inject_error("POST", "/interactions/*/callback", status=403, code=50013)
    assert (await table.ada.exported())["name"] == "Vale"


async def test_the_card_comes_with_alt_text_and_the_name_as_text(table):
    await table.ada.bring(tripper(name="सीता"))
    outcome = await table.ben.press("Index card")
    attachment, _ = await outcome.file()
    assert "सीता" in outcome
    assert "Helm 2" in attachment.description
    assert (await (await table.ben.press("PDF to print")).file())[0].filename == "सीता.pdf"


@pytest.mark.parametrize("game", ["night-tripper", "d100"])
async def test_a_character_moves_to_another_server_once_a_gm_approves(table, game):
    await table.ada.make(game)
    exported = await table.ada.exported()
    there = await table.elsewhere(table.ada)
    card = await there.slash("character import", file=("v.json", json.dumps(exported).encode()))
    assert "Imported from a file" in card
    assert (await there.slash("sheet")).refused
    await there.press("Approve")
    assert "Imported · Attempt" in await there.slash("sheet")
    assert await there.exported() == exported


async def test_an_import_can_be_turned_down(table):
    file = ("v.json", json.dumps(tripper(skills={"Helm": 9})).encode())
    assert "9 skill ranks" in await table.ada.slash("character import", file=file)
    assert (await table.ada.press("Approve")).refused
    opened = await table.gm.press("Send back and delete")
    assert "delete this import" in opened.result.modal["title"]
    decision = await table.gm.submit(opened, note="No")
    assert "The import is deleted" in decision
    assert decision.pinged == [table.ada.id]
    assert table.everything_stored() == [[], [], []]


async def test_a_wrong_file_names_the_field_and_a_large_one_is_never_downloaded(table, monkeypatch):
    wrong = ("v.json", json.dumps(tripper(strength=7)).encode())
    assert "strength: " in await table.ada.slash("character import", file=wrong)
    monkeypatch.delattr("discord.Attachment.read")
    assert "over 10 MB" in await table.ada.slash(
        "character import", file=("v.json", b" " * (limits.DOWNLOAD_BYTES + 1))
    )


async def test_the_limit_on_characters(table, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_PER_MEMBER", 1)
    await table.ada.bring(tripper())
    assert "/character delete" in await table.ada.slash("newchar", game="night-tripper")
