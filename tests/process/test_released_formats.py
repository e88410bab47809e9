"""What was stored by every released format opens whole, and can be played on."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.fixtures.record import SERVER_ID
from tests.process import payloads
from tests.process.bot_process import running
from tests.process.player import GM_ID, Player, control, is_bad_news, is_finished
from tests.samples import read_character
from tests.screens import markup_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = [1]
every_format = pytest.mark.parametrize("version", RELEASED)


def seen_by_users(version):
    return json.loads((FIXTURES / f"format-{version}.json").read_bytes())


@pytest.fixture
async def bot(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / "muster.db")) as db:
        db.executescript((FIXTURES / f"format-{version}.sql").read_text(encoding="utf-8"))
    async with running(tmp_path / "muster.db", guild_ids=[SERVER_ID]) as process:
        yield process
        assert "ERROR" not in process.output


@every_format
async def test_every_open_session_plays_on_from_the_button_left_on_screen(bot, version):
    waiting = dict(
        bot.query(
            "SELECT owner_id, channel_id FROM requests JOIN characters c ON c.id = character_id"
        )
    )
    for user_id, custom_id in seen_by_users(version)["buttons"].items():
        player = Player(bot.stand_in, int(user_id), SERVER_ID, channel_id=waiting.get(int(user_id)))
        buttons = [{"type": 2, "style": 1, "label": "Old", "custom_id": custom_id}]
        if player.id in waiting:
            buttons.append({"type": 2, "style": 4, "label": "Send back", "custom_id": "-"})
        screen = payloads.message(player.id, {"components": [{"type": 1, "components": buttons}]})
        while not is_finished(screen):
            screen = await player.forward(screen)
            assert not screen["flags"] & payloads.EPHEMERAL, markup_of(screen)
    assert bot.query("SELECT id FROM characters WHERE status = 'creating'") == []


@every_format
async def test_everything_else_is_still_there(bot, version):
    gm = Player(bot.stand_in, 1, SERVER_ID)

    async def answer(sending):
        (shown, *_) = (await gm.answer_to(await sending)).shown
        assert not is_bad_news(shown), markup_of(shown)
        return shown

    for (character_id,) in bot.query("SELECT id FROM characters WHERE status = 'ready'"):
        for command in ("sheet", "character history"):
            await answer(gm.command(command, gm_id=GM_ID, character=f"id:{character_id}"))
    assert "Credits **12**" in markup_of(await answer(gm.command("sheet", character="Vale")))
    assert "1,500 credits" in markup_of(await answer(gm.command("crew", name="Herons")))
    assert "Scout" in markup_of(await answer(gm.command("gm library", gm_id=GM_ID)))
    assert "changed in Night Tripper" in markup_of(await answer(gm.command("gm setup", gm_id=GM_ID)))

    queue = await answer(gm.command("gm queue", gm_id=GM_ID))
    menu = control(queue, "Open a request")
    for option in menu["options"]:
        opening = await gm.click(queue, menu, [option["value"]], GM_ID)
        assert await gm.until(lambda e=opening: any(control(m, "Send back") for m in e.shown))


@pytest.mark.parametrize("version", [1])
async def test_cards_posted_by_the_first_release_can_still_be_found(bot, version):
    with closing(sqlite3.connect(":memory:")) as released:
        released.executescript((FIXTURES / "format-1.sql").read_text(encoding="utf-8"))
        query = "SELECT card_message_id, card_channel_id, 'request:' || id FROM requests"
        cards = released.execute(f"{query} WHERE card_message_id ORDER BY 1").fetchall()
    assert cards
    assert bot.query("SELECT message_id, channel_id, subject FROM panels ORDER BY 1") == cards


@every_format
def test_an_export_still_imports_whole(version):
    exported = seen_by_users(version)["export"]
    assert read_character(json.dumps(exported).encode()).exported().items() >= exported.items()
