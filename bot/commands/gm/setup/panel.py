"""What the topics share: their frame, and saving a change."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import discord

from bot import permissions
from bot.interactions.context import Context
from bot.interactions.replies import Message
from bot.ui.components import Component, Row, button
from bot.ui.embeds import AMBER, Block, pages

# The route of the overview and its topics, which is declared where they are all known.
ROUTE = "setup"


class SetupTopic(NamedTuple):
    id: str
    title: str
    # One escaped line for the overview. It loads no uploaded game.
    summary: Callable[[Context], str]
    screen: Callable[[Context], Message]


def heading(context: Context) -> str:
    return f"Setup of {context.campaign.name}" if context.has_campaigns else "Server setup"


def frame(
    context: Context,
    title: str,
    about: str,
    blocks: Sequence[Block],
    menus: Sequence[Row],
    buttons: Sequence[Component] = (),
) -> Message:
    embeds = pages(title, about, blocks, colour=AMBER, author=heading(context))
    return Message(embeds, [*menus, [button("Back", f"{ROUTE}:"), *buttons]], private=True)


def change(context: Context, **changes: object) -> None:
    permissions.require_gm(context)
    context.change_settings(**changes)


def menus_as_seen(context: Context) -> list[discord.SelectMenu]:
    """Saving only what a GM changed in these keeps what another GM has done since."""
    rows = context.interaction.message.components if context.interaction.message else []
    items = (item for row in rows if isinstance(row, discord.ActionRow) for item in row.children)
    return [item for item in items if isinstance(item, discord.SelectMenu)]


def chosen_id(context: Context) -> int | None:
    return int(context.values[0]) if context.values else None
