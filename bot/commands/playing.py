"""What the commands that play a character share."""

from collections.abc import Sequence

from discord import Embed

from bot import permissions
from bot.commands import approvals, lookup
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Update, fits
from bot.store import characters, reveals
from bot.store.characters import Record
from bot.ui.components import Component
from bot.ui.embeds import event_pages
from rules.characters.character import Character
from rules.history.events import Event
from rules.refusal import Refusal

WAY_BACK = "A GM can bring them back with /character edit."


def in_play(record: Record) -> Character:
    if record.status != "ready":
        raise Refusal(
            f"{record.name} is {record.status}. Choose another character with /character switch, "
            f"or make one with /newchar. {WAY_BACK}"
        )
    return record.character()


def report(
    context: Context,
    record: Record,
    event: Event,
    buttons: Sequence[Component],
    status: str = "",
    *,
    as_gm: bool = False,
) -> Message:
    """Add an event to the history, and draw it."""
    context.log(record, [event], as_gm=as_gm)
    embeds = event_pages(event, record.game, record.name, status)
    if not fits(embeds):
        embeds = event_pages(event, record.game, record.name)
    return Message(embeds, [buttons], private=permissions.is_secret(record))


def new_active(context: Context, owner_id: int, before: Record | None) -> str:
    """A sentence, if a change has made another of that member's characters the active one."""
    after = lookup.active(context, owner_id)
    if after is None or (before and before.id == after.id):
        return ""
    name = "An NPC" if permissions.is_secret(after) else after.name
    return f"{name} is now {after.owner_name}’s active character."


def revealed(context: Context, embeds: Sequence[Embed]) -> Reply:
    """Show the table a roll from the private message that was pressed, once."""
    pressed = context.interaction.message
    assert pressed is not None
    if not reveals.is_first(context.db, pressed.id, context.now):
        raise Refusal("The table has already seen that roll.")
    context.involve()
    return [
        Update(Message(pressed.embeds, content="Shown to the table.")),
        approvals.post_here(context, Message(embeds)),
    ]


def still_here(context: Context, character_id: int | None) -> Record | None:
    """None once it is deleted or in another campaign. Who may see it is for the caller to check."""
    record = characters.get(context.db, context.server_id, character_id or 0)
    if record is None or record.scope != context.scope:
        return None
    context.involve(record.owner_id)
    return record
