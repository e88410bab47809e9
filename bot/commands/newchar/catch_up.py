"""Answering a repeated or stale click with where things stand. It changes nothing."""

from dataclasses import replace

from bot import permissions, sessions
from bot.commands import approvals, sheet
from bot.commands.newchar import panel, results
from bot.commands.newchar.panel import At
from bot.interactions.context import Context
from bot.interactions.replies import Message, Refresh, Reply, Send, Stale, packed
from bot.store import outbox, panels
from bot.store.characters import Record
from bot.ui.embeds import notice
from rules.refusal import Refusal

DISCARDED = notice("Discarded", "Start another with /newchar.")
_NOTHING_DONE = "That was already done, or has changed since, so this press did nothing."


def record_behind(context: Context, character_id: int, at: At) -> Record:
    """The character that a panel's control is for."""
    try:
        return context.record(character_id)
    except Refusal as gone:
        if at.is_review:
            raise Stale("That character was discarded or deleted.", approvals.CLOSED) from None
        # Its history has gone with it, so the dice above the panel are kept as they stand.
        pressed = context.interaction.message
        above = pressed.embeds[:-1] if pressed else []
        raise Stale(str(gone), Message([*above, DISCARDED])) from None


def reply(context: Context, record: Record, at: At) -> Reply:
    permissions.require_owner(context, record, or_gm=True)
    privately = current(context, record, panel.latest_result(context, record), may_review=True)
    told = [Send(replace(message, private=True)) for message in privately[:-1]]
    told.append(Send(replace(privately[-1], content=_NOTHING_DONE, private=True, shows=None)))
    if at.is_review and context.panel_id and not _is_open_review(context, record):
        # It must not turn into a copy of a later step, which nothing would ever close.
        request = sessions.waiting_request(context, record)
        if request and outbox.is_on_its_way(context.db, request.subject):
            # This may be that very review, whose arrival has yet to be recorded.
            return told
        return [Refresh(replace(approvals.CLOSED, content=_NOTHING_DONE)), *told]
    if not (at.first and context.panel_id):
        # After a double click the first press has redrawn the message, so it is left alone.
        return [Refresh(replace(privately[-1], content=_NOTHING_DONE), otherwise=told)]
    refreshed, *rest = current(context, record, at.first)
    refreshed = replace(refreshed, content=_NOTHING_DONE)
    return [Refresh(refreshed), *told] if rest else [Refresh(refreshed, otherwise=told)]


def _is_open_review(context: Context, record: Record) -> bool:
    request = sessions.waiting_request(context, record)
    reviews = panels.showing(context.db, request.subject) if request else []
    return any(review.message_id == context.panel_id for review in reviews)


def current(
    context: Context, record: Record, first: int, *, may_review: bool = False
) -> list[Message]:
    """What belongs on the clicked message. A review never takes the place of a player's dice."""
    found = results.since(context, record, first)
    shown = results.embeds_of(found)
    if record.status != "creating":
        if record.character().died_in_creation:
            return packed(shown or [notice("Dead")], panel.start_again(record))
        finished = sheet.message(context, record)
        if results.show_dice(found):
            return [*panel.closed(shown), finished]
        *earlier, last = packed([*shown, *finished.embeds], finished.rows)
        return [*earlier, replace(last, thumbnail=finished.thumbnail)]
    session = sessions.load(context, record)
    if session.prompt.for_gm:
        is_own_panel = context.panel_id and record.owner_id == context.user_id
        as_gm = permissions.is_gm(context) and not is_own_panel
        if _is_open_review(context, record) or (may_review and as_gm):
            return [panel.review(context, session)]
        return packed([*shown, panel.sent(context)])
    at_the_table = context.panel_id and context.channel_id != context.settings.approval_channel_id
    if record.owner_id == context.user_id or at_the_table:
        return panel.grown(context, session, first)
    return packed(shown)
