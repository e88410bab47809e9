"""Where every interaction is answered: run the handler, commit, then reply.

This is also the one place where errors become replies.
"""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import discord
from discord.app_commands import Choice

from bot.interactions import custom_ids, forms, routes
from bot.interactions.context import Context
from bot.interactions.delivery import Delivery
from bot.interactions.replies import Message, Reply, Send, whisper
from bot.interactions.routes import Handler
from bot.store import refused_forms
from bot.store.database import Database
from bot.ui.components import MENU_SIZE
from bot.ui.embeds import RED, pages
from bot.ui.text import clip, escape
from rules.dice import Dice
from rules.prompts import Option
from rules.refusal import Refusal

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

# Half of Discord's three seconds, leaving the rest for the network.
_PATIENCE_SECONDS = 1.5
_DRAIN_SECONDS = 40


class Dispatcher:
    def __init__(self, database: Database, dice: Dice) -> None:
        self._database = database
        self._dice = dice
        self._in_flight: set[asyncio.Task[object]] = set()
        self._closing = False

    async def command(
        self,
        interaction: discord.Interaction,
        handler: Handler[P],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        await self._answer(interaction, lambda: self._run(interaction, handler, *args, **kwargs))

    async def click(self, interaction: discord.Interaction) -> None:
        """A button, a menu or a submitted form."""

        def work() -> Awaitable[Reply]:
            submitted = custom_ids.is_submission(interaction)
            handler, arguments = routes.find(
                custom_ids.read(interaction).route, submitted=submitted
            )
            return self._run(interaction, handler, *arguments)

        await self._answer(interaction, work)

    async def command_after(
        self,
        interaction: discord.Interaction,
        prepare: Callable[[], Awaitable[T]],
        handler: Handler[[T]],
    ) -> None:
        """For a command with slow work to do before its transaction, such as reading a file."""

        async def work() -> Reply:
            return await self._run(interaction, handler, await prepare())

        await self._answer(interaction, work)

    def suggest(
        self,
        interaction: discord.Interaction,
        source: Callable[Concatenate[Context, P], Sequence[Option]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> list[Choice[str]]:
        """Choices for autocomplete, where there is no way to show a refusal."""
        try:
            options = self._database.read(
                lambda db: source(
                    Context(interaction, self._database, db, self._dice), *args, **kwargs
                )
            )
        except Refusal:
            return []
        return [Choice(name=clip(o.label, 100), value=o.value) for o in options[:MENU_SIZE]]

    async def apologise(self, interaction: discord.Interaction, error: Exception) -> None:
        await Delivery(interaction, self._database).deliver(_apology(error))

    async def drain(self) -> None:
        """Finish what has been started, and turn away anything new."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=_DRAIN_SECONDS)

    async def _answer(
        self, interaction: discord.Interaction, work: Callable[[], Awaitable[Reply]]
    ) -> None:
        delivery = Delivery(interaction, self._database)
        task = asyncio.current_task()
        assert task is not None
        self._in_flight.add(task)
        timer = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, delivery.hold)
        try:
            reply = await self._reply_to(interaction, work)
            timer.cancel()
            await delivery.deliver(reply)
        except Exception as error:
            timer.cancel()
            await delivery.deliver(_apology(error))
        finally:
            self._in_flight.discard(task)

    async def _reply_to(
        self, interaction: discord.Interaction, work: Callable[[], Awaitable[Reply]]
    ) -> Reply:
        if self._closing:
            return [whisper("I’m restarting, so that didn’t count. Try again in a moment.")]
        try:
            return await work()
        except Refusal as refusal:
            rows = []
            if custom_ids.is_submission(interaction):
                rows = [[await self._database.write(partial(forms.keep_for_retry, interaction))]]
            embed = pages("That didn’t work", escape(str(refusal)), colour=RED)[0]
            return [Send(Message([embed], rows, private=True))]

    async def _run(
        self,
        interaction: discord.Interaction,
        handler: Handler[...],
        /,
        *args: object,
        **kwargs: object,
    ) -> Reply:
        job = partial(self._handle, interaction, lambda context: handler(context, *args, **kwargs))
        if getattr(handler, "saves", False):
            return await self._database.write(job)
        return self._database.read(job)

    def _handle(
        self,
        interaction: discord.Interaction,
        handler: Handler[[]],
        db: sqlite3.Connection,
    ) -> Reply:
        context = Context(interaction, self._database, db, self._dice)
        if custom_ids.is_submission(interaction):
            refused_forms.forget(db, context.user_id, context.server_id)
        return handler(context)


def _apology(error: Exception) -> Reply:
    reference = secrets.token_hex(4)
    log.error("Error %s", reference, exc_info=error)
    if isinstance(error, sqlite3.OperationalError):
        cause = "Sorry, my storage failed, so nothing changed. Try again in a moment."
    else:
        cause = "Sorry, something went wrong on my side. Your characters are safe."
    return [whisper(f"{cause} If it keeps happening, give my host this reference: `{reference}`")]
