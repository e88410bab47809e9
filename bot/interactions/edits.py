"""Edits to one message land in the order that they were saved.

Two requests in flight at once can pass each other, so a message has one at a time. An edit
replaces the whole message, so one that is still waiting is dropped when a newer one comes.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord

from bot.interactions.replies import Message

# A press is at most three seconds old, so this need only outlast three seconds of edits.
_REMEMBERED = 10_000


@dataclass
class Watch:
    """What a message shows, kept up to date for as long as anyone holds this."""

    shown: Message
    # Held during each edit of it.
    lock: asyncio.Lock


class Edits:
    def __init__(self) -> None:
        self.newest: dict[int, Claim] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._controls: OrderedDict[int, int] = OrderedDict()
        self._watches: WeakValueDictionary[int, Watch] = WeakValueDictionary()

    def watch(self, message_id: int, shown: Message) -> Watch:
        lock = self._locks.setdefault(message_id, asyncio.Lock())
        return self._watches.setdefault(message_id, Watch(shown, lock))

    def claim(self, message_id: int) -> "Claim":
        """Take the next place in a message's order. Call it before awaiting anything."""
        lock = self._locks.setdefault(message_id, asyncio.Lock())
        claim = self.newest[message_id] = Claim(self, message_id, lock)
        return claim

    def has_moved_on(self, pressed: discord.Message) -> bool:
        """Whether an edit of ours, landed or on its way, is newer than what was pressed."""
        rows = [row for row in pressed.components if isinstance(row, discord.ActionRow)]
        shown = _digest(control.custom_id for row in rows for control in row.children)
        if claim := self.newest.get(pressed.id):
            # A press can arrive before the receipt of the very edit that it was made on.
            return claim.sent is None or _controls_of(claim.sent) != shown
        return self._controls.get(pressed.id, shown) != shown

    def note(self, message_id: int, shown: Message | None) -> None:
        self._controls.pop(message_id, None)
        if shown:
            if watch := self._watches.get(message_id):
                watch.shown = shown
            self._controls[message_id] = _controls_of(shown)
        if len(self._controls) > _REMEMBERED:
            self._controls.popitem(last=False)


class Claim:
    def __init__(self, edits: Edits, message_id: int, lock: asyncio.Lock) -> None:
        self._edits, self._message_id, self._lock = edits, message_id, lock
        self.sent: Message | None = None

    @property
    def is_newest(self) -> bool:
        return self._edits.newest.get(self._message_id) is self

    async def edit(self, call: Callable[[], Awaitable[object]], shown: Message | None) -> None:
        """Make one try at the edit in its turn, unless a newer one has made it pointless."""
        async with self._lock:
            if self.is_newest:
                self._edits.note(self._message_id, None)
                self.sent = shown
                await call()
                self._edits.note(self._message_id, shown)

    def release(self) -> None:
        if self.is_newest:
            del self._edits.newest[self._message_id]


def _controls_of(message: Message) -> int:
    return _digest(control["custom_id"] for row in message.rows for control in row)


def _digest(custom_ids: Iterable[str | None]) -> int:
    return hash(tuple(custom_ids))
