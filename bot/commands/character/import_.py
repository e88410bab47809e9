"""`/character import`: reading a file, which holds one character or is a `/mydata` download."""

import asyncio

import discord

from bot.commands.character import import_download, import_request
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.interactions.routes import saves
from rules import downloads, limits
from rules.character import Character
from rules.imports import read_character
from rules.refusal import Refusal


async def read(file: discord.Attachment) -> Character | import_download.Contents:
    if file.size > limits.DOWNLOAD_BYTES:
        raise Refusal(
            "That file is over 10 MB, which is more than /character export or /mydata ever gives."
        )
    content = await asyncio.to_thread(downloads.unpacked, await file.read())
    if text := await asyncio.to_thread(downloads.text_of, content):
        return await import_download.read(text)
    return read_character(content)


@saves
def receive(context: Context, found: Character | import_download.Contents) -> Reply:
    if isinstance(found, Character):
        return import_request.send(context, [found])
    return import_download.ask(context, found)
