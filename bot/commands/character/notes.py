"""A character's notes, which only its owner and the GMs read, and only in private."""

from discord import Embed

from bot import permissions
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Send, packed
from bot.interactions.routes import control
from bot.store import history
from bot.store.characters import Record
from bot.ui.components import Component, button
from bot.ui.embeds import pages
from bot.ui.text import escape
from rules.characters.character import Character
from rules.history.events import Detail, Event


def buttons(record: Record, character: Character) -> list[Component]:
    return [button("Notes", show.id(record.id))] if character.notes else []


def embeds(record: Record, character: Character) -> list[Embed]:
    readers = "GMs" if permissions.is_secret(record) else f"{record.owner_name} and GMs"
    return pages(
        f"Notes on {record.name}",
        escape(character.notes) or "There are none.",
        colour=record.game.colour,
        footer=f"Only {readers} can read these. /character edit changes them.",
    )


def changed(before: Character, after: Character) -> list[Event]:
    """An event of its own, since fewer people may read it than the rest of an edit."""
    if before.notes == after.notes:
        return []
    versions = (("removed", before.notes), ("added", after.notes))
    details = [Detail(what, "Notes", after=notes) for what, notes in versions if notes]
    return [Event(history.NOTES_KIND, details=details)]


@control("notes")
def show(context: Context, character_id: int) -> Reply:
    record = context.record(character_id)
    permissions.require_notes(context, record)
    return [Send(message) for message in packed(embeds(record, record.character()), private=True)]
