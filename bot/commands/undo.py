"""The Undo button under a change to a character."""

from bot import permissions
from bot.commands import lookup, playing
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Update
from bot.interactions.routes import control, saves
from bot.store import characters
from bot.store.characters import Record
from bot.ui.components import button
from bot.ui.sheets import tracker_text
from bot.ui.text import escape
from rules.characters.character import Character
from rules.history.events import Detail, Event
from rules.play import trackers
from rules.refusal import Refusal


def undoable(
    context: Context, record: Record, character: Character, event: Event, *, as_gm: bool = False
) -> Message:
    """Save a change, and report it with an Undo button."""
    characters.save(context.db, record, character, undoable=True)
    buttons = [button("Undo", undo.id(record.id, record.revision))]
    return playing.report(context, record, event, buttons, _status(character), as_gm=as_gm)


def _status(character: Character) -> str:
    return "\n" + "\n".join(map(tracker_text, trackers.shown(character)))


@control("undo")
@saves
def undo(context: Context, character_id: int, revision: int) -> Reply:
    record = lookup.visible(context, character_id)
    permissions.require_owner(context, record, or_gm=True)
    if record.revision != revision or not record.undo:
        raise Refusal(
            "That was already undone, or the character has changed since. Set the number you want "
            "with /track, as in =10."
        )
    character = Character.load(record.game, record.undo)
    now = {tracker.name: tracker.value for tracker in trackers.shown(record.character())}
    then = {tracker.name: tracker.value for tracker in trackers.shown(character)}
    details = [
        Detail("changed", name, now.get(name, 0), then.get(name, 0))
        for name in now | then
        if now.get(name) != then.get(name)
    ]
    if character.fate != record.status:
        details.append(Detail("fate", before=record.status, after=character.fate))
    was_active = lookup.active(context, record.owner_id)
    characters.save(context.db, record, character)
    switched = escape(playing.new_active(context, record.owner_id, was_active))
    status = f"{_status(character)}\n\n{switched}"
    return [Update(playing.report(context, record, Event("undo", details=details), [], status))]
