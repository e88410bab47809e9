"""Staying connected through any outage, without hammering Discord or using up the day's logins.

discord.py resumes a dropped connection at once, however often it drops, and gives up on some
failures. So each connection is paced here, and every other failure starts over with a new client.
"""

import asyncio
import logging
import random
import ssl
import sys
import time
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any

import aiohttp
import discord
from aiohttp.connector import Connection
from discord.gateway import ReconnectWebSocket

from bot.app import Muster
from bot.errors import HostError
from bot.settings import Host

log = logging.getLogger(__name__)

NETWORK_TROUBLE = (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound)
_SHARD_START_SECONDS = 90


class Backoff:
    """Waits that double while attempts keep failing, and start again once one has lasted."""

    def __init__(self, longest: float, lasted: float) -> None:
        self._longest, self._lasted = longest, lasted
        self._failures = 0
        self._began_at = float("-inf")

    def delay(self, spare: int = 0) -> float:
        """Before the next attempt, of which `spare` in a row are free."""
        now = time.monotonic()
        self._failures = 1 if now - self._began_at > self._lasted else self._failures + 1
        doublings = min(self._failures - spare - 1, 16)
        seconds = 0 if doublings < 0 else min(2.0**doublings, self._longest)
        seconds *= random.uniform(0.75, 1)
        self._began_at = now + seconds
        return seconds


def login_delay(limits: discord.SessionStartLimits, logins: int = 1) -> float:
    """Discord resets the token of a bot that uses all of a day's logins, and does the counting.

    The first tenth are free. After that they are spread out, so as to leave half unused.
    """
    if limits.remaining - logins >= limits.total * 0.9:
        return 0
    share = logins / max(limits.remaining - limits.total / 2, logins)
    return limits.reset_after / 1000 * share


def certificates() -> ssl.SSLContext:
    context = ssl.create_default_context()
    if sys.platform == "darwin":
        # python.org's build for macOS comes with no root certificates.
        import certifi

        context.load_verify_locations(certifi.where())
    return context


def explain(error: BaseException) -> str:
    """A failure to reach Discord, in one line."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            "its certificate can't be verified. Check this computer's clock, and install root "
            "certificates or name a file of them in SSL_CERT_FILE"
        )
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        return explain(error.__cause__)
    if isinstance(error, ReconnectWebSocket):
        return "its gateway hung up"
    return " ".join(str(error).split())[:200] or type(error).__name__


async def log_in(client: discord.Client, token: str) -> None:
    try:
        await client.login(token)
    except discord.LoginFailure:
        raise HostError(
            "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of the developer portal, "
            "and copy the new one."
        ) from None


class _StartOver(Exception):
    pass


class _PacedConnector(aiohttp.TCPConnector):
    """The one point that every connection to the gateway passes through."""

    def __init__(self, delay: Callable[[], float]) -> None:
        super().__init__(limit=0, ssl=certificates())
        self._delay = delay

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        if aiohttp.hdrs.UPGRADE in req.headers and (seconds := self._delay()):
            log.warning("The gateway keeps dropping. Connecting again in %.0f s", seconds)
            await asyncio.sleep(seconds)
        return await super().connect(req, *args, **kwargs)


class _PacedMuster(Muster):
    def __init__(self, database: Path, host: Host) -> None:
        # discord.py gives up on a connection that takes a minute, this wait included.
        backoff = Backoff(longest=30, lasted=8)
        connector = _PacedConnector(lambda: backoff.delay(spare=3 * (self.shard_count or 1)))
        super().__init__(database, host=host, connector=connector)
        self._identified: set[int | None] = set()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if shard_id in self._identified and login_delay(await self.fetch_session_start_limits()):
            raise _StartOver("it keeps asking for a new login")
        self._identified.add(shard_id)
        await super().before_identify_hook(shard_id, initial=initial)

    async def stay_online(self, expected_shards: int) -> None:
        if seconds := login_delay(await self.fetch_session_start_limits(), expected_shards):
            log.warning("Many of today's logins are used. Waiting %.0f s for the next", seconds)
            await asyncio.sleep(seconds)
        connection = asyncio.create_task(self.connect(reconnect=False))
        try:
            # discord.py retries a shard's first connection by recursion, which can't last a night.
            started = 0
            while not (await asyncio.wait([connection], timeout=_SHARD_START_SECONDS))[0]:
                if started == len(self.shards) != self.shard_count:
                    raise _StartOver("its gateway doesn't answer")
                started = len(self.shards)
            connection.result()
        except Exception as error:
            raise _StartOver(explain(error)) from error
        finally:
            connection.cancel()
        raise _StartOver("it closed the connection")


async def serve(
    token: str, database: Path, host: Host, on_first_login: Callable[[Muster], None]
) -> None:
    """Run until cancelled, or until a fault that waiting can't mend."""
    backoff, shards, has_logged_in = Backoff(longest=60, lasted=300), 1, False
    while True:
        async with _PacedMuster(database, host) as bot:
            try:
                await log_in(bot, token)
                if not has_logged_in:
                    has_logged_in = True
                    on_first_login(bot)
                await bot.stay_online(shards)
            except (*NETWORK_TROUBLE, _StartOver) as error:
                if getattr(error, "status", None) == HTTPStatus.BAD_REQUEST:
                    raise HostError(f"Discord refused Muster: {explain(error)}") from None
                reason, shards = explain(error), bot.shard_count or shards
            finally:
                await bot.close()
        seconds = backoff.delay()
        log.warning("Can't reach Discord: %s. Trying again in %.0f s", reason, seconds)
        await asyncio.sleep(seconds)
