"""`/character switch`: choosing the active character."""

from bot import permissions
from bot.commands import lookup
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send
from bot.interactions.routes import saves
from bot.store import characters
from bot.ui.embeds import notice
from rules.refusal import Refusal


@saves
def switch(context: Context, typed: str) -> Reply:
    record = lookup.find(context, typed)
    permissions.require_owner(context, record)
    if record.status != "ready":
        raise Refusal(f"{record.name} is {record.status}. You can still see them with /sheet.")
    characters.activate(context.db, record)
    embed = notice(f"{record.name} is now active", "/sheet, /check and /track use this character.")
    return [Send(Message([embed], private=True))]
