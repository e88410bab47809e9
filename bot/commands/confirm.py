"""Asking before anything is destroyed."""

from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control
from bot.ui.components import button
from bot.ui.embeds import RED, notice


def ask(question: str, warning: str, yes_label: str, yes_id: str) -> Reply:
    buttons = [button(yes_label, yes_id, "refuse"), button("Cancel", cancel.id())]
    return [Send(Message([notice(question, warning, RED)], [buttons], private=True))]


@control("cancel")
def cancel(context: Context) -> Reply:
    return [Update(Message([notice("Cancelled", "Nothing has changed.")]))]
