"""A campaign's name and channels, and archiving it. Only a server with several has this topic."""

from collections.abc import Sequence

from bot import permissions
from bot.commands.campaign.create import free_name, is_last_channel
from bot.commands.gm.setup import panel, problems
from bot.interactions import picked, scoping
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Reply, Update
from bot.interactions.routes import control, saves
from bot.store import campaigns
from bot.store.campaigns import FIRST, Campaign
from bot.ui.components import button, menu, places_menu
from bot.ui.text import escape
from rules import limits
from rules.parsing.text import counted, listed
from rules.prompts import Field, Form, Option
from rules.refusal import Refusal


def _places(context: Context) -> dict[int, str]:
    held = campaigns.channels(context.db, context.scope)
    return {channel_id: problems.channel_name(context, channel_id) for channel_id in held}


def _where(context: Context, most: int) -> str:
    rest = ["every channel that no other campaign has"] if context.scope.campaign == FIRST else []
    names = [*_places(context).values(), *rest]
    return escape(listed(names, most=most)) if names else "no channel"


def _summary(context: Context) -> str:
    return f"{'archived' if context.campaign.archived else 'played'} in {_where(context, 3)}"


def _this_channel(context: Context) -> picked.Channel:
    channel = context.interaction.channel
    own = scoping.own_channel_id(channel, context.channel_id)
    under = scoping.nested_ids(channel, context.channel_id)[-1]
    return picked.Channel(own, "This channel", False, under if under != own else None)


def _holder(context: Context, channel: picked.Channel) -> Campaign:
    nested = [channel.id, *filter(None, [channel.category_id])]
    holder = campaigns.get(context.db, campaigns.holding(context.db, context.server_id, nested))
    assert holder is not None
    return holder


def _screen(context: Context, news: str = "") -> Message:
    archived = context.campaign.archived
    lines = [
        f"**Played in** {_where(context, limits.CAMPAIGN_CHANNELS + 1)}.",
        "Threads and forum posts follow their channel, and a channel follows its category.",
        "**Archived.** Everything can be read, and nothing changes." if archived else "",
        news,
    ]
    held = [Option(str(channel_id), name) for channel_id, name in _places(context).items()]
    menus = [
        places_menu("Add channels or a category…", add_channels.id()),
        menu("Give up a channel…", give_up_channel.id(), held),
    ]
    buttons = [button("Rename…", rename.id())]
    if not archived and _holder(context, _this_channel(context)).scope != context.scope:
        buttons.append(button("Play in this channel", take_this_channel.id()))
    if context.scope.campaign != FIRST:
        buttons.append(button("Reopen" if archived else "Archive", set_archived.id(not archived)))
    about = "\n\n".join(filter(None, lines))
    return panel.frame(context, TOPIC.title, about, [], menus, buttons)


TOPIC = panel.SetupTopic("campaign", "Campaign", _summary, _screen)


def _require_gm(context: Context) -> None:
    """An archived campaign may still give up its channels and its name, for a new one to use."""
    permissions.require_gm(context)
    context.may_change_archived = True


@control("setup.channels")
@saves
def add_channels(context: Context) -> Reply:
    permissions.require_gm(context)
    return _take(context, picked.channels(context.interaction))


@control("setup.here")
@saves
def take_this_channel(context: Context) -> Reply:
    permissions.require_gm(context)
    return _take(context, [_this_channel(context)])


def _loss(context: Context, holder: Campaign) -> str:
    has_more = holder.scope.campaign == FIRST or campaigns.channels(context.db, holder.scope)
    left = "" if has_more else " It has no channel left."
    return f"Taken from {holder.name}, whose characters stay there.{left}"


def _take(context: Context, channels: Sequence[picked.Channel]) -> Reply:
    db, taken_from = context.db, dict[str, Campaign]()
    for channel in channels:
        holder = _holder(context, channel)
        if not permissions.is_gm_of(context, holder):
            raise Refusal(
                f"{channel.name} belongs to {holder.name}. Only someone who is a GM there too, or "
                "has Manage Server, can move it."
            )
        campaigns.take_channel(db, context.scope, channel.id, is_category=channel.is_category)
        if holder.scope != context.scope:
            taken_from[holder.name] = holder
    if len(campaigns.channels(db, context.scope)) > limits.CAMPAIGN_CHANNELS:
        most = counted(limits.CAMPAIGN_CHANNELS, "channel")
        raise Refusal(f"A campaign can list {most}. Add their category instead.")
    news = "\n".join(escape(_loss(context, holder)) for holder in taken_from.values())
    return [Update(_screen(context, news))]


@control("setup.channels-")
@saves
def give_up_channel(context: Context) -> Reply:
    _require_gm(context)
    if (channel_id := int(context.values[0])) in campaigns.channels(context.db, context.scope):
        if is_last_channel(context, channel_id):
            raise Refusal("That is its only channel. Add another first, or archive the campaign.")
        campaigns.release_channel(context.db, channel_id)
    return [Update(_screen(context))]


def _name_form(context: Context) -> Form:
    return Form("", "Rename", [Field("name", "Name", limits.LABEL, context.campaign.name)])


@control("setup.rename")
def rename(context: Context) -> Reply:
    permissions.require_gm(context)
    return [Open(rename.id(), _name_form(context))]


@rename.submit
def submit_name(context: Context) -> Reply:
    _require_gm(context)
    name = free_name(context, _name_form(context).read(context.fields)["name"], context.campaign)
    context.save_campaign(context.campaign._replace(name=name))
    return [Update(_screen(context))]


@control("setup.archive")
@saves
def set_archived(context: Context, archived: bool) -> Reply:
    _require_gm(context)
    if context.scope.campaign == FIRST:
        raise Refusal(f"{context.campaign.name} has every other channel, so it stays open.")
    context.save_campaign(context.campaign._replace(archived=archived))
    return [Update(_screen(context))]
