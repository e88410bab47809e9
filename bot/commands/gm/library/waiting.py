"""Carrying a change to an entry into the characters that are being made."""

from bot import sessions
from bot.commands.newchar import panel
from bot.interactions.context import Context
from bot.interactions.replies import Operation, Redraw, Reply
from bot.store import characters, library
from rules.creation import machine
from rules.library import Catalogue


def replace_name(context: Context, catalogue: Catalogue, old: str, new: str | None) -> Reply:
    """Once the library is saved. Without a new name, the entry is hidden or deleted."""
    redraws: list[Operation] = []
    for character_id in library.drafts_naming(context.db, context.scope, catalogue, old):
        record = characters.get(context.db, context.server_id, character_id)
        assert record is not None
        draft = record.draft()
        shown = machine.prompt(draft, context.library)
        machine.replace_name(draft, context.library, catalogue.id, old, new)
        # Only a step that reads differently has its buttons go stale.
        is_seen = machine.prompt(draft, context.library) != shown
        library.amend_draft(context.db, record, draft, is_seen=is_seen)
        # The entry's details may be new, even if its name is not.
        if (is_seen or old == new) and (session := sessions.load(context, record)).prompt.for_gm:
            context.involve(record.owner_id)
            review = panel.review(context, session)
            redraws += [Redraw(review.shows, review)] if review.shows else []
    return redraws
