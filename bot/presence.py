"""Which servers have the bot, and which use it, so that `muster prune` takes neither."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterable
from functools import partial

import discord

from bot.store import servers
from bot.store.database import Database

log = logging.getLogger(__name__)

_DAY_SECONDS = 24 * 60 * 60


class Presence:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._checked_at: dict[int, float] = {}

    async def reconcile(self, guilds: Iterable[discord.Guild]) -> None:
        present = {guild.id: guild.name or "" for guild in guilds}
        await self._save(partial(servers.reconcile, present=present))
        self._checked_at.clear()

    async def joined(self, guild: discord.Guild) -> None:
        self._checked_at.pop(guild.id, None)
        await self._save(lambda db: servers.mark_joined(db, guild.id, guild.name or ""))

    async def left(self, server_id: int) -> None:
        self._checked_at.pop(server_id, None)
        await self._save(partial(servers.mark_left, server_id=server_id))

    async def used(self, server_id: int, guild: discord.Guild | None) -> None:
        """Follows each interaction, and looks at the database once a day for each server."""
        if time.time() - self._checked_at.get(server_id, 0) < _DAY_SECONDS:
            return
        self._checked_at[server_id] = time.time()
        if guild is None:
            await self._save(partial(servers.mark_used_without_joining, server_id=server_id))
        elif self._database.read(partial(servers.has_left, server_id=server_id)):
            await self.joined(guild)

    async def _save(self, job: Callable[[sqlite3.Connection], None]) -> None:
        try:
            await self._database.write(job)
        except sqlite3.Error as error:
            log.warning("Could not note which servers have Muster: %s", error)
            # So that each server's next click tries again.
            self._checked_at.clear()
