"""Whether a player's changes to their gear need a GM."""

from bot.commands.gm.setup import panel
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Update
from bot.interactions.routes import control, saves
from bot.ui.components import button

_FREE = (
    "**Players change their own gear.** Each change is shown in the channel, and goes in the "
    "character’s history."
)
_APPROVED = "**A GM approves gear.** A player’s change to it comes to you as a request."


def _summary(context: Context) -> str:
    return "a GM approves it" if context.settings.gear_needs_gm else "players change their own"


def _screen(context: Context) -> Message:
    is_on = context.settings.gear_needs_gm
    turn = button("Let players change it" if is_on else "Require approval", switch.id(not is_on))
    return panel.frame(context, TOPIC.title, _APPROVED if is_on else _FREE, [], [], [turn])


TOPIC = panel.Topic("gear", "Gear", _summary, _screen)


@control("setup.gear")
@saves
def switch(context: Context, on: bool) -> Reply:
    panel.change(context, gear_needs_gm=on)
    return [Update(_screen(context))]
