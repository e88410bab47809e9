"""Writing down what a reply owes, in the transaction that made it owed."""

import secrets
from base64 import b64decode, b64encode
from collections.abc import Collection
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, Generic, TypeVar

import orjson
from discord import Embed

from bot.interactions.context import Context
from bot.interactions.replies import (
    Edit,
    InThread,
    Message,
    Operation,
    Post,
    Redraw,
    Reply,
    Send,
    Update,
    Upload,
)
from bot.store import outbox, panels
from bot.store.panels import Panel

T_co = TypeVar("T_co", bound=Operation, covariant=True)


@dataclass(slots=True)
class Outgoing(Generic[T_co]):
    """One operation of a reply, with its row in the outbox if it has one."""

    operation: T_co
    row_id: int | None = None
    # Of a stored post, which keeps it across restarts.
    nonce: str = ""


def new_nonce() -> str:
    """It leaves room under Discord's 25 characters for a mark on each fallback."""
    return secrets.token_hex(10)


def record(context: Context, reply: Reply) -> list[Outgoing[Operation]]:
    """Store what has to reach a channel, and turn each `Redraw` into edits."""
    db, people, server_id = context.db, context.people, context.interaction.guild_id or 0
    # A reply that needs the outbox anyway keeps its `Update` there too. Any other stays quick.
    is_owed = any(isinstance(operation, Post | Edit | Redraw) for operation in reply)
    pressed_id = context.panel_id if any(isinstance(o, Update) for o in reply) else 0
    items: list[Outgoing[Operation]] = []
    for operation in reply:
        item = Outgoing(operation)
        match operation:
            case Update(message) if pressed_id:
                panel = Panel(pressed_id, context.channel_id, server_id)
                if is_owed:
                    item.row_id = _owe_edit(db, panel, message, people).row_id
                else:
                    _replace(db, panel, message)
            case Edit(channel_id, message_id, message):
                item = _owe_edit(db, Panel(message_id, channel_id, server_id), message, people)
            case Redraw(subject, message):
                outbox.redraw(db, subject, _json(_stored(message)), people, pressed_id)
                others = [p for p in panels.showing(db, subject) if p.message_id != pressed_id]
                items += [_owe_edit(db, panel, message, people) for panel in others]
                continue
            case Post(_, message) if not message.upload:
                stored, item.nonce = _json(_stored_post(operation)), new_nonce()
                item.row_id = outbox.add(
                    db, server_id, people, item.nonce, stored, subject=message.shows
                )
            case Send(message) | InThread(_, message) if message.shows and not message.private:
                item.row_id = outbox.add(db, server_id, people, "", None, subject=message.shows)
        items.append(item)
    return items


def settle(db: Connection, row_id: int, landed: tuple[int, int] | None) -> Outgoing[Edit] | None:
    """Strike off a row, given the channel and id of the message that it made, if it made one.

    Returns the edit that the message needs if its subject changed while it was on its way.
    """
    row = outbox.get(db, row_id)
    outbox.remove(db, row_id)
    if not (row and row.subject and landed):
        return None
    channel_id, message_id = landed
    panel = Panel(message_id, channel_id, row.server_id)
    if not row.redrawn:
        panels.remember(db, panel, row.subject)
    elif message_id != row.pressed_id:
        return _owe_edit(db, panel, redrawn(row.redrawn), row.people)
    return None


def restored(row: outbox.Owed) -> Outgoing[Post | Edit] | None:
    if row.operation is None:
        return None
    stored = orjson.loads(row.operation)
    if "message_id" in stored:
        edit = Edit(stored["channel_id"], stored["message_id"], _message(stored["message"]))
        return Outgoing(edit, row.id)
    return Outgoing(_post(stored), row.id, row.nonce)


def redrawn(stored: str) -> Message:
    return _message(orjson.loads(stored))


def _replace(db: Connection, panel: Panel, message: Message) -> None:
    outbox.remove_edits(db, panel.message_id)
    if message.shows:
        panels.remember(db, panel, message.shows)
    elif not any(message.rows):
        panels.forget(db, panel.message_id)


def _owe_edit(
    db: Connection, panel: Panel, message: Message, people: Collection[int]
) -> Outgoing[Edit]:
    _replace(db, panel, message)
    edit = Edit(panel.channel_id, panel.message_id, message)
    stored = _json(edit._asdict() | {"message": _stored(message)})
    return Outgoing(
        edit, outbox.add(db, panel.server_id, people, "", stored, message_id=edit.message_id)
    )


def _json(stored: dict[str, Any]) -> str:
    return orjson.dumps(stored).decode()


def _stored(message: Message) -> dict[str, Any]:
    stored: dict[str, Any] = {
        "embeds": [embed.to_dict() for embed in message.embeds],
        "rows": message.rows,
        "content": message.content,
        "ping_user": message.ping_user,
        "ping_role": message.ping_role,
        "ping_gms": message.ping_gms,
        "shows": message.shows,
    }
    if message.thumbnail:
        filename, content, alt_text = message.thumbnail
        assert isinstance(content, bytes)
        stored["thumbnail"] = filename, b64encode(content).decode(), alt_text
    return stored


def _message(stored: dict[str, Any]) -> Message:
    if "thumbnail" in stored:
        filename, content, alt_text = stored["thumbnail"]
        stored["thumbnail"] = Upload(filename, b64decode(content), alt_text)
    return Message([Embed.from_dict(embed) for embed in stored.pop("embeds")], **stored)


def _stored_post(post: Post) -> dict[str, Any]:
    instead = post.instead and _stored_post(post.instead)
    return {"channel_id": post.channel_id, "message": _stored(post.message), "instead": instead}


def _post(stored: dict[str, Any]) -> Post:
    instead = stored["instead"] and _post(stored["instead"])
    return Post(stored["channel_id"], _message(stored["message"]), instead=instead)
