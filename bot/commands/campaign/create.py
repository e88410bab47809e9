"""`/campaign create`: a second table on the server, with its own GMs, rules and characters."""

from bot import permissions
from bot.commands import lookup
from bot.interactions import scoping
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send
from bot.interactions.routes import saves
from bot.store import campaigns, library
from bot.store.campaigns import FIRST, Campaign, CampaignSettings
from bot.ui.embeds import AMBER, bold, pages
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


def is_last_channel(context: Context, channel_id: int) -> bool:
    """Whether a campaign that is still played would have nowhere to play without it."""
    is_played = context.scope.campaign != FIRST and not context.campaign.archived
    return is_played and campaigns.channels(context.db, context.scope) == [channel_id]


def _first_settings(context: Context, source: Campaign | None) -> CampaignSettings:
    if source:
        # Its GMs are its own, even when the rest is copied.
        return source.settings.model_copy(update={"gm_role_id": None})
    uploaded = context.games.uploaded
    return CampaignSettings(withheld=[o.id for o in context.games.offers if o.game_id in uploaded])


@saves
def create(context: Context, typed_name: str, typed_source: str | None) -> Reply:
    permissions.require_gm(context)
    db, before, name = context.db, context.campaign, free_name(context, typed_name)
    if len(campaigns.on_server(db, context.server_id)) >= limits.CAMPAIGNS:
        raise Refusal(
            f"A server holds {limits.CAMPAIGNS} campaigns. Rename and reuse an archived one."
        )
    channel_id = scoping.own_channel_id(context.interaction.channel, context.channel_id)
    if is_last_channel(context, channel_id):
        raise Refusal(
            f"This is the only channel of {before.name}. Run this in another channel, or archive "
            f"{before.name} first in /gm setup."
        )
    source = _source(context, typed_source) if typed_source else None
    made = campaigns.add(db, context.server_id, name, _first_settings(context, source))
    campaigns.take_channel(db, made.scope, channel_id)
    campaigns.name_gms(db, made.scope, {context.user_id: context.user_name})
    if source:
        library.copy(db, source.scope, made.scope)
    context.enter(made.scope)
    lines = [
        f"This channel and its threads now play {bold(name)}, with {bold(context.user_name)} as "
        "GM.",
        f"It starts with the settings and library of {bold(source.name)}." if source else "",
        "`/newchar` makes a character for it. `/gm setup` adds GMs, channels and house rules.",
        f"Characters made here before stay in {bold(before.name)}, "
        f"{'which has every other channel' if before.scope.campaign == FIRST else 'as they were'}. "
        "`/campaign move` brings one over.",
    ]
    return [Send(Message(pages("A new campaign", "\n\n".join(filter(None, lines)), colour=AMBER)))]


def _source(context: Context, typed: str) -> Campaign:
    own = {campaign.name: campaign for campaign in permissions.run_by(context)}
    return own[resolve(typed, list(own), "campaign of yours")]
