"""Outages of the gateway and of the API, at start-up and later."""

import asyncio
import signal
from contextlib import asynccontextmanager

from aiohttp import web

from tests.process.bot_process import BotProcess
from tests.process.player import Player
from tests.process.stand_in import StandIn, respond


class Unsteady(StandIn):
    """`faults` holds what the next connections to the gateway meet."""

    def __init__(self):
        super().__init__()
        self.faults, self.connections, self.logins_left = [], 0, 999

    async def _gateway(self, request):
        self.connections += 1
        if not self.faults:
            return await super()._gateway(request)
        if (fault := self.faults.pop(0)) == "refuse":
            return web.Response(status=503)
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        if fault == "reconnect":
            await socket.send_json({"op": 7, "d": None})
        await socket.close(code=4000)
        return socket

    async def _handle(self, request):
        if request.path.endswith("/gateway/bot"):
            limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 80_000_000}
            limit["max_concurrency"] = 1
            url = f"ws://127.0.0.1:{self.port}/gateway"
            return respond({"url": url, "shards": 1, "session_start_limit": limit})
        return await super()._handle(request)


@asynccontextmanager
async def unsteady(tmp_path):
    async with Unsteady() as stand_in:
        bot = BotProcess(stand_in, tmp_path / "muster.db")
        try:
            yield bot
            assert await bot.stop() == 0
            assert "Traceback" not in bot.output
        finally:
            await bot.stop(signal.SIGKILL)


async def answers(bot):
    player = Player(bot.stand_in, 1)
    return (await player.answer_to(await player.command("help"))).shown


async def test_a_gateway_that_keeps_hanging_up_is_tried_ever_more_slowly(tmp_path):
    async with unsteady(tmp_path) as bot:
        await bot.start()
        bot.stand_in.faults = ["hang up"] * 10_000
        await bot.stand_in.drop_gateway()
        await bot.says("Connecting again in 2 s")
        assert bot.stand_in.connections <= 5
        bot.stand_in.faults.clear()
        while not bot.stand_in.shards[0].socket:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        assert await answers(bot)


async def test_a_resume_that_fails_starts_over(tmp_path):
    async with unsteady(tmp_path) as bot:
        await bot.start()
        bot.stand_in.faults = ["reconnect", "refuse"]
        bot.stand_in.online.clear()
        await bot.stand_in.drop_gateway()
        await asyncio.wait_for(bot.stand_in.online.wait(), 60)
        assert await answers(bot)
        assert bot.output.count("Invite Muster") == 1


async def test_an_outage_at_start_up_is_waited_out(tmp_path):
    async with unsteady(tmp_path) as bot:
        outage = [web.Response(status=503)]

        async def interfere(method, path):
            return outage.pop() if outage else None

        bot.stand_in.interfere = interfere
        await bot.start()
        assert "Can't reach Discord: 503" in bot.output
        assert await answers(bot)


async def test_an_outage_that_starts_just_after_the_login_is_waited_out(bot):
    await bot.stop()
    outage = [web.Response(status=503)]

    async def interfere(method, path):
        return outage.pop() if outage and path == "/gateway/bot" else None

    bot.stand_in.interfere = interfere
    await bot.start()
    assert "Can't reach Discord: 503" in bot.output
    assert await answers(bot)


async def test_it_stops_cleanly_while_the_gateway_has_never_answered(tmp_path):
    async with unsteady(tmp_path) as bot:
        bot.stand_in.faults = ["hang up"]
        await bot.spawn()
        await bot.says("Failed to connect")


async def test_logins_are_spread_out_once_many_have_been_used(tmp_path):
    async with unsteady(tmp_path) as bot:
        await bot.start()
        bot.stand_in.logins_left = 700
        bot.stand_in.online.clear()
        await bot.stand_in.shards[0].socket.send_json({"op": 9, "d": False})
        await bot.says("Waiting 400 s")
        assert not bot.stand_in.online.is_set()
