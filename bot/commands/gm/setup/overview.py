"""The first screen: a line and a button for each topic."""

from bot import permissions
from bot.commands.gm.setup import channels, gms, house_rules, offers, panel, problems
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control
from bot.ui.components import button, in_rows
from bot.ui.embeds import AMBER, pages

TOPICS = [gms.TOPIC, channels.TOPIC, offers.TOPIC, house_rules.TOPIC]


def _overview(context: Context) -> Message:
    lines = [f"**{topic.title}** · {topic.summary(context)}" for topic in TOPICS]
    footer = "Open a topic to change it. Changes save at once."
    embeds = pages(
        "Server setup", "\n".join(lines), problems.blocks(context), colour=AMBER, footer=footer
    )
    buttons = [button(topic.title, open_topic.id(topic.id), "forward") for topic in TOPICS]
    return Message(embeds, in_rows(buttons), private=True)


def show(context: Context) -> Reply:
    permissions.require_gm(context)
    return [Send(_overview(context))]


@control(panel.ROUTE)
def open_topic(context: Context, topic_id: str) -> Reply:
    permissions.require_gm(context)
    screen = next((topic.screen for topic in TOPICS if topic.id == topic_id), _overview)
    return [Update(screen(context))]
