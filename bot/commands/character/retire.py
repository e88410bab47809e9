"""`/character retire`: taking a character out of play."""

from bot import permissions
from bot.commands import lookup, undo
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Send
from bot.interactions.routes import saves
from rules.events import Event
from rules.refusal import Refusal


@saves
def retire(context: Context, typed: str | None) -> Reply:
    record = lookup.find(context, typed)
    permissions.require_owner(context, record, or_gm=True)
    if record.status != "ready":
        raise Refusal(f"{record.name} is already {record.status}.")
    character = record.character()
    character.retired = True
    return [Send(undo.undoable(context, record, character, Event("retire", "Retired")))]
