"""Delivering a reply. What it says is already saved, so a failure means trying another way."""

import asyncio
import io
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.interactions import custom_ids, forms
from bot.interactions.replies import Edit, InThread, Message, Open, Post, Reply, Send, Update
from bot.store import requests
from bot.store.database import Database
from bot.ui.components import Rows
from bot.ui.embeds import notice
from bot.ui.text import clip, escape
from rules.refusal import Refusal

log = logging.getLogger(__name__)

DISCORD_TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)
# Unknown interaction, unknown webhook and invalid token. Discord punishes retrying these.
_TOKEN_IS_DEAD = (10062, 10015, 50027)
_ALREADY_ANSWERED = 40060

_HOLDING = Message(content="Still working on that. There’s no need to press again.", private=True)
_UNDELIVERED = Message(
    content="Discord wouldn’t let me answer. /newchar or /sheet shows where things stand.",
    private=True,
)
_NO_FORM = Message(content="I couldn’t open that form. Try again.", private=True)
_MENDED = Message(content="That worked.")
_NOT_MADE = Message(content="I couldn’t make that file. /sheet has everything.", private=True)


class Delivery:
    def __init__(self, interaction: discord.Interaction, database: Database) -> None:
        self._interaction = interaction
        self._database = database
        self._answered = False
        # Whether a "thinking" placeholder is waiting to be filled.
        self._thinking = False
        self._token_works = True
        self._holding: asyncio.Task[None] | None = None
        self._last_message_id: int | None = None

    def hold(self) -> None:
        """Answer before Discord's three seconds are up, while the work goes on."""
        self._holding = asyncio.create_task(self._hold())

    async def _hold(self) -> None:
        if self._interaction.message is not None:
            await self._by_token(self._interaction.response.defer)
        await self._by_token(self._send, _HOLDING)

    async def deliver(self, reply: Reply) -> None:
        if self._holding:
            await self._holding
        for step in reply:
            match step:
                case Update(message):
                    await self._replace_clicked(message)
                case Send(message):
                    await self._show(await self._with_upload_ready(message))
                case Post(channel_id, message, otherwise):
                    message = await self._with_upload_ready(message)
                    if not await self._by_channel(self._post, channel_id, message):
                        await self.deliver(otherwise)
                case Edit(channel_id, message_id, message):
                    await self._by_channel(self._edit, channel_id, message_id, message)
                case InThread(name, message):
                    if not await self._by_channel(self._start_thread, name, message):
                        await self._show(message)
                case Open():
                    # A form can only be the first response.
                    if self._answered or not await self._by_token(self._open, step):
                        await self._show(_NO_FORM)

    async def _replace_clicked(self, message: Message) -> None:
        panel_id, pressed_on = (
            custom_ids.read(self._interaction).panel_id,
            self._interaction.message,
        )
        if panel_id and pressed_on and pressed_on.id != panel_id:
            # A form that was retried from a private refusal still belongs to the public panel.
            await self._by_token(self._update, _MENDED)
            done = await self._by_channel(
                self._edit, self._interaction.channel_id, panel_id, message
            )
        else:
            done = await self._by_token(self._update, message)
        if not done:
            await self._show(replace(message, private=not panel_id))

    async def _show(self, message: Message) -> None:
        if await self._by_token(self._send, message):
            return
        posted = not message.private and await self._by_channel(
            self._post, self._interaction.channel_id, message
        )
        if not posted or not self._answered:
            await self._by_token(self._send, _UNDELIVERED)

    async def _by_token(self, call: Callable[..., Awaitable[object]], *arguments: object) -> bool:
        if not self._token_works:
            return False
        try:
            await call(*arguments)
        except DISCORD_TROUBLE as error:
            log.warning(
                "Discord refused an answer to interaction %s: %s", self._interaction.id, error
            )
            code = getattr(error, "code", None)
            self._token_works = code not in _TOKEN_IS_DEAD
            # A retry after a 5xx can find that the first try went through after all.
            if code != _ALREADY_ANSWERED:
                return False
        self._answered = True
        return True

    async def _by_channel(self, call: Callable[..., Awaitable[object]], *arguments: object) -> bool:
        try:
            await call(*arguments)
        except DISCORD_TROUBLE as error:
            log.warning(
                "Discord refused a message on server %s: %s", self._interaction.guild_id, error
            )
            return False
        return True

    async def _with_upload_ready(self, message: Message) -> Message:
        if message.upload is None:
            return message
        if not self._answered:
            # Drawing and uploading could outlast the three seconds.
            defer = self._interaction.response.defer
            await self._by_token(lambda: defer(thinking=True, ephemeral=message.private))
            self._thinking = self._answered
        if not callable(make := message.upload.content):
            return message
        try:
            content, caveat = await make()
        except Refusal as refusal:
            return Message([notice("No file", escape(str(refusal)))], private=True)
        except Exception:
            log.exception("Could not make a file")
            return _NOT_MADE
        upload = message.upload._replace(content=content)
        return replace(message, upload=upload, content=f"{message.content} {caveat}".strip())

    async def _update(self, message: Message) -> None:
        if self._answered:
            await self._interaction.edit_original_response(**_body(message))
        else:
            await self._interaction.response.edit_message(**_body(message))
        if self._interaction.message:
            self._last_message_id = self._interaction.message.id

    async def _send(self, message: Message) -> None:
        body, files = _body(message), _files(message)
        message_id: int | None
        if self._thinking:
            self._thinking = False
            message_id = (
                await self._interaction.edit_original_response(**body, attachments=files)
            ).id
        elif self._answered:
            followup = self._interaction.followup
            message_id = (
                await followup.send(**body, files=files, ephemeral=message.private, wait=True)
            ).id
        else:
            response = self._interaction.response
            message_id = (
                await response.send_message(**body, files=files, ephemeral=message.private)
            ).message_id
        await self._sent(message, self._interaction.channel_id, message_id)

    async def _post(self, channel_id: int, message: Message) -> None:
        channel = self._interaction.client.get_partial_messageable(channel_id)
        sent = await channel.send(**_body(message), files=_files(message))
        await self._sent(message, channel_id, sent.id)

    async def _edit(self, channel_id: int, message_id: int, message: Message) -> None:
        channel = self._interaction.client.get_partial_messageable(channel_id)
        await channel.get_partial_message(message_id).edit(**_body(message))

    async def _start_thread(self, name: str, message: Message) -> None:
        channel = self._interaction.channel
        assert isinstance(channel, discord.TextChannel)
        starter = discord.Object(self._last_message_id) if self._last_message_id else None
        thread = await channel.create_thread(
            name=clip(name, 100), message=starter, type=discord.ChannelType.public_thread
        )
        await self._post(thread.id, message)

    async def _open(self, step: Open) -> None:
        modal = self._database.read(lambda db: forms.modal_for(self._interaction, db, step))
        await self._interaction.response.send_modal(modal)

    async def _sent(self, message: Message, channel_id: int | None, message_id: int | None) -> None:
        self._last_message_id = message_id
        if not (message.card_of and channel_id and message_id):
            return
        place = (message.card_of, channel_id, message_id)
        try:
            await self._database.write(lambda db: requests.set_card(db, *place))
        except sqlite3.OperationalError as error:
            # The request itself is saved, and its card's buttons still work.
            log.warning("Could not note where a card was posted: %s", error)


def _body(message: Message) -> dict[str, Any]:
    body: dict[str, Any] = {
        "content": message.content or None,
        "embeds": message.embeds,
        "view": Rows(message.rows),
    }
    if message.ping_user or message.ping_role:
        body["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(message.ping_user)] if message.ping_user else False,
            roles=[discord.Object(message.ping_role)] if message.ping_role else False,
        )
    return body


def _files(message: Message) -> list[discord.File]:
    if message.upload is None:
        return []
    filename, content, alt_text = message.upload
    assert isinstance(content, bytes)
    return [discord.File(io.BytesIO(content), filename, description=alt_text)]
