"""Where every interaction is answered: run the handler, commit, then reply.

This is also the one place where errors become replies.
"""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

import discord
from discord.app_commands import Choice

from bot import permissions
from bot.interactions import custom_ids, forms, owed, routes, scoping
from bot.interactions.context import Context, Reader
from bot.interactions.delivery import Delivery
from bot.interactions.outbox import Outbox
from bot.interactions.owed import Outgoing
from bot.interactions.replies import Message, Operation, Refresh, Reply, Send, Stale, whisper
from bot.interactions.routes import Handler
from bot.store import refused_forms
from bot.store.campaigns import FIRST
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

_DRAIN_SECONDS = 35
_OUTBOX_DRAIN_SECONDS = 5


class _Answer(NamedTuple):
    items: Sequence[Outgoing[Operation]]
    # Whether the handler changed anything.
    saved: bool = False

    @classmethod
    def of(cls, reply: Reply) -> "_Answer":
        return cls([Outgoing(operation) for operation in reply])


class Dispatcher:
    _outbox: Outbox

    def __init__(self, database: Database, dice: Dice) -> None:
        self._database = database
        self._dice = dice
        self._in_flight: set[asyncio.Task[object]] = set()
        self._closing = False

    def start(self, client: discord.Client) -> None:
        """Call it once the client has logged in, and before the first interaction."""
        self._outbox = Outbox(client, self._database)
        self._outbox.resume()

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

        async def work() -> _Answer:
            submitted = custom_ids.is_submission(interaction)
            handler, arguments = routes.find(
                scoping.split(custom_ids.read(interaction).route)[1], submitted=submitted
            )
            if prepare := getattr(handler, "prepare", None):
                arguments.append(await prepare(self.reader(interaction), *arguments))
            return await self._run(interaction, handler, *arguments)

        await self._answer(interaction, work)

    async def command_after(
        self,
        interaction: discord.Interaction,
        prepare: Callable[[], Awaitable[T]],
        handler: Handler[[T]],
    ) -> None:
        """For a command with slow work to do before its transaction, such as reading a file."""

        async def work() -> _Answer:
            return await self._run(interaction, handler, await prepare())

        await self._answer(interaction, work)

    def reader(self, interaction: discord.Interaction) -> Reader:
        def read(job: Callable[[Context], T], /) -> T:
            return self._database.read(
                lambda db: job(Context(interaction, self._database, db, self._dice))
            )

        return read

    def suggest(
        self,
        interaction: discord.Interaction,
        source: Callable[Concatenate[Context, P], Sequence[Option]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> list[Choice[str]]:
        """Choices for autocomplete, where there is no way to show a refusal."""
        try:
            options = self.reader(interaction)(lambda context: source(context, *args, **kwargs))
        except Refusal:
            return []
        return [Choice(name=clip(o.label, 100), value=o.value) for o in options[:MENU_SIZE]]

    async def apologise(self, interaction: discord.Interaction, error: Exception) -> None:
        delivery = Delivery(interaction, self._database, self._outbox)
        await delivery.deliver(_apology(error))
        await delivery.finish()

    async def drain(self) -> None:
        """Finish what has been started, and turn away anything new."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=_DRAIN_SECONDS)
        if hasattr(self, "_outbox"):
            await self._outbox.close(_OUTBOX_DRAIN_SECONDS)

    async def _answer(
        self, interaction: discord.Interaction, work: Callable[[], Awaitable[_Answer]]
    ) -> None:
        delivery = Delivery(interaction, self._database, self._outbox)
        task = asyncio.current_task()
        assert task is not None
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)
        try:
            items, saved = await self._answer_to(interaction, work)
            await delivery.deliver(items, saved=saved)
        except Exception as error:
            await delivery.deliver(_apology(error))
        await delivery.finish()

    async def _answer_to(
        self, interaction: discord.Interaction, work: Callable[[], Awaitable[_Answer]]
    ) -> _Answer:
        if self._closing:
            return _Answer.of(
                [whisper("I’m restarting, so that didn’t count. Try again in a moment.")]
            )
        try:
            return await work()
        except Refusal as refusal:
            refresh, rows = [], []
            if custom_ids.is_submission(interaction):
                rows = [[await self._database.write(partial(forms.keep_for_retry, interaction))]]
            if isinstance(refusal, Stale):
                refresh = [Refresh(refusal.current)]
            embed = pages("That didn’t work", escape(str(refusal)), colour=RED)[0]
            return _Answer.of([*refresh, Send(Message([embed], rows, private=True))])

    async def _run(
        self,
        interaction: discord.Interaction,
        handler: Handler[...],
        /,
        *args: object,
        **kwargs: object,
    ) -> _Answer:
        saves = getattr(handler, "saves", False)

        def job(db: sqlite3.Connection) -> _Answer:
            context = Context(interaction, self._database, db, self._dice)
            if custom_ids.is_submission(interaction):
                refused_forms.forget(db, context.user_id, context.server_id)
            before = db.total_changes
            reply = _in_its_campaign(context, lambda: handler(context, *args, **kwargs))
            saved = db.total_changes != before
            if saved and interaction.guild_id and not context.may_change_archived:
                permissions.require_not_archived(context)
            return _Answer(owed.record(context, reply), saved) if saves else _Answer.of(reply)

        return await self._database.write(job) if saves else self._database.read(job)


def _in_its_campaign(context: Context, handle: Callable[[], Reply]) -> Reply:
    """Whatever the handler draws belongs to the campaign that it ends in."""
    if context.interaction.guild_id is None:
        return handle()
    try:
        reply = handle()
    except Stale as stale:
        if context.scope.campaign != FIRST:
            stale.current = scoping.marked_message(stale.current, context.scope.campaign)
        raise
    # A reply with no controls, such as a roll, need not look the campaign up.
    is_plain = all(isinstance(part, Send) and not part.message.rows for part in reply)
    if is_plain or context.scope.campaign == FIRST:
        return reply
    return scoping.marked(reply, context.scope.campaign)


def _apology(error: Exception) -> list[Outgoing[Operation]]:
    reference = secrets.token_hex(4)
    log.error("Error %s", reference, exc_info=error)
    if isinstance(error, sqlite3.OperationalError):
        cause = "Sorry, my storage failed, so nothing changed. Try again in a moment."
    else:
        cause = "Sorry, something went wrong on my side. Your characters are safe."
    advice = f"If it keeps happening, give my host this reference: `{reference}`"
    return [Outgoing(whisper(f"{cause} {advice}"))]
