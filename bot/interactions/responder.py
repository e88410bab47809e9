"""Answering through an interaction's token: one first response, then edits and follow-ups."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import discord

from bot.interactions import transport
from bot.interactions.replies import Message
from bot.interactions.transport import Failure
from bot.ui.components import controls_as_they_are

T = TypeVar("T")

# Half of Discord's three seconds, leaving the rest for the network.
_PATIENCE_SECONDS = 1.5
# By then Discord has either taken the first response, or will never take it.
_FIRST_RESPONSE_SECONDS = 4
# How long discord.py waits before it repeats a request that got a 5xx.
_LIBRARY_RETRY_SECONDS = 1
# Unknown interaction, unknown webhook and invalid token. Discord punishes retrying these.
_TOKEN_IS_DEAD = (10062, 10015, 50027)
_ALREADY_ANSWERED = 40060

_HOLDING = Message(content="Still working on that. There’s no need to press again.", private=True)


class Responder:
    """Its methods raise `Failure`. Left unused for too long, it tells the user to wait."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self.answered = False
        # Whether a "thinking" placeholder is waiting to be filled.
        self._thinking = False
        self._dead: Failure | None = None
        self._one_at_a_time = asyncio.Lock()
        self._holding: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._start_holding)

    async def finish(self) -> None:
        """Acknowledge a press that turned out to need no answer."""
        self._timer.cancel()
        if self._holding:
            await self._holding
        if not self.answered and self._interaction.message:
            with suppress(Failure):
                await self._respond(self._interaction.response.defer)

    async def send(self, message: Message) -> int | None:
        """Returns the new message's id."""
        async with self._one_at_a_time:
            return await self._send(message)

    async def update(self, message: Message) -> None:
        """Replace the message that was pressed."""
        pressed = self._interaction.message
        with transport.body(message) as body:
            # Afresh for each try, since sending a file uses it up.
            await self._edit(lambda: body | transport.edited_files(message, pressed))

    async def reset_menus(self) -> None:
        """Send the pressed message's controls again as they are."""
        assert self._interaction.message
        view = controls_as_they_are(self._interaction.message)
        await self._edit(lambda: {"view": view})

    async def think(self, *, private: bool) -> None:
        async with self._one_at_a_time:
            if not self.answered:
                defer = self._interaction.response.defer
                await self._respond(lambda: defer(thinking=True, ephemeral=private))
                self._thinking = True

    async def open(self, modal: discord.ui.Modal) -> bool:
        """False if it is too late, since a form can only be the first response."""
        async with self._one_at_a_time:
            if self.answered:
                return False
            await self._respond(lambda: self._interaction.response.send_modal(modal))
            return True

    async def _edit(self, changes: Callable[[], dict[str, Any]]) -> None:
        interaction = self._interaction
        async with self._one_at_a_time:
            if self.answered or not await self._respond(
                lambda: interaction.response.edit_message(**changes())
            ):
                await self._request(lambda: interaction.edit_original_response(**changes()))

    def _start_holding(self) -> None:
        self._holding = asyncio.create_task(self._hold())

    async def _hold(self) -> None:
        async with self._one_at_a_time:
            if not self.answered:
                with suppress(Failure):
                    if self._interaction.message:
                        await self._respond(self._interaction.response.defer)
                    await self._send(_HOLDING)

    async def _send(self, message: Message) -> int | None:
        with transport.body(message) as body:
            return await self._send_body(body, message)

    async def _send_body(self, body: dict[str, Any], message: Message) -> int | None:
        interaction = self._interaction
        if not self.answered:
            response = await self._respond(
                lambda: interaction.response.send_message(
                    **body, files=transport.files(message), ephemeral=message.private
                )
            )
            if response:
                return response.message_id
            # Only look: the message may have been pressed and edited since.
            original = await self._request(interaction.original_response)
            if not original.flags.loading:
                return original.id
            self._thinking = True

        files, seconds = transport.files(message), transport.seconds_for(message)
        send: Callable[..., Awaitable[discord.Message]]
        if self._thinking:
            self._thinking = False
            send = partial(interaction.edit_original_response, attachments=files)
        else:
            send = partial(
                interaction.followup.send, files=files, ephemeral=message.private, wait=True
            )
        return (await self._request(lambda: send(**body), seconds)).id

    async def _respond(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """Make the first response. None means that no receipt came, though it may have arrived.

        Repeating it is safe, as Discord takes only one. After that it is taken to have arrived,
        and whatever is sent next finds out.
        """
        response, started = None, time.monotonic()
        try:
            response = await self._request(call, _FIRST_RESPONSE_SECONDS)
        except Failure as failure:
            was_retried = time.monotonic() - started >= _LIBRARY_RETRY_SECONDS
            if not failure.is_final:
                with suppress(Failure):
                    response = await self._request(call, _FIRST_RESPONSE_SECONDS)
            elif failure.code != _ALREADY_ANSWERED and not (self._dead and was_retried):
                raise
            # To be told that a retry is too late says nothing of the first try.
            self._dead = None
        self.answered = True
        self._timer.cancel()
        return response

    async def _request(self, call: Callable[[], Awaitable[T]], seconds: float = 0) -> T:
        if self._dead:
            raise self._dead
        try:
            return await transport.request(self._interaction.client, call(), seconds)
        except Failure as failure:
            if failure.code in _TOKEN_IS_DEAD:
                self._dead = failure
            raise
