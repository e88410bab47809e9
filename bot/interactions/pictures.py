"""Adding a picture to a message that is already out, so that nobody waits for it to be drawn."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import replace

import discord

from bot.interactions import transport
from bot.interactions.edits import Watch
from bot.interactions.replies import Message
from bot.interactions.transport import Failure
from rules.refusal import Refusal

log = logging.getLogger(__name__)

Editor = Callable[..., Awaitable[object]]


async def attach(client: discord.Client, message: Message, edit: Editor, watch: Watch) -> bool:
    """The edit leaves the embeds and controls as they are, so it can't undo a click made meanwhile.

    If it fails the message is whole without it, and has a button for the same picture.
    """
    assert message.picture is not None
    picture = message.picture()
    assert callable(picture.content)
    try:
        content, caveat = await picture.content()
    except Refusal:
        return False
    except Exception:
        log.exception("Could not draw a picture")
        return False
    files = transport.files(replace(message, upload=picture._replace(content=content)))
    said: dict[str, object] = {"content": f"{message.content} {caveat}".strip()} if caveat else {}
    # A list of files replaces the thumbnail's too, so the embeds must be sent to show the new copy.
    async with watch.lock if message.thumbnail else nullcontext():
        if watch.shown.thumbnail != message.thumbnail:
            return False
        said |= {"embeds": watch.shown.embeds} if message.thumbnail else {}
        call = edit(attachments=files, allowed_mentions=discord.AllowedMentions.none(), **said)
        with suppress(Failure):
            await transport.request(client, call, transport.UPLOAD_SECONDS)
            return True
    return False
