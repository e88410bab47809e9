import json

import pytest

from rules import limits
from tests.bot.commands.test_characters import both_games
from tests.samples import tripper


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
