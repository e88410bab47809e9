"""`/character delete`: removing a character for good."""

from bot import permissions
from bot.commands import approvals, confirm, lookup, sheet
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store import characters, history, requests
from bot.ui.embeds import notice


def ask_to_delete(context: Context, typed: str) -> Reply:
    record = lookup.find(context, typed)
    permissions.require_owner(context, record)
    warning = "The history goes too, for good. You get the sheet as a file that can be imported."
    return confirm.ask(f"Delete {record.name}?", warning, "Delete", delete.id(record.id))


@control("delete!")
@saves
def delete(context: Context, character_id: int) -> Reply:
    record = lookup.visible(context, character_id)
    permissions.require_owner(context, record)
    character = record.character()
    withdrawn = approvals.withdraw(requests.for_character(context.db, record))
    if record.origin == "made" and character.alive:
        # Otherwise finishing and deleting would be a way to reroll unseen.
        earlier = character.earlier_attempts
        history.count_attempt(
            context.db, record, died=earlier.died, discarded=earlier.discarded + 1
        )
    characters.delete(context.db, record)
    keepsake = sheet.file(character, "json", "Keep this file: /character import reads it.")
    return [Update(Message([notice(f"{record.name} is deleted")])), Send(keepsake), *withdrawn]
