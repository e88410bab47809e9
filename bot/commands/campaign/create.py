"""`/campaign create`: a second table on the server, with its own GMs, rules and characters."""

import discord

from bot import permissions
from bot.commands import lookup
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send
from bot.interactions.routes import saves
from bot.store import campaigns, library
from bot.store.campaigns import Campaign, Settings
from bot.ui.embeds import AMBER, bold, pages
from bot.ui.text import escape
from rules import limits
from rules.parsing.names import resolve
from rules.parsing.text import checked, fold
from rules.prompts import Option
from rules.refusal import Refusal


def suggestions(context: Context, typed: str) -> list[Option]:
    """A library may hold secrets of the plot, so only a campaign's own GMs may copy it."""
    return lookup.filtered(typed, [Option(c.name, c.name) for c in permissions.run_by(context)])


def free_name(context: Context, typed: str, own: Campaign | None = None) -> str:
    name = checked(typed, limits.LABEL)
    for other in campaigns.on_server(context.db, context.server_id):
        if fold(other.name) == fold(name) and not (own and other.scope == own.scope):
            raise Refusal(
                f"This server already has a campaign called {other.name}. Choose another name."
            )
    return name


@saves
def create(context: Context, typed_name: str, typed_source: str | None) -> Reply:
    permissions.require_gm(context)
    db, before, name = context.db, context.campaign, free_name(context, typed_name)
    if len(campaigns.on_server(db, context.server_id)) >= limits.CAMPAIGNS:
        raise Refusal(
            f"A server holds {limits.CAMPAIGNS} campaigns. Rename and reuse an archived one."
        )
    channel = context.interaction.channel
    channel_id = channel.parent_id if isinstance(channel, discord.Thread) else context.channel_id
    if campaigns.channels(db, before.scope) == [channel_id] and not before.archived:
        raise Refusal(
            f"This is the only channel of {before.name}. Run this in another channel, or archive "
            f"{before.name} first in /gm setup."
        )
    source = _source(context, typed_source) if typed_source else None
    # Its GMs are its own, even when the rest is copied.
    settings = source.settings.model_copy(update={"gm_role_id": None}) if source else Settings()
    made = campaigns.add(db, context.server_id, name, settings)
    campaigns.take_channel(db, made.scope, channel_id)
    campaigns.name_gms(db, made.scope, {context.user_id: context.user_name})
    if source:
        library.copy(db, source.scope, made.scope)
    context.enter(made.scope)
    context.has_campaigns = True
    lines = [
        f"This channel and its threads now play {bold(name)}, with {bold(context.user_name)} as "
        "GM.",
        f"It starts with the settings and library of {bold(source.name)}." if source else "",
        "`/newchar` makes a character for it. `/gm setup` adds GMs, channels and house rules.",
        f"Characters made here before stay in {escape(before.name)}. `/campaign move` brings one "
        "over.",
    ]
    return [Send(Message(pages("A new campaign", "\n".join(filter(None, lines)), colour=AMBER)))]


def _source(context: Context, typed: str) -> Campaign:
    own = {campaign.name: campaign for campaign in permissions.run_by(context)}
    return own[resolve(typed, list(own), "campaign of yours")]
