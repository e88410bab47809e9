"""The real process upgrades every released format, and its open sessions can be played on."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.fixtures.released import FORMATS, SERVER_ID, restore, seen_by_users
from tests.process import payloads
from tests.process.bot_process import BotProcess, running
from tests.process.player import GM_ID, Player, is_finished
from tests.process.stand_in import StandIn
from tests.screens import markup_of

every_format = pytest.mark.parametrize("version", FORMATS)


@pytest.fixture
async def bot(tmp_path, version):
    async with running(restore(version, tmp_path / "muster.db"), guild_ids=[SERVER_ID]) as process:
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
        # The button may be stale, and then only brings up the step.
        gm_id = GM_ID if player.id in waiting else None
        screen = await player.screen_after(player.click(screen, buttons[0], gm_id=gm_id))
        if getattr(screen, "modal", None):
            screen = await player.screen_after(player.submit(screen))
        while not is_finished(screen):
            screen = await player.forward(screen)
            assert not screen["flags"] & payloads.EPHEMERAL, markup_of(screen)
    assert bot.query("SELECT id FROM characters WHERE status = 'creating'") == []


@every_format
async def test_the_log_says_why_the_start_is_slow(bot, version):
    await bot.says("Invite Muster")
    assert f"upgrading it from format {version}" in bot.output


async def test_an_upgrade_that_fails_at_every_restart_piles_up_no_backups(tmp_path):
    database = restore(1, tmp_path / "muster.db")
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("DELETE FROM characters WHERE id = (SELECT min(character_id) FROM events)")
    async with StandIn() as stand_in:
        bot = await BotProcess(stand_in, database).spawn()
        assert await bot.exit_code() == 1
    assert bot.query("PRAGMA user_version") == [(1,)]
    assert not list(tmp_path.glob("*.bak"))


async def test_an_upgrade_that_is_stopped_leaves_nothing_behind(tmp_path):
    database = restore(1, tmp_path / "muster.db")
    async with StandIn() as stand_in:
        with closing(sqlite3.connect(database)) as db:
            # The upgrade can take its backup, but must then wait for this writer.
            db.executescript("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE")
            bot = await BotProcess(stand_in, database).spawn()
            async with asyncio.timeout(30):
                while not list(tmp_path.glob("*.bak")):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
            bot.process.send_signal(signal.SIGTERM)
        await bot.exit_code()
    assert bot.query("PRAGMA user_version") == [(1,)]
    assert not list(tmp_path.glob("*.bak*"))
