"""`/character switch`: choosing the active character."""

from bot import permissions
from bot.commands import lookup
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send
from bot.interactions.routes import control, saves
from bot.store import active_npcs, characters
from bot.store.characters import Record
from bot.ui.components import MENU_SIZE, Row, menu
from bot.ui.embeds import notice
from rules.prompts import Option
from rules.refusal import Refusal


@saves
def switch(context: Context, typed: str) -> Reply:
    return _switch_to(context, lookup.find(context, typed))


@control("switch")
@saves
def switch_to(context: Context, character_id: int) -> Reply:
    return _switch_to(context, lookup.here(context, character_id))


@control("switch.pick")
@saves
def pick(context: Context) -> Reply:
    return _switch_to(context, lookup.here(context, int(context.values[0])))


def menu_of_own(context: Context) -> Row:
    """Empty if the member has no character in play."""
    ready = [c for c in lookup.owned(context, context.user_id) if c.status == "ready"][:MENU_SIZE]
    names = lookup.told_apart(ready)
    return menu("Switch to…", pick.id(), [Option(str(c.id), names[c.id], c.summary) for c in ready])


def _switch_to(context: Context, record: Record) -> Reply:
    permissions.require_control(context, record)
    if record.status != "ready":
        raise Refusal(f"{record.name} is {record.status}. You can still see them with /sheet.")
    about = "/sheet, /check and /track use this character."
    if permissions.is_secret(record):
        active_npcs.choose(context.db, record.scope, context.user_id, record.id)
        about += " That is for you alone: other GMs keep their own choice."
    else:
        characters.activate(context.db, record)
    return [Send(Message([notice(f"{record.name} is now active", about)], private=True))]
