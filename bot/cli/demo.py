"""`muster demo`: the real bot and a scratch database, in simcord's simulated Discord."""

import asyncio
import webbrowser
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory

import discord
import simcord

from bot import trials
from bot.app import Muster
from bot.cli import game
from bot.cli.process import on_stop_signal
from bot.errors import HostError
from bot.store import campaigns, game_versions, games
from bot.store.campaigns import Campaign, CampaignSettings, Scope
from bot.ui.embeds import notice
from rules.games.loading import restored

_WELCOME = """\
This is the real bot in a simulated Discord. Nothing leaves your computer.

1. Type `/newchar` below, pick it from the list, and press the send arrow.
2. Follow the blue buttons. You are Morgan, the GM, so press the green ones too.
3. Then try `/sheet`, `/check`, `/fight` and `/gm setup`.

To be a player, change **Viewing as** to Ada, Ben or Robin.

Unlike Discord, this page may not scroll to a reply, and may keep an old choice in a menu until \
you change viewer."""


def run(port: int, open_browser: bool, game_file: Path | None) -> None:
    source = game.read(game_file) if game_file else None
    tried = (source, trials.run(source)) if source is not None else None
    with TemporaryDirectory(prefix="muster-demo-") as scratch:
        asyncio.run(_serve(Muster(Path(scratch, "demo.db")), port, open_browser, tried))


async def _serve(
    bot: Muster, port: int, open_browser: bool, tried: tuple[bytes, trials.Trial] | None
) -> None:
    stopping = asyncio.Event()
    on_stop_signal(stopping.set)
    try:
        async with simcord.run(bot, shard_count=1, settle_timeout=30) as env:
            table, viewers = await _set_the_table(env, bot)
            if tried:
                await bot.database.write(lambda db: _offer(db, bot.guilds[0].id, *tried))
            preview = env.preview(table, viewers=viewers, layout="channel", port=port or None)
            async with preview:
                print(f"Muster's demo is at {preview.url}\nPress Ctrl-C to stop.", flush=True)
                if open_browser:
                    webbrowser.open(preview.url)
                closed = asyncio.create_task(preview.wait_closed())
                closed.add_done_callback(lambda _: stopping.set())
                await stopping.wait()
    except (OSError, simcord.SetupError) as error:
        raise HostError(f"Can't start the demo: {error}") from None
    finally:
        # simcord never calls `close`, and the database's thread would keep the process alive.
        await bot.close_database()


def _offer(db: Connection, server_id: int, source: bytes, trial: trials.Trial) -> None:
    uploaded = restored(trial.document, game_versions.version_of(server_id, source))
    game_versions.require_place(games.ServerGames(db, server_id), uploaded)
    game_versions.add_trial(db, server_id, uploaded, source, trial.document, trial.topics)
    game_versions.make_current(db, Scope(server_id), uploaded)


async def _set_the_table(
    env: simcord.Env, bot: Muster
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    assert bot.user is not None
    await bot.user.edit(username="Muster")
    guild = env.create_guild("Muster demo")
    table = guild.create_text_channel("table", topic="Type /newchar to begin")
    gm_role = guild.create_role(
        "GM", permissions=discord.Permissions(manage_guild=True), mentionable=True
    )
    # The page loses its place at a change of viewer, and a GM needs none to finish a character.
    viewers = [guild.add_member(env.create_user("Morgan"), roles=[gm_role])]
    viewers += [guild.add_member(env.create_user(name)) for name in ("Ada", "Ben", "Robin")]
    await env.settle()
    first = Campaign(Scope(guild.id), "", False, CampaignSettings(gm_role_id=gm_role.id))
    await bot.database.write(lambda db: campaigns.save(db, first))
    welcome = notice("Welcome to Muster", _WELCOME, discord.Colour.blurple().value)
    await bot.get_partial_messageable(table.id).send(embed=welcome)
    return table, viewers
