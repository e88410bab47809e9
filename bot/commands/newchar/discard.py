"""Throwing away a character in the making."""

from bot import permissions, sessions
from bot.commands import approvals, confirm
from bot.commands.newchar import catch_up, panel, results
from bot.commands.newchar.panel import At
from bot.interactions.context import Context
from bot.interactions.replies import Edit, Message, Reply, Stale, Update
from bot.interactions.routes import control, saves
from bot.store import requests
from bot.store.characters import Record
from bot.ui.embeds import notice


def _unfinished(context: Context, character_id: int, at: str) -> Record:
    record = catch_up.record_behind(context, character_id, At.read(at))
    permissions.require_owner(context, record)
    if record.status != "creating":
        reason = "That character is finished. Use /character retire or /character delete."
        raise Stale(reason, catch_up.current(context, record, At.read(at).first)[0])
    return record


@control("discard")
def ask_to_discard(context: Context, character_id: int, at: str) -> Reply:
    record = _unfinished(context, character_id, at)
    warning = "What you have entered is lost for good. Nothing was rolled, so it does not count."
    if record.draft().has_rolled:
        warning = (
            "Its rolls are lost for good, and your next character shows that it was discarded."
        )
    yes = panel.route("discard!", record, At.read(at).first, context.panel_id)
    return confirm.ask("Discard this character?", warning, "Discard it", yes)


@control("discard!")
@saves
def discard(context: Context, character_id: int, at: str, panel_id: int) -> Reply:
    record, (revision, first, _) = _unfinished(context, character_id, at), At.read(at)
    if record.revision != revision:
        moved = (
            "The character has moved on since you were asked. To discard it, press Discard again."
        )
        return [Update(Message([notice("Not discarded", moved)]))]
    # The dice stay in the channel.
    left = Message(results.earliest(results.since(context, record, first), catch_up.DISCARDED))
    withdrawn = approvals.withdraw(requests.for_character(context.db, record))
    # As with a finished one, its player can always be rid of it.
    context.may_change_archived = True
    sessions.discard(context, record)
    closed = [Edit(context.channel_id, panel_id, left)] if panel_id else []
    return [Update(Message([catch_up.DISCARDED])), *closed, *withdrawn]
