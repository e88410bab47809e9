import json
import sqlite3
from base64 import b64decode
from contextlib import closing

import pytest

from bot.cards import portraits
from bot.commands.character.portrait import as_file
from bot.interactions import owed, pictures
from bot.interactions.edits import Edits
from bot.interactions.replies import Made, Message, Upload
from bot.store import servers
from bot.workers import Unfinished
from rules import limits
from tests import samples
from tests.pictures import BLUE, RED, holds, opened, photo, plain


async def upload(person, content, label="Add a portrait"):
    return await person.fill(label, file=[("IMG_0001.JPG", content)])


async def set_portrait(person, content, label="Add a portrait", **options):
    await person.slash("character edit", **options)
    return await upload(person, content, label)


def files(message):
    return sorted(file.filename.split("-")[0] for file in message.attachments)


async def shown(message):
    """The picture in the corner of the message, which must be among its files."""
    url = message.embeds[-1].thumbnail.url
    (file,) = [file for file in message.attachments if url.endswith(file.filename)]
    return await file.read()


def sheet_of(person):
    return person.find("Index card")[0]


@pytest.fixture
async def ada(table):
    await table.ada.bring(samples.tripper(name="Vale"))
    await set_portrait(table.ada, plain())
    return table.ada


async def test_a_sheet_comes_with_its_portrait_in_one_request(table, ada):
    await table.restart()
    outcome = await table.ben.slash("sheet", character="Vale")
    assert len(outcome.requests) == 1
    assert holds(await shown(sheet_of(table.ben)), RED)


async def test_a_sheet_without_one_says_nothing_of_files(table):
    await table.ada.bring(samples.largest_adventurer())
    await table.ada.slash("sheet")
    (request,) = (await table.ada.press("Page 1")).requests
    assert "attachments" not in request.json["data"]


async def test_it_is_on_the_card_and_the_pdf(ada):
    await ada.slash("sheet")
    assert holds((await (await ada.press("Index card")).file())[1], RED)
    assert b"/Image" in (await (await ada.press("PDF to print")).file())[1]


async def test_a_new_sheet_takes_one_and_its_card_is_redrawn(table):
    ada = table.ada
    await ada.make("d100")
    for colour, label in ((RED, "Add a portrait"), (BLUE, "Change portrait")):
        await upload(ada, plain(colour), label)
        sheet = sheet_of(ada)
        assert files(sheet) == ["index", "portrait"]
        assert holds(await shown(sheet), colour)
        assert [holds(await file.read(), colour) for file in sheet.attachments] == [True, True]
    await ada.pick("Make a check", "")
    assert files(sheet_of(ada)) == ["index", "portrait"]
    await ada.slash("character edit")
    await ada.press("Remove portrait")
    await ada.pick("Make a check", "")
    assert files(sheet_of(ada)) == []
    assert not sheet_of(ada).embeds[0].thumbnail


async def test_turning_a_page_shows_the_portrait_as_it_is_stored(table):
    ada = table.ada
    await ada.bring(samples.largest_adventurer())
    await ada.slash("sheet")
    for colour, label in ((RED, "Add a portrait"), (BLUE, "Change portrait")):
        await set_portrait(ada, plain(colour), label)
        for _ in range(2):
            await ada.press("Page ")
            assert files(sheet_of(ada)) == ["portrait"]
            assert holds(await shown(sheet_of(ada)), colour)


async def test_a_refused_picture_changes_nothing_and_can_be_tried_again(table):
    ada = table.ada
    await ada.make("d100")
    refused = await upload(ada, photo()[:4000])
    assert refused.refused
    assert "damaged" in refused
    assert not table.query("SELECT * FROM portraits")
    await upload(ada, photo(), "Try again")
    assert opened(await shown(sheet_of(ada))).size == (300, 400)
    assert files(sheet_of(ada)) == ["index", "portrait"]


async def test_an_oversized_or_slow_file_leaves_the_old_portrait(table, ada, monkeypatch):
    async def overrun(*_):
        raise Unfinished

    before = table.query("SELECT * FROM portraits")
    monkeypatch.setattr(portraits._SHRINKER, "run", overrun)
    assert "in time" in await upload(ada, plain(BLUE), "Change portrait")
    too_large = bytes(limits.PORTRAIT_UPLOAD_BYTES + 1)
    assert "over 20 MB" in await upload(ada, too_large, "Change portrait")
    assert table.query("SELECT * FROM portraits") == before


async def test_only_the_owner_or_a_gm_may_add_one(table):
    await table.ada.bring(samples.tripper())
    assert (await table.ben.press("Add a portrait")).refused
    assert "Portrait added" in await upload(table.gm, plain())


async def test_a_gm_removes_one_in_the_open(table, ada):
    await table.gm.slash("character edit", character="Vale")
    first, second = await table.gm.press_twice("Remove portrait")
    assert "Removed" in first
    assert "no portrait any more" in second
    assert "Portrait removed" in table.ben.latest["embeds"][0]["title"]
    history = await ada.slash("character history")
    assert "Portrait added" in history
    assert "Portrait removed\nBy Morgan" in history
    assert not table.query("SELECT * FROM portraits")


async def test_an_old_button_does_not_remove_a_newer_portrait(table, ada):
    await table.gm.slash("character edit", character="Vale")
    await upload(ada, plain(BLUE), "Change portrait")
    assert "has changed" in await table.gm.press("Remove portrait")
    assert table.query("SELECT * FROM portraits")


async def test_an_npcs_portrait_is_private_until_it_is_handed_over(table):
    gm = table.gm
    await gm.slash("gm npc", game="d100")
    await gm.press("Keep")
    ((name,),) = table.query("SELECT name FROM characters WHERE status = 'ready'")
    await set_portrait(gm, plain(), character=name)
    await set_portrait(table.admin, plain(BLUE), "Change portrait", character=name)
    await gm.slash("sheet", character=name)
    assert holds(await shown(sheet_of(gm)), BLUE)
    assert not table.ben.history()
    elsewhere = await table.elsewhere(gm)
    await elsewhere.slash("mydata")
    assert json.loads((await (await elsewhere.press("Download")).file())[1])["portraits"] == []
    await gm.pick_values("Hand this NPC", [table.ben.actor])
    await gm.press("Hand over")
    assert files(sheet_of(table.ben)) == ["index", "portrait"]
    assert holds(await shown(sheet_of(table.ben)), BLUE)


async def test_mydata_gives_it_and_deletes_it(table, ada):
    await ada.slash("mydata")
    _, content = await (await ada.press("Download")).file()
    (portrait,) = json.loads(content)["portraits"]
    image = b64decode(portrait["image"].removeprefix("data:image/webp;base64,"))
    assert holds(image, RED)
    await ada.press("Delete everything")
    await ada.press("Delete everything")
    assert not any(image in file.read_bytes() for file in table.path.parent.glob("*.*"))
    assert not table.query("SELECT * FROM portraits")


async def test_deleting_a_character_hands_its_portrait_back(table, ada):
    await ada.slash("character delete", character="Vale")
    await ada.press("Delete")
    assert files(ada.history()[-1]) == ["portrait", "vale.json"]
    assert not table.query("SELECT * FROM portraits")


async def test_a_character_deleted_while_the_form_was_open_gets_none(table, ada):
    form = await ada.press("Change portrait")
    await ada.slash("character delete", character="Vale")
    await ada.press("Delete")
    assert "deleted" in await ada.submit(form, file=[("a.png", plain())])


async def test_pruning_a_server_takes_its_portraits(table, ada):
    with closing(sqlite3.connect(table.path, isolation_level=None)) as db:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("UPDATE servers SET left_at = 1")
        assert servers.prune(db, table.guild.id)
    assert not table.query("SELECT * FROM portraits")


def test_the_outbox_keeps_a_messages_thumbnail():
    message = Message(content="Hello", thumbnail=as_file(plain(), "Vale"))
    assert owed.redrawn(json.dumps(owed._stored(message))).thumbnail == message.thumbnail


@pytest.mark.parametrize("is_changed", [False, True])
async def test_a_late_card_undoes_neither_a_page_turn_nor_a_new_portrait(is_changed):
    edits, sent = Edits(), []
    old, new = (as_file(plain(colour), "Vale") for colour in (RED, BLUE))

    async def draw():
        edits.note(1, Message(["page 2"], thumbnail=new if is_changed else old))
        return Made(b"card")

    async def edit(**body):
        sent.append(body["embeds"])

    message = Message(["page 1"], picture=lambda: Upload("card.png", draw), thumbnail=old)
    await pictures.attach(None, message, edit, edits.watch(1, message))
    assert sent == ([] if is_changed else [["page 2"]])


async def test_a_portrait_newer_than_the_file_is_not_deleted_with_the_character(table, ada):
    assert "portrait is a file of its own" in await ada.slash("character delete", character="Vale")
    await set_portrait(ada, photo(), "Change portrait")
    assert "Nothing was deleted" in await ada.press("Delete")
    assert "Vale is deleted" in await ada.press("Delete")
