"""The stand-in's routes for answering interactions and for messages in channels."""

import time
from collections import defaultdict
from dataclasses import dataclass, field

import orjson
from aiohttp import web

from tests.process import payloads
from tests.process.channels import Channel


@dataclass(eq=False)
class Exchange:
    """One interaction, and what the bot did about it."""

    payload: dict
    sent_at: float = field(default_factory=time.perf_counter)
    answered_at: float | None = None
    answered_with: int | None = None
    modal: dict | None = None
    original: dict | None = None
    requests: list = field(default_factory=list)
    shown: list = field(default_factory=list)

    @property
    def latency(self):
        return self.answered_at - self.sent_at

    @property
    def channel_id(self):
        return int(self.payload["channel"]["id"])


def respond(body, status=200):
    # discord.py wants exactly this content type, and retries a 429 only if it has a Via header.
    headers = {"Content-Type": "application/json", "Via": "stand-in"}
    return web.Response(body=orjson.dumps(body), status=status, headers=headers)


def failure(status, code=0):
    return respond({"code": code, "message": "stand-in", "retry_after": 0.05}, status)


class Messages:
    def __init__(self):
        self.channels = defaultdict(Channel)
        self.channel_requests = 0

    def _callback(self, exchange, body, arrived):
        if exchange is None or arrived - exchange.sent_at > 3:
            return failure(404, 10062)
        if exchange.answered_at:
            return failure(400, 40060)
        kind, data = body["type"], body.get("data") or {}
        exchange.answered_at, exchange.answered_with = arrived, kind
        exchange.requests.append(("callback", body))
        answer = {"interaction": {"id": exchange.payload["id"], "type": exchange.payload["type"]}}
        channel = self.channels[exchange.channel_id]
        if kind == 4:
            exchange.original = channel.create(exchange.channel_id, data)
            exchange.shown.append(exchange.original)
        elif kind == 5:
            exchange.original = payloads.message(exchange.channel_id, data)
        elif kind in (6, 7):
            exchange.original = exchange.payload["message"]
        elif kind == 9:
            exchange.modal = data
        if kind in (4, 7):
            message = exchange.original if kind == 4 else self._edit_original(exchange, data)
            answer["resource"] = {"type": kind, "message": message}
            answer["interaction"]["response_message_id"] = exchange.original["id"]
        channel.changed.set()
        return respond(answer)

    def _webhook(self, exchange, method, body):
        if exchange is None or not exchange.answered_at:
            return failure(404, 10015)
        if method != "POST" and exchange.original is None:
            return failure(404, 10008)
        if method == "GET":
            messages = self.channels[exchange.channel_id].messages
            placeholder = exchange.original | {
                "flags": exchange.original["flags"] | payloads.LOADING
            }
            return respond(messages.get(exchange.original["id"], placeholder))
        exchange.requests.append(("followup" if method == "POST" else "edit", body))
        if method == "PATCH":
            return respond(self._edit_original(exchange, body))
        exchange.shown.append(self.channels[exchange.channel_id].create(exchange.channel_id, body))
        return respond(exchange.shown[-1])

    def _edit_follow_up(self, exchange, message_id, body):
        if exchange is None:
            return failure(404, 10015)
        exchange.requests.append(("attach", body))
        before = payloads.message(exchange.channel_id, {}, message_id)
        return respond(self.channels[exchange.channel_id].edit(before, body))

    def _edit_original(self, exchange, body):
        exchange.shown.append(self.channels[exchange.channel_id].edit(exchange.original, body))
        return exchange.shown[-1]

    def _message(self, method, channel_id, body, message_id=None):
        self.channel_requests += 1
        channel = self.channels[channel_id]
        if channel.is_private:
            return failure(403, 50001)
        if method == "POST":
            posted = channel.create(channel_id, body)
            if channel.exchange:
                channel.exchange.requests.append(("post", body))
                channel.posters[posted["id"]] = channel.exchange
            return respond(posted)
        if channel.is_archived:
            return failure(400, 50083)
        if method == "DELETE":
            channel.messages.pop(message_id, None)
            return web.Response(status=204)
        if message_id in channel.created and message_id not in channel.messages:
            return failure(404, 10008)
        if "embeds" not in body and (poster := channel.posters.get(message_id)):
            poster.requests.append(("attach", body))
        return respond(channel.edit(payloads.message(channel_id, {}, message_id), body))
