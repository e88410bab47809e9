"""A character's portrait: uploading one, from `/character edit` or a new sheet, and removing it."""

import asyncio
import hashlib
from dataclasses import replace

import aiohttp
import discord

from bot import permissions
from bot.cards import portraits
from bot.commands import approvals, lookup, sheet
from bot.interactions import forms, transport
from bot.interactions.context import Context, Reader
from bot.interactions.replies import Message, Open, Reply, Send, Update, Upload
from bot.interactions.routes import control, saves
from bot.store import portraits as stored
from bot.store.characters import Record
from bot.ui.components import Component, FileForm, button
from bot.ui.embeds import notice
from rules import limits
from rules.history.events import Event
from rules.refusal import Refusal

_MEGABYTES = limits.PORTRAIT_UPLOAD_BYTES // 1024**2
_HINT = (
    "PNG, JPEG, WebP or GIF. A small copy is kept, without a photo’s location or other metadata."
)
_OLD_SHEETS = "A sheet already in a channel changes when its menu or pages are next used."
# Each upload waits its turn in memory.
_MOST_AT_ONCE = 8
_uploading: set[int] = set()


def _digest(image: bytes) -> str:
    return hashlib.blake2s(image, digest_size=6).hexdigest()


def as_file(image: bytes, character_name: str) -> Upload:
    """Named for its content, which is how an edit tells whether the picture has changed."""
    return Upload(f"portrait-{_digest(image)}.webp", image, f"Portrait of {character_name}")


def shown_on(message: Message, record: Record) -> Message:
    """The message, with the portrait in the corner of its last embed if there is one."""
    if not record.portrait:
        return message
    file = as_file(record.portrait, record.name)
    message.embeds[-1].set_thumbnail(url=f"attachment://{file.filename}")
    return replace(message, thumbnail=file)


def upload_button(record: Record, *, on_sheet: bool) -> Component:
    label = "Change portrait…" if record.portrait else "Add a portrait…"
    return button(label, upload.id(record.id, on_sheet), "plain" if on_sheet else "forward")


def buttons(record: Record) -> list[Component]:
    offered = [upload_button(record, on_sheet=False)]
    if record.portrait:
        seen = _digest(record.portrait)
        offered.append(button("Remove portrait", remove.id(record.id, seen), "refuse"))
    return offered


@control("portrait")
def upload(context: Context, character_id: int, on_sheet: bool) -> Reply:
    record = lookup.editable(context, character_id)
    form = FileForm(f"Portrait of {record.name}", "Picture", _HINT)
    return [Open(upload.id(character_id, on_sheet), form)]


async def _read(read_now: Reader, character_id: int, _on_sheet: bool) -> bytes:
    read_now(lambda context: lookup.editable(context, character_id))
    interaction = read_now(lambda context: context.interaction)
    file = forms.uploaded(interaction)
    if file.size > limits.PORTRAIT_UPLOAD_BYTES:
        raise Refusal(f"That file is over {_MEGABYTES} MB. Crop it, or upload a screenshot.")
    if interaction.user.id in _uploading or len(_uploading) >= _MOST_AT_ONCE:
        raise Refusal("I’m still working on an earlier picture. Try again in a moment.")
    _uploading.add(interaction.user.id)
    try:
        async with asyncio.timeout(transport.UPLOAD_SECONDS):
            content = await file.read()
        return await portraits.from_upload(content)
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError):
        raise Refusal("Discord didn’t hand me that file. Upload it again.") from None
    finally:
        _uploading.remove(interaction.user.id)


@upload.submit_after(_read)
def save(context: Context, character_id: int, on_sheet: bool, image: bytes) -> Reply:
    record = lookup.editable(context, character_id)
    told: Reply = []
    if image != record.portrait:
        told = _log(context, record, "changed" if record.portrait else "added")
        stored.save(context.db, record, image)
    if on_sheet:
        return [Update(sheet.welcome(context, record)), *told]
    about = f"It is on the sheet and the index card. {_OLD_SHEETS}"
    saved = notice(f"Portrait of {record.name}", about, record.game.colour)
    return [Send(shown_on(Message([saved], [buttons(record)], private=True), record)), *told]


@control("portrait.remove")
@saves
def remove(context: Context, character_id: int, seen: str) -> Reply:
    record = lookup.editable(context, character_id)
    if not record.portrait:
        raise Refusal(f"{record.name} has no portrait any more.")
    if _digest(record.portrait) != seen:
        raise Refusal("The portrait has changed since. Run /character edit again.")
    stored.remove(context.db, record)
    done = notice(f"Removed the portrait of {record.name}", _OLD_SHEETS)
    return [Update(Message([done], [buttons(record)])), *_log(context, record, "removed")]


def _log(context: Context, record: Record, what: str) -> Reply:
    """As with any edit, the table is told what a GM did to a player's character."""
    event = Event("portrait", what)
    context.log(record, [event])
    if record.owner_id == context.user_id or permissions.is_secret(record):
        return []
    return [approvals.post_here(context, Message(approvals.decision(context, record, [event])))]
