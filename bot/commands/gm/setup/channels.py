"""Where reviews go, and whether each character has a thread."""

from bot.commands.gm.setup import panel, problems
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Update
from bot.interactions.routes import control, saves
from bot.ui.components import button, channel_menu
from bot.ui.text import escape


def _reviews_go(context: Context) -> str:
    channel_id = context.settings.approval_channel_id
    return escape(
        problems.channel_name(context, channel_id) if channel_id else "where the player is"
    )


def _summary(context: Context) -> str:
    threads = "on" if context.settings.threads else "off"
    return f"approval cards: {_reviews_go(context)}; threads: {threads}"


def _screen(context: Context) -> Message:
    settings, guild = context.settings, problems.joined_server(context)
    # Discord may reject a menu that starts on something deleted.
    channel = guild and guild.get_channel(settings.approval_channel_id or 0)
    about = (
        f"**Approval cards**: {_reviews_go(context)}\n"
        f"**A thread per character**: {'on' if settings.threads else 'off'}"
    )
    label = "Channel for approval cards"
    menu = channel_menu(label, set_channel.id(), channel.id if channel else None)
    turn = f"Turn threads {'off' if settings.threads else 'on'}"
    threads = button(turn, set_threads.id(int(not settings.threads)))
    return panel.frame(context, TOPIC.title, about, problems.blocks(context), [menu], [threads])


TOPIC = panel.SetupTopic("channels", "Channels", _summary, _screen)


@control("setup.channel")
@saves
def set_channel(context: Context) -> Reply:
    panel.change(context, approval_channel_id=panel.chosen_id(context))
    return [Update(_screen(context))]


@control("setup.threads")
@saves
def set_threads(context: Context, on: int) -> Reply:
    panel.change(context, threads=bool(on))
    return [Update(_screen(context))]
