"""The first screen: a line and a button for each topic."""

from bot import permissions
from bot.commands.gm.setup import (
    campaign,
    channels,
    gear,
    gms,
    house_rules,
    offers,
    panel,
    problems,
)
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control
from bot.store.campaigns import Scope
from bot.ui.components import MENU_SIZE, Row, button, in_rows, menu, paged, pager
from bot.ui.embeds import AMBER, pages
from rules.prompts import Option


def _topics(context: Context) -> list[panel.SetupTopic]:
    topics = [gms.TOPIC, channels.TOPIC, offers.TOPIC, house_rules.TOPIC, gear.TOPIC]
    return [campaign.TOPIC, *topics] if context.has_campaigns else topics


def _other_campaigns(context: Context, page: int) -> list[Row]:
    """The only way in to one that has lost its channels."""
    others = [
        Option(str(other.scope.campaign), other.name, "Archived" if other.archived else "")
        for other in permissions.run_by(context)
        if other.scope != context.scope
    ]
    shown, page, count = paged(others, page, MENU_SIZE)
    return [
        menu("Set up another campaign…", open_campaign.id(), shown),
        pager(page, count, turn_page.id),
    ]


def _overview(context: Context, page: int = 0) -> Message:
    topics = _topics(context)
    lines = [f"**{topic.title}** · {topic.summary(context)}" for topic in topics]
    footer = "Open a topic to change it. Changes save at once."
    embeds = pages(
        panel.heading(context),
        "\n".join(lines),
        problems.blocks(context),
        colour=AMBER,
        footer=footer,
    )
    buttons = [button(topic.title, open_topic.id(topic.id), "forward") for topic in topics]
    return Message(embeds, [*in_rows(buttons), *_other_campaigns(context, page)], private=True)


def show(context: Context) -> Reply:
    permissions.require_gm(context)
    return [Send(_overview(context))]


@control(panel.ROUTE)
def open_topic(context: Context, topic_id: str) -> Reply:
    permissions.require_gm(context)
    screen = next((topic.screen for topic in _topics(context) if topic.id == topic_id), _overview)
    return [Update(screen(context))]


@control("setup.others")
def turn_page(context: Context, page: int) -> Reply:
    permissions.require_gm(context)
    return [Update(_overview(context, page))]


@control("setup.other")
def open_campaign(context: Context) -> Reply:
    context.enter(Scope(context.server_id, int(context.values[0])))
    return turn_page.on_click(context, 0)
