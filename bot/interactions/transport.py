"""One request to Discord: its body, its deadline, and what its failure means."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import aiohttp
import discord

from bot.interactions.replies import Message
from bot.ui.components import Rows

log = logging.getLogger(__name__)
T = TypeVar("T")

# discord.py's own retries come 1, 4 and 9 seconds after a 5xx. It sets no limit of its own.
DEADLINE_SECONDS = 15
UPLOAD_SECONDS = 60


class Failure(Exception):
    def __init__(self, cause: Exception) -> None:
        super().__init__(str(cause) or type(cause).__name__)
        status = cause.status if isinstance(cause, discord.HTTPException) else 0
        self.code = cause.code if isinstance(cause, discord.HTTPException) else 0
        # Discord said no, and would again. After any other failure the request may even have
        # worked. A rejected bot token is for the host to mend, so what is owed waits for that.
        self.is_final = 400 <= status < 500 and status != 429 and (status, self.code) != (401, 0)


async def request(client: discord.Client, call: Awaitable[T], seconds: float = 0) -> T:
    try:
        async with asyncio.timeout(seconds or DEADLINE_SECONDS):
            return await call
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        if isinstance(error, TimeoutError):
            # Cancelled while it sleeps out a global rate limit, discord.py would hold back every
            # later request for good. If the limit still stands, the next request learns that.
            client.http._global_over.set()
        failure = Failure(error)
        log.warning("A request to Discord failed: %s", failure)
        raise failure from None


def seconds_for(message: Message) -> float:
    return UPLOAD_SECONDS if message.upload else DEADLINE_SECONDS


@contextmanager
def body(message: Message) -> Iterator[dict[str, Any]]:
    """The arguments of discord.py's methods for sending and editing."""
    view = Rows(message.rows)
    parts: dict[str, Any] = {
        "content": message.content or None,
        "embeds": message.embeds,
        "view": view,
    }
    users = [*filter(None, [message.ping_user]), *message.ping_gms]
    if users or message.ping_role:
        parts["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(user_id) for user_id in users] or False,
            roles=[discord.Object(message.ping_role)] if message.ping_role else False,
        )
    try:
        yield parts
    finally:
        # A view and its items refer to each other, and would wait for the garbage collector.
        view.clear_items()


def files(message: Message) -> list[discord.File]:
    made = []
    for filename, content, alt_text in filter(None, (message.upload, message.thumbnail)):
        assert isinstance(content, bytes)
        made.append(discord.File(io.BytesIO(content), filename, description=alt_text))
    return made


def edited_files(message: Message, pressed: discord.Message | None) -> dict[str, Any]:
    """What an edit says about files. Discord keeps the old ones unless it is given a list.

    Other files, such as an index card, may show the thumbnail, so they last as long as it does.
    """
    if pressed is None:
        return {"attachments": files(message)}
    shown = "".join(embed.thumbnail.url or "" for embed in pressed.embeds)
    if not (shown or message.thumbnail):
        return {}
    kept = []
    if message.thumbnail and (name := message.thumbnail.filename) in shown:
        kept = [file for file in pressed.attachments if file.filename != name]
    return {"attachments": [*kept, *files(message)]}
