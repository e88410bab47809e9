"""`/rest`: regaining what the game gives back."""

from bot import permissions
from bot.commands import lookup, playing, undo
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Send
from bot.interactions.routes import saves
from rules.play import trackers


@saves
def rest(context: Context, typed_character: str | None) -> Reply:
    record = lookup.find(context, typed_character)
    permissions.require_owner(context, record, or_gm=True)
    character = playing.in_play(record)
    return [Send(undo.undoable(context, record, character, trackers.rest(character, context.dice)))]
