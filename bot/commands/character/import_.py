"""`/character import`: reading a file, which holds one character or is a `/mydata` download."""

import asyncio

import discord

from bot.commands.character import import_download, import_request
from bot.interactions.context import Context, Reader
from bot.interactions.replies import Reply
from bot.interactions.routes import saves
from rules import limits
from rules.characters import downloads
from rules.characters.imports import character_from, read_document
from rules.refusal import Refusal


async def read(read_now: Reader, file: discord.Attachment) -> object:
    """One character's document, or what a download holds."""
    if file.size > limits.DOWNLOAD_BYTES:
        raise Refusal(
            "That file is over 10 MB, which is more than /character export or /mydata ever gives."
        )
    content = await asyncio.to_thread(downloads.unpacked, await file.read())
    if text := await asyncio.to_thread(downloads.text_of, content):
        return await import_download.read(read_now, text)
    return read_document(content)


@saves
def receive(context: Context, found: object) -> Reply:
    if isinstance(found, import_download.Contents):
        return import_download.ask(context, found)
    return import_request.send(context, [character_from(found, context.games)])
