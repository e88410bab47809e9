"""Delivering a reply. What it says is already saved, so a failure means trying another way."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.interactions import custom_ids, forms, pictures, transport
from bot.interactions.edits import Claim
from bot.interactions.outbox import Outbox
from bot.interactions.owed import Outgoing
from bot.interactions.replies import (
    Edit,
    InThread,
    Message,
    Open,
    Operation,
    Post,
    Refresh,
    Reply,
    Send,
    Update,
)
from bot.interactions.responder import Responder
from bot.interactions.transport import Failure
from bot.store.database import Database
from bot.ui import text
from bot.ui.embeds import notice
from rules.refusal import Refusal

log = logging.getLogger(__name__)

# How long the rest of a reply waits for a message that the outbox is still trying to send.
_OUTBOX_SECONDS = 5

_UNDELIVERED = Message(
    content="Discord wouldn’t let me answer. /newchar or /sheet shows where things stand.",
    private=True,
)
_NO_FORM = Message(content="I couldn’t open that form. Try again.", private=True)
_MENDED = Message(content="That worked.")
_NOT_MADE = Message(content="I couldn’t make that file. /sheet has everything.", private=True)
_LATE = "Discord wouldn’t take my answer, but what you just did is saved. Don’t repeat it."


class Delivery:
    def __init__(
        self, interaction: discord.Interaction, database: Database, outbox: Outbox
    ) -> None:
        self._interaction, self._database, self._outbox = interaction, database, outbox
        self._responder = Responder(interaction)
        self._channel_id = interaction.channel_id or 0
        # Whether the user has been shown anything at all.
        self._told = False
        self._background: list[asyncio.Task[bool]] = []

    async def deliver(self, items: Sequence[Outgoing[Operation]], *, saved: bool = False) -> None:
        """Call it straight after the commit, since that is what puts edits in order."""
        if custom_ids.is_pick(self._interaction) and not any(
            isinstance(item.operation, Update | Refresh | Open) for item in items
        ):
            # Until its message is edited, a menu shows what was picked and can't pick it again.
            items = [Outgoing(Refresh(None)), *items]
        claims = [self._claim(item.operation) for item in items]
        faults: list[Exception] = []
        work = [
            self._attempt(item, claim, faults) for item, claim in zip(items, claims, strict=True)
        ]
        if [type(item.operation) for item in items[:2]] == [Update, Post]:
            # A post needs no answer to come first, so whoever it is for waits one trip less.
            await asyncio.gather(work.pop(0), work.pop(0))
        for attempt in work:
            await attempt
        if faults:
            raise faults[0]
        if saved and not self._told:
            user_id = self._interaction.user.id
            await self._post_here(
                Message(content=f"{text.user(user_id)} {_LATE}", ping_user=user_id)
            )

    async def finish(self) -> None:
        await self._responder.finish()
        await asyncio.gather(*self._background)
        # discord.py leaves each interaction to the garbage collector, and this is most of it.
        self._interaction.message = None

    async def _attempt(
        self, item: Outgoing[Operation], claim: Claim | None, faults: list[Exception]
    ) -> None:
        try:
            await self._carry_out(item, claim)
        except Exception as fault:
            # What comes after it may be owed to someone else.
            faults.append(fault)
            if claim:
                claim.release()

    def _claim(self, operation: Operation) -> Claim | None:
        edits, pressed = self._outbox.edits, self._interaction.message
        match operation:
            case Edit(_, message_id):
                return edits.claim(message_id)
            case Update() if pressed:
                return edits.claim(custom_ids.read(self._interaction).panel_id or pressed.id)
            case Refresh(None) if pressed and pressed.id in edits.newest:
                # That edit resets the menus, and its controls may be newer under the same ids.
                return None
            case Refresh() if pressed and not edits.has_moved_on(pressed):
                return edits.claim(pressed.id)
        return None

    async def _carry_out(self, item: Outgoing[Operation], claim: Claim | None) -> None:
        match item.operation:
            case Update(message) if claim:
                await self._update(message, item.row_id, claim)
            case Send(message) | Update(message):
                await self._show(await self._with_upload_ready(message), item.row_id)
            case Refresh(message, otherwise):
                if not (claim and await self._refresh(message, claim)):
                    await self._instead(otherwise)
            case Post() as post:
                post = post._replace(message=await self._with_upload_ready(post.message))
                if not await _goes(self._outbox.post(Outgoing(post, item.row_id, item.nonce))):
                    await self._instead(post.otherwise)
            case Edit() as edit if claim:
                await _goes(self._outbox.edit(Outgoing(edit, item.row_id), claim))
            case InThread(name, message):
                if not await self._start_thread(name, message, item.row_id):
                    await self._show(message, item.row_id)
            case Open() as opening:
                if not await self._open(opening):
                    await self._show(_NO_FORM)
            case _:
                raise TypeError(f"{type(item.operation).__name__} needs a handler that @saves")

    async def _instead(self, reply: Reply) -> None:
        for operation in reply:
            await self._carry_out(Outgoing(operation), self._claim(operation))

    async def _update(self, message: Message, row_id: int | None, claim: Claim) -> None:
        pressed, panel_id = self._interaction.message, custom_ids.read(self._interaction).panel_id
        if pressed and panel_id not in (0, pressed.id):
            # A form that was retried from a private refusal still belongs to the public panel.
            with suppress(Failure):
                await self._responder.update(_MENDED)
        elif await self._edit_pressed(message, claim):
            claim.release()
            self._outbox.settle(row_id)
            if pressed:
                self._attach_picture(message, pressed.id, self._interaction.edit_original_response)
            return
        if panel_id:
            edit = Outgoing(Edit(self._channel_id, panel_id, message), row_id)
            if await _goes(self._outbox.edit(edit, claim)):
                self._told = True
                return
        claim.release()
        await self._show(replace(message, private=not panel_id))

    async def _refresh(self, message: Message | None, claim: Claim) -> bool:
        assert self._interaction.message
        done = await self._edit_pressed(message, claim)
        if message and not done and not self._interaction.message.flags.ephemeral:
            # A press that comes late may have lost its token, but its panel is still stale.
            edit = Edit(self._channel_id, self._interaction.message.id, message)
            return await _goes(self._outbox.edit(Outgoing(edit), claim))
        claim.release()
        return done

    async def _edit_pressed(self, shown: Message | None, claim: Claim) -> bool:
        edit = partial(self._responder.update, shown) if shown else self._responder.reset_menus
        try:
            await claim.edit(edit, shown)
        except Failure:
            return False
        self._told |= shown is not None
        return True

    async def _show(self, message: Message, row_id: int | None = None) -> None:
        try:
            message_id = await self._responder.send(message)
        except Failure:
            posted = not message.private and await self._post_here(message, row_id)
            self._told |= posted
            if not posted or not self._responder.answered:
                with suppress(Failure):
                    await self._responder.send(_UNDELIVERED)
                    self._told = True
        else:
            self._told = True
            self._outbox.settle(row_id, (self._channel_id, message_id) if message_id else None)
            if message_id:
                edit = partial(self._interaction.followup.edit_message, message_id)
                self._attach_picture(message, message_id, edit)

    def _attach_picture(self, message: Message, message_id: int, edit: pictures.Editor) -> None:
        if message.picture:
            watch = self._outbox.edits.watch(message_id, message)
            attaching = pictures.attach(self._interaction.client, message, edit, watch)
            self._background.append(asyncio.create_task(attaching))

    async def _post_here(self, message: Message, row_id: int | None = None) -> bool:
        return await _goes(self._outbox.post(Outgoing(Post(self._channel_id, message), row_id)))

    async def _with_upload_ready(self, message: Message) -> Message:
        if message.upload is None:
            return message
        with suppress(Failure):
            # Drawing and uploading could outlast the three seconds.
            await self._responder.think(private=message.private)
        if not callable(make := message.upload.content):
            return message
        try:
            content, caveat = await make()
        except Refusal as refusal:
            return Message([notice("No file", text.escape(str(refusal)))], private=True)
        except Exception:
            log.exception("Could not make a file")
            return _NOT_MADE
        upload = message.upload._replace(content=content)
        return replace(message, upload=upload, content=f"{message.content} {caveat}".strip())

    async def _start_thread(self, name: str, message: Message, row_id: int | None) -> bool:
        channel = self._interaction.channel
        assert isinstance(channel, discord.TextChannel)
        # Starting it on a message may need Read Message History, which Muster does not ask for.
        call = channel.create_thread(
            name=text.clip(name, 100), type=discord.ChannelType.public_thread
        )
        try:
            thread = await transport.request(self._interaction.client, call)
        except Failure:
            return False
        return await _goes(self._outbox.post(Outgoing(Post(thread.id, message), row_id)))

    async def _open(self, opening: Open) -> bool:
        modal = self._database.read(lambda db: forms.modal_for(self._interaction, db, opening))
        try:
            return await self._responder.open(modal)
        except Failure:
            return False


async def _goes(sending: asyncio.Task[bool]) -> bool:
    """False only if it is plainly impossible. One that is still being tried will get there."""
    await asyncio.wait([sending], timeout=_OUTBOX_SECONDS)
    return not sending.done() or sending.cancelled() or sending.result()
