"""What the commands that play a character share."""

from collections.abc import Sequence

from bot import permissions
from bot.interactions.context import Context
from bot.interactions.replies import Message
from bot.store.characters import Record
from bot.ui.components import Component
from bot.ui.embeds import event_pages
from rules.character import Character
from rules.events import Event
from rules.refusal import Refusal


def in_play(record: Record) -> Character:
    if record.status != "ready":
        raise Refusal(
            f"{record.name} is {record.status}. Choose another character with /character switch, "
            "or make one with /newchar."
        )
    return record.character()


def report(
    context: Context, record: Record, event: Event, buttons: Sequence[Component], status: str = ""
) -> Message:
    """Add an event to the history, and draw it."""
    context.log(record, [event])
    embeds = event_pages(event, record.name, record.game.colour, status)
    return Message(embeds, [buttons], private=permissions.is_secret(record))
