"""Sending to channels, until the message is delivered or plainly can't be.

Each message has a task, which lasts only as long as it is owed. Nothing polls.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord

from bot.interactions import owed, pictures, transport
from bot.interactions.edits import Claim, Edits
from bot.interactions.owed import Outgoing
from bot.interactions.replies import Edit, Message, Post
from bot.interactions.transport import Failure
from bot.store import outbox, panels
from bot.store.database import Database

log = logging.getLogger(__name__)
T = TypeVar("T")

# Seconds between tries. A whole day of failures counts as impossible, or one message that Discord
# chokes on would hold up its channel for good.
_PAUSES = (1, 2, 4, 8, 15, 30, *[60] * 1440)
_THREAD_ARCHIVED = 50083
_REOPENING = Message(content="Reopening this thread to update a message.")


class Outbox:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self.edits = Edits()
        self._tasks: set[asyncio.Task[bool]] = set()
        self._channels: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def resume(self) -> None:
        """Take up what was still owed when the bot last stopped."""
        for row in self._database.read(outbox.everything):
            match owed.restored(row):
                case Outgoing(Post() as post, row_id, nonce):
                    self.post(Outgoing(post, row_id, nonce))
                case Outgoing(Edit() as edit, row_id):
                    self.edit(Outgoing(edit, row_id), self.edits.claim(edit.message_id))
                case None:
                    self.settle(row.id)

    async def close(self, seconds: float) -> None:
        """Whatever is not sent by then stays stored for the next start."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)
        for task in self._tasks:
            task.cancel()

    def post(self, item: Outgoing[Post]) -> asyncio.Task[bool]:
        """The task's result is False if the message can't be delivered."""
        return self._start(self._post(item))

    def edit(self, item: Outgoing[Edit], claim: Claim) -> asyncio.Task[bool]:
        task = self._start(self._edit(item, claim))
        task.add_done_callback(lambda _: claim.release())
        return task

    def settle(self, row_id: int | None, landed: tuple[int, int] | None = None) -> None:
        if row_id:
            self._start(self._settle(row_id, landed))

    def _start(self, work: Coroutine[Any, Any, bool]) -> asyncio.Task[bool]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _post(self, item: Outgoing[Post]) -> bool:
        post: Post | None = item.operation
        nonce, landed = item.nonce or owed.new_nonce(), None
        while post and not landed:
            # One at a time, so that a channel gets its messages in order.
            async with self._channels.setdefault(post.channel_id, asyncio.Lock()):
                try:
                    sent = await _persist(partial(self._try_post, post, item.row_id, nonce))
                except Failure:
                    post, nonce = post.instead, f"{nonce}+"
                    continue
            if sent is None:
                return True
            landed = (post.channel_id, sent.id)
            self._attach_picture(post.message, sent)
        self.settle(item.row_id, landed)
        return landed is not None

    def _attach_picture(self, message: Message, target: discord.PartialMessage) -> None:
        if message.picture:
            watch = self.edits.watch(target.id, message)
            self._start(pictures.attach(self._client, message, target.edit, watch))

    async def _try_post(self, post: Post, row_id: int | None, nonce: str) -> discord.Message | None:
        """None if the people in it have had their data deleted meanwhile."""
        message = post.message
        if row_id:
            if not (row := self._row(row_id)):
                return None
            message = owed.redrawn(row.redrawn) if row.redrawn else message
        return await self._send(post.channel_id, message, nonce)

    async def _send(self, channel_id: int, message: Message, nonce: str) -> discord.Message:
        channel = self._client.get_partial_messageable(channel_id)
        with transport.body(message) as body:
            call = channel.send(**body, files=transport.files(message), nonce=nonce)
            return await transport.request(self._client, call, transport.seconds_for(message))

    async def _edit(self, item: Outgoing[Edit], claim: Claim) -> bool:
        edit, item.nonce = item.operation, owed.new_nonce()
        try:
            await _persist(lambda: claim.edit(lambda: self._try_edit(item), edit.message))
        except Failure:
            with suppress(sqlite3.OperationalError):
                await self._database.write(lambda db: panels.forget(db, edit.message_id))
            self.settle(item.row_id)
            return False
        self.settle(item.row_id)
        return True

    async def _try_edit(self, item: Outgoing[Edit]) -> None:
        if item.row_id and not self._row(item.row_id):
            return
        channel_id, message_id, message = item.operation
        target = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

        async def edit() -> None:
            with transport.body(message) as body:
                call = target.edit(**body, **transport.edited_files(message, None))
                await transport.request(self._client, call)
            self._attach_picture(message, target)

        try:
            await edit()
        except Failure as failure:
            if failure.code != _THREAD_ARCHIVED:
                raise
            # Nothing in an archived thread can be edited, but a new message reopens it.
            note = await self._send(channel_id, _REOPENING, item.nonce)
            await edit()
            with suppress(Failure):
                await transport.request(self._client, note.delete())

    def _row(self, row_id: int) -> outbox.Owed | None:
        return self._database.read(lambda db: outbox.get(db, row_id))

    async def _settle(self, row_id: int, landed: tuple[int, int] | None) -> bool:
        late = await _persist(
            lambda: self._database.write(lambda db: owed.settle(db, row_id, landed))
        )
        if late:
            self.edit(late, self.edits.claim(late.operation.message_id))
        return True


async def _persist(attempt: Callable[[], Awaitable[T]]) -> T:
    for pause in _PAUSES:
        try:
            return await attempt()
        except Failure as failure:
            if failure.is_final:
                raise
        except sqlite3.OperationalError as error:
            log.warning("Could not update the outbox: %s", error)
        await asyncio.sleep(pause)
    return await attempt()
