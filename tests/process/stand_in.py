"""A small Discord on loopback: enough gateway and REST for a real bot process."""

import asyncio
import itertools
import time
from collections import defaultdict
from dataclasses import dataclass, field
from random import Random

import orjson
from aiohttp import web

from tests.process import payloads
from tests.process.messages import Exchange, Messages, failure, respond

TOKEN = "stand-in.bot-token.0123456789"
# In place of a response: the connection is closed without one.
HANG_UP = object()


@dataclass
class Shard:
    socket: web.WebSocketResponse | None = None
    events: list = field(default_factory=list)
    sequence: int = 0


class StandIn(Messages):
    def __init__(self, guild_ids=(1 << 22,), shard_count=1):
        super().__init__()
        self.guild_ids, self.shard_count = list(guild_ids), shard_count
        self.shards = defaultdict(Shard)
        self.exchanges = {}
        self.files = {}
        self.online = asyncio.Event()
        self.registrations, self.commands = 0, []
        self.intents = None
        # Called with each request's method and path. It may return a response to give instead.
        self.interfere = None
        # The same, but called once the request has taken effect.
        self.afterwards = None
        self.inspect = None
        # The least and most seconds that anything takes to travel, each way.
        self.delay = (0, 0)
        self._random = Random(0)
        self._travelling = set()
        self._tokens = itertools.count()

    async def __aenter__(self):
        self._runner = web.ServerRunner(
            web.Server(self._handle, access_log=None), shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    # Gateway

    async def send(self, kind, data, guild_id, channel_id, by, clicked=None, tag="untagged"):
        token = f"secret{next(self._tokens)}.{tag}"
        payload = payloads.interaction(kind, data, token, guild_id, channel_id, by, clicked)
        if self.channels[channel_id].is_private:
            payload["app_permissions"] = "0"
        exchange = self.exchanges[token] = self.channels[channel_id].exchange = Exchange(payload)

        async def arrive():
            await self._travel()
            if token in self.exchanges:
                shard_id = (guild_id >> 22) % self.shard_count
                await self.dispatch(shard_id, "INTERACTION_CREATE", payload)

        if self.delay[1]:
            self._travelling.add(task := asyncio.create_task(arrive()))
            task.add_done_callback(self._travelling.discard)
        else:
            await arrive()
        return exchange

    async def _travel(self):
        if self.delay[1]:
            await asyncio.sleep(self._random.uniform(*self.delay))

    async def dispatch(self, shard_id, name, data):
        shard = self.shards[shard_id]
        shard.sequence += 1
        frame = orjson.dumps({"op": 0, "t": name, "s": shard.sequence, "d": data}).decode()
        shard.events.append((shard.sequence, frame))
        if len(shard.events) > 2000:
            del shard.events[:1000]
        if shard.socket is not None:
            try:
                await shard.socket.send_str(frame)
            except ConnectionError:
                shard.socket = None

    async def drop_gateway(self):
        for shard in self.shards.values():
            socket, shard.socket = shard.socket, None
            if socket is not None:
                await socket.close(code=4000)

    def go_offline(self):
        """The bot is gone, so nobody need wait for an answer."""
        self.online.clear()
        self.shards.clear()
        self.exchanges.clear()
        for channel in self.channels.values():
            channel.changed.set()

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=0.2)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is not web.WSMsgType.TEXT:
                break
            op, data = (received := orjson.loads(frame.data))["op"], received["d"]
            if op == 1:
                await socket.send_json({"op": 11})
            elif op == 2:
                await self._identify(socket, data)
            elif op == 6:
                shard = self.shards[int(data["session_id"])]
                for sequence, missed in list(shard.events):
                    if sequence > data["seq"]:
                        await socket.send_str(missed)
                shard.socket = socket
                await self.dispatch(int(data["session_id"]), "RESUMED", {})
        return socket

    async def _identify(self, socket, data):
        self.intents = data["intents"]
        shard_id = data.get("shard", [0])[0]
        self.shards[shard_id] = Shard(socket)
        mine = [i for i in self.guild_ids if (i >> 22) % self.shard_count == shard_id]
        ready = {
            "user": payloads.BOT,
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in mine],
            "session_id": str(shard_id),
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "shard": [shard_id, self.shard_count],
        }
        await self.dispatch(shard_id, "READY", ready)
        for guild_id in mine:
            await self.dispatch(shard_id, "GUILD_CREATE", payloads.guild(guild_id))
        if len(self.shards) == self.shard_count:
            self.online.set()

    # REST

    async def _handle(self, request):
        if request.path.startswith("/gateway"):
            return await self._gateway(request)
        arrived = time.perf_counter()
        path = request.path.removeprefix("/api")
        try:
            body = await self._body(request)
        except (ConnectionError, ValueError):
            return failure(400)
        if self.delay[1]:
            await self._travel()
            arrived = time.perf_counter()
        response = await self.interfere(request.method, path) if self.interfere else None
        if response is None:
            if self.inspect and body:
                self.inspect(path, body)
            response = self._route(request, path, body, arrived)
            lost = await self.afterwards(request.method, path) if self.afterwards else None
            response = response if lost is None else lost
        await self._travel()
        if response is not HANG_UP:
            return response
        if request.transport:
            request.transport.close()
        return failure(502)

    def _route(self, request, path, body, arrived):
        match path.strip("/").split("/"):
            case ["interactions", _, token, "callback"]:
                return self._callback(self.exchanges.get(token), body, arrived)
            case ["webhooks", _, token, "messages", message_id] if message_id.isdigit():
                return self._edit_follow_up(self.exchanges.get(token), message_id, body)
            case ["webhooks", _, token, *_]:
                return self._webhook(self.exchanges.get(token), request.method, body)
            case ["attachments", name]:
                return web.Response(body=self.files[name])
            case _ if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return failure(401)
            case ["channels", channel_id, "messages", *message_id]:
                return self._message(request.method, int(channel_id), body, *message_id)
            case ["guilds", _, "members", user_id]:
                return respond(payloads.member(user_id))
            case ["users", "@me"]:
                return respond(payloads.BOT)
            case ["oauth2", "applications", "@me"]:
                return respond(payloads.APPLICATION)
            case ["gateway", "bot"]:
                url = f"ws://127.0.0.1:{self.port}/gateway"
                limit = {"total": 1000, "remaining": 999, "reset_after": 0, "max_concurrency": 1}
                return respond(
                    {"url": url, "shards": self.shard_count, "session_start_limit": limit}
                )
            case ["applications", _, "commands"]:
                if request.method == "PUT":
                    self.registrations += 1
                    ids = {"id": "1", "application_id": str(payloads.APPLICATION_ID)}
                    self.commands = [command | ids for command in body]
                return respond(self.commands)
        return failure(404)

    async def _body(self, request):
        if not request.content_type.startswith("multipart"):
            return orjson.loads(await request.read() or b"{}")
        parts = await request.multipart()
        body = orjson.loads(await (await parts.next()).read())
        body["uploaded"] = len(await (await parts.next()).read())
        return body
