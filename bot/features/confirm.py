"""Asking before anything is destroyed."""

from bot.replies import Message, Reply, Send, Update
from bot.routes import control
from bot.ui.controls import button
from bot.ui.embeds import RED, notice
from bot.visit import Visit


def ask(question: str, warning: str, yes_label: str, yes_id: str) -> Reply:
    buttons = [button(yes_label, yes_id, "refuse"), button("Cancel", cancel.id())]
    return [Send(Message([notice(question, warning, RED)], [buttons], private=True))]


@control("cancel")
def cancel(visit: Visit) -> Reply:
    return [Update(Message([notice("Cancelled", "Nothing has changed.")]))]
