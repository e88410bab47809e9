"""Whether a player's changes to their gear and money need a GM."""

from bot.commands.gm.setup import panel
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Update
from bot.interactions.routes import control, saves
from bot.ui.components import button

_FREE = (
    "**Players change their own gear and money.** Each change is shown in the channel, and goes "
    "in the character’s history."
)
_APPROVED = (
    "**A GM approves gear and money.** A player’s change of gear comes to you as a request, and "
    "so does a gain of anything that has no maximum, such as a crew’s purse. Spending needs nobody."
)


def _summary(context: Context) -> str:
    return "a GM approves it" if context.settings.gear_needs_gm else "up to players"


def _screen(context: Context) -> Message:
    is_on = context.settings.gear_needs_gm
    turn = button("Let players change it" if is_on else "Require approval", switch.id(not is_on))
    return panel.frame(context, TOPIC.title, _APPROVED if is_on else _FREE, [], [], [turn])


TOPIC = panel.SetupTopic("gear", "Gear and money", _summary, _screen)


@control("setup.gear")
@saves
def switch(context: Context, on: bool) -> Reply:
    panel.change(context, gear_needs_gm=on)
    return [Update(_screen(context))]
