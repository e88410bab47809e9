"""The stand-in's channels: what each message shows, and how it came to."""

import asyncio
from dataclasses import dataclass, field

from tests.process import payloads


@dataclass
class Channel:
    # Every message sent or edited, in order.
    feed: list = field(default_factory=list)
    # Every message as it was first sent, and as it is now, by id.
    created: dict = field(default_factory=dict)
    messages: dict = field(default_factory=dict)
    nonces: dict = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    # The newest interaction here, which a post is taken to be an answer to.
    exchange: object = None
    posters: dict = field(default_factory=dict)
    # The ids of messages that were given a file by an edit.
    pictured: set = field(default_factory=set)
    # Interactions work in a private channel, but the bot can neither post nor edit there.
    is_private: bool = False
    # A thread whose messages can't be edited until something is posted in it.
    is_archived: bool = False

    def create(self, channel_id, body):
        if body.get("enforce_nonce") and body["nonce"] in self.nonces:
            return self.created[self.nonces[body["nonce"]]]
        self.is_archived = False
        message = payloads.message(channel_id, body)
        self.nonces[body.get("nonce")] = message["id"]
        self.created[message["id"]] = message
        return self._show(message)

    def edit(self, before, body):
        """What the body leaves out is kept. `before` serves if the message is unknown."""
        before = self.messages.get(before["id"], before)
        if body.get("uploaded"):
            self.pictured.add(before["id"])
            if "embeds" not in body:
                # Nothing that a player reads or presses has changed.
                self.changed.set()
                return before
        merged = before | body | {"flags": before["flags"]}
        return self._show(payloads.message(before["channel_id"], merged, before["id"]))

    def _show(self, message):
        self.messages[message["id"]] = message
        self.feed.append(message)
        self.changed.set()
        return message
