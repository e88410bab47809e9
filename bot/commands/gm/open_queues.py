"""Keeping the queues that are on GMs' screens up to date.

A private message can be edited only with the token of an interaction on it, which lasts fifteen
minutes and is never stored. After that, or a restart, a queue is put right by its next press.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field

import discord

from bot import permissions
from bot.interactions import scoping, transport
from bot.interactions.context import Context
from bot.interactions.replies import Message
from bot.store.campaigns import FIRST, Scope
from bot.store.database import Database
from rules.dice import Dice
from rules.refusal import Refusal


@dataclass(slots=True)
class _Queue:
    interaction: discord.Interaction
    database: Database
    dice: Dice
    scope: Scope
    draw: Callable[[Context], Message]
    # Edits of one message go one at a time, so that an older one never lands last.
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    is_due: bool = False
    has_failed: bool = False

    @property
    def is_editable(self) -> bool:
        return not (self.has_failed or self.interaction.is_expired())

    def drawn(self, db: sqlite3.Connection) -> Message:
        context = Context(self.interaction, self.database, db, self.dice)
        context.enter(self.scope)
        message, campaign = self.draw(context), self.scope.campaign
        return message if campaign == FIRST else scoping.marked_message(message, campaign)

    async def require_same_rights(self) -> None:
        """Without a privileged intent, a bot hears of no change of roles, so it has to ask."""
        client = self.interaction.client
        if guild := client.get_guild(self.scope.server_id):
            member = await transport.request(client, guild.fetch_member(self.interaction.user.id))
            if not permissions.has_lost_rights(self.interaction, member):
                return
        raise Refusal("Its reader may no longer be a GM.")

    async def redraw(self) -> None:
        async with self.lock:
            self.is_due = False
            try:
                # The transaction that called for this is committed, and answered, first.
                await self.database.write(lambda db: None)
                await self.require_same_rights()
                with transport.body(self.database.read(self.drawn)) as body:
                    edit = self.interaction.edit_original_response(**body)
                    await transport.request(self.interaction.client, edit)
            except (Refusal, transport.Failure, sqlite3.Error):
                # Its reader has dismissed it or is no longer a GM, or the bot is stopping.
                self.has_failed = True


# Each GM's latest in each campaign, the least recently used first.
_queues: dict[tuple[Scope, int], _Queue] = {}
_redraws: set[asyncio.Task[None]] = set()


def watch(context: Context, draw: Callable[[Context], Message]) -> None:
    """This interaction's message is a queue, which `draw` can draw again."""
    key = context.scope, context.user_id
    _queues.pop(key, None)
    _queues[key] = _Queue(context.interaction, context.database, context.dice, context.scope, draw)
    while _queues and not _queues[oldest := next(iter(_queues))].is_editable:
        del _queues[oldest]


def redraw(server_id: int) -> None:
    """Soon after this transaction. A queue counts other campaigns' requests too."""
    for queue in _queues.values():
        if queue.scope.server_id == server_id and queue.is_editable and not queue.is_due:
            queue.is_due = True
            task = asyncio.create_task(queue.redraw())
            _redraws.add(task)
            task.add_done_callback(_redraws.discard)
