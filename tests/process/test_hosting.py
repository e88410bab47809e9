import asyncio
import shutil
import signal
import sqlite3
import stat
from contextlib import closing, suppress

import discord
import psutil
import pytest

from tests.process.bot_process import MUSTER, BotProcess, running
from tests.process.player import Player, control, forward_button
from tests.process.stand_in import StandIn
from tests.screens import markup_of


async def muster(bot, *arguments, **variables):
    job = await BotProcess(bot.stand_in, bot.database, (MUSTER, *arguments), **variables).spawn()
    return await job.exit_code(), job.output


async def test_it_prints_the_invite_link_and_asks_for_no_privileged_intent(bot):
    await bot.says("https://discord.com/oauth2/authorize?client_id=1000")
    assert bot.stand_in.intents == discord.Intents(guilds=True).value
    await Player(bot.stand_in, 1).play_until("Roll", "night-tripper")
    modes = {stat.S_IMODE(file.stat().st_mode) for file in bot.database.parent.glob("muster.db*")}
    assert modes == {0o600}


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "rejected DISCORD_TOKEN"),
        ({"MUSTER_DATABASE": "/dev/null/muster.db"}, "Can't use the database"),
        ({"MUSTER_DATABASE": "."}, "is a folder"),
    ],
)
async def test_a_fault_at_start_is_one_clear_line(tmp_path, variables, cause):
    async with StandIn() as stand_in:
        code, output = await muster(BotProcess(stand_in, tmp_path / "m.db"), "run", **variables)
    assert code == 1
    assert cause in output
    assert len(output.splitlines()) == 1


async def test_a_second_bot_on_the_same_database_is_refused(bot):
    code, output = await muster(bot, "run")
    assert code == 1
    assert "already running" in output


async def test_sigterm_finishes_the_clicks_in_flight(bot):
    player = Player(bot.stand_in, 1)
    panel = await player.play_until("Roll", "night-tripper")
    in_flight = asyncio.Event()

    async def dawdle(method, path):
        in_flight.set()
        await asyncio.sleep(0.5)

    bot.stand_in.interfere = dawdle
    await player.click(panel, forward_button(panel))
    await in_flight.wait()
    assert await bot.stop(signal.SIGTERM) == 0
    assert control(player.channel.feed[-1], "Spacer")
    assert "Traceback" not in bot.output
    assert not bot.database.with_name("muster.db-wal").exists()


async def test_a_hung_typesetter_does_not_hold_up_the_shutdown(bot):
    player = Player(bot.stand_in, 1)
    sheet = await player.play_until("Index card", "d100")
    await player.card_on(sheet)
    (typesetter,) = psutil.Process(bot.process.pid).children()
    typesetter.suspend()
    try:
        asked = await player.click(sheet, control(sheet, "Index card"))
        assert await player.until(lambda: asked.answered_at)
        assert await bot.stop(signal.SIGTERM) == 0
        assert "couldn’t draw that card" in markup_of(asked.shown[-1])
        assert not typesetter.is_running()
    finally:
        with suppress(psutil.NoSuchProcess):
            typesetter.kill()


async def test_commands_are_registered_only_when_they_have_changed(bot):
    await bot.stop()
    await bot.start()
    assert bot.stand_in.registrations == 1
    await bot.stop()
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE meta SET value = 'what an older release registered'")
    await bot.start()
    assert bot.stand_in.registrations == 2
    await bot.stop()
    bot.stand_in.commands.pop()
    await bot.start()
    assert bot.stand_in.registrations == 3


async def test_it_takes_as_many_shards_as_discord_asks_for(tmp_path):
    guild_ids = (2 << 22, 3 << 22)
    async with running(tmp_path / "m.db", guild_ids=guild_ids, shard_count=2) as bot:
        for number, guild_id in enumerate(guild_ids):
            await Player(bot.stand_in, 1 + number, guild_id).play_until("Index card", "d100")
        assert bot.query("SELECT server_id FROM characters") == [(i,) for i in guild_ids]
        assert sorted(bot.stand_in.shards) == [0, 1]


async def test_a_backup_taken_under_load_restores_as_documented(bot, tmp_path):
    player = Player(bot.stand_in, 1)
    panel = await player.play_until("Roll stats", "d100")
    crowd = [Player(bot.stand_in, 10 + number) for number in range(5)]
    backing_up = asyncio.create_task(muster(bot, "backup", "copy.db"))
    while not backing_up.done():
        await asyncio.gather(*(other.play_until("Index card", "d100") for other in crowd))
    assert backing_up.result() == (0, "Backed up to copy.db\n")
    assert stat.S_IMODE((tmp_path / "copy.db").stat().st_mode) == 0o600
    assert "File exists" in (await muster(bot, "backup", "copy.db"))[1]

    await player.play_until("Index card", "d100")
    await bot.stop(signal.SIGKILL)
    for leftover in ("muster.db-wal", "muster.db-shm"):
        (tmp_path / leftover).unlink()
    shutil.copy(tmp_path / "copy.db", bot.database)
    code, report = await muster(bot, "doctor")
    assert (code, "intact" in report) == (0, True)
    await bot.start()
    assert control(await player.forward(panel), "Keep these stats")


async def test_prune_lists_departed_servers_and_removes_them_only_on_request(tmp_path):
    stays, kicks, offline = 1 << 22, 2 << 22, 3 << 22
    async with running(tmp_path / "m.db", guild_ids=(stays, kicks, offline)) as bot:
        for number, guild_id in enumerate((stays, kicks, offline)):
            await Player(bot.stand_in, 1 + number, guild_id).play_until("Grant", "d100")
        await bot.says("Ready: 3")
        await bot.stop()
        bot.stand_in.guild_ids.remove(offline)
        await bot.start()
        await bot.says("Ready: 2")
        await bot.stand_in.dispatch(0, "GUILD_DELETE", {"id": str(kicks)})
        await bot.stand_in.dispatch(0, "GUILD_DELETE", {"id": str(stays), "unavailable": True})
        await Player(bot.stand_in, 9, stays).play_until("Roll", "night-tripper")

        commands_only = Player(bot.stand_in, 8, offline)
        await commands_only.answer_to(await commands_only.command("help"))
        assert str(offline) not in (await muster(bot, "prune"))[1]
        with closing(sqlite3.connect(bot.database)) as db, db:
            db.execute("UPDATE servers SET used_at = used_at - 365 * 86400")

        _, listing = await muster(bot, "prune")
        assert [int(line.split()[0]) for line in listing.splitlines()[:-1]] in (
            [kicks, offline],
            [offline, kicks],
        )
        assert len(bot.query("SELECT * FROM characters")) == 4
        assert "Removed 2 servers" in (await muster(bot, "prune", "--delete"))[1]
        for table in ("characters", "requests"):
            assert bot.query(f"SELECT DISTINCT server_id FROM {table}") == [(stays,)]
