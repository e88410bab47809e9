"""`/track`: numbers that go up and down in play."""

from bot import permissions
from bot.commands import lookup, playing, undo
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Send
from bot.interactions.routes import saves
from rules.play import trackers
from rules.prompts import Option


def tracker_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    names = trackers.names(lookup.find(context, character).character())
    return lookup.filtered(typed, [Option(name, name) for name in names])


@saves
def track(context: Context, what: str, change: str, typed_character: str | None) -> Reply:
    record = lookup.find(context, typed_character)
    permissions.require_owner(context, record, or_gm=True)
    # A GM can still put right a death that is too old to undo.
    character = record.character() if permissions.is_gm(context) else playing.in_play(record)
    return [
        Send(undo.undoable(context, record, character, trackers.track(character, what, change)))
    ]
