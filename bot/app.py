"""The Discord client."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot import workers
from bot.interactions.dispatcher import Dispatcher
from bot.presence import Presence
from bot.settings import Host
from bot.store import meta
from bot.store.database import Database
from rules.dice import Dice

log = logging.getLogger(__name__)

EXTENSIONS = ("clicks", "creation", "characters", "play", "fights", "gm", "campaigns", "reference")
_WORKERS_GRACE_SECONDS = 3
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
)


class Muster(commands.AutoShardedBot):
    database: Database
    dispatcher: Dispatcher
    presence: Presence

    def __init__(
        self,
        database_path: Path,
        dice: Dice | None = None,
        host: Host | None = None,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        # Muster has no voice features, so warnings about their libraries would only mislead.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # DMs are allowed so that the bot can say why most commands don't work there.
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            connector=connector,
        )
        self.host = host or Host()
        self._database_path = database_path
        self._dice = dice or Dice()
        self._stopping: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        self.database = await Database.open(self._database_path)
        self.presence = Presence(self.database)
        self.dispatcher = Dispatcher(self.database, self._dice)
        self.tree.error(self.dispatcher.apologise)
        for name in EXTENSIONS:
            await self.load_extension(f"cogs.{name}")
        await self.register_commands()

    async def register_commands(self) -> None:
        """Discord limits registrations, so they are sent only when they have changed."""
        declared = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, declared]).encode()).hexdigest()
        unchanged = self.database.read(lambda db: meta.get(db, "commands")) == digest
        if not unchanged or await self._were_replaced():
            await self.tree.sync()
            await self.database.write(lambda db: meta.put(db, "commands", digest))
            log.info("Registered %d commands", len(declared))

    async def _were_replaced(self) -> bool:
        """Another program that has used the same token may have put its commands over ours."""
        try:
            registered = await self.tree.fetch_commands()
        except discord.HTTPException as error:
            log.warning("Could not list the registered commands: %s", error)
            return False
        return bool(self.commands_unlike(registered))

    def commands_unlike(self, registered: Iterable[app_commands.AppCommand]) -> list[str]:
        """The names of the commands that Discord lacks, has extra or has with other options."""
        ours = _outline(command.to_dict(self.tree) for command in self.tree.get_commands())
        theirs = _outline(command.to_dict() for command in registered)
        return [name for name in ours | theirs if ours.get(name) != theirs.get(name)]

    @property
    def invite_link(self) -> str:
        assert self.application_id is not None
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def on_ready(self) -> None:
        log.info("Ready: %d servers, %d shards", len(self.guilds), len(self.shards))
        await self.presence.reconcile(self.guilds)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.presence.joined(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.presence.left(guild.id)

    async def close_database(self) -> None:
        if hasattr(self, "database"):
            await self.database.close()

    async def close(self) -> None:
        # discord.py calls this too, and whoever calls it may be cancelled.
        self._stopping = self._stopping or asyncio.create_task(self._stop())
        await asyncio.shield(self._stopping)

    async def _stop(self) -> None:
        if hasattr(self, "dispatcher"):
            draining = asyncio.create_task(self.dispatcher.drain())
            while not draining.done():
                await asyncio.wait([draining], timeout=_WORKERS_GRACE_SECONDS)
                workers.abandon_all()
        await super().close()
        await self.close_database()


def _outline(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    """Names, types and options, without the defaults that Discord fills in."""
    return {c["name"]: (c["type"], _outline(c.get("options") or ())) for c in commands}
