"""Where a member who was picked from a menu can be told something. Muster sends no DMs."""

from collections.abc import Iterator

import discord

from bot.interactions import scoping
from bot.interactions.context import Context
from bot.interactions.custom_ids import payload
from bot.store import campaigns


def sees_this_channel(context: Context, member_id: int) -> bool:
    """False where that can't be known."""
    channel: object = context.interaction.channel
    if isinstance(channel, discord.Thread):
        # Who is in a private thread is unknown, and a ping would let the member in.
        channel = None if channel.is_private() else channel.parent
    return isinstance(channel, discord.abc.GuildChannel) and _sees(context, member_id, channel)


def channels(context: Context, member_id: int) -> Iterator[discord.TextChannel]:
    """The campaign's text channels that the member can see."""
    guild = context.interaction.client.get_guild(context.server_id)
    for channel in guild.text_channels if guild else ():
        nested = scoping.nested_ids(channel, channel.id)
        is_ours = campaigns.holding(context.db, context.server_id, nested) == context.scope
        if is_ours and _sees(context, member_id, channel):
            yield channel


def _sees(context: Context, member_id: int, channel: discord.abc.GuildChannel) -> bool:
    """discord.py's `permissions_for` needs a cached member, so Discord's rule is applied here."""
    if (guild := context.interaction.client.get_guild(context.server_id)) is None:
        return False
    role_ids = payload(context.interaction)["resolved"]["members"][str(member_id)]["roles"]
    roles = [role for role in map(guild.get_role, map(int, role_ids)) if role]
    granted = [role.permissions for role in (guild.default_role, *roles)]
    if member_id == guild.owner_id or any(rights.administrator for rights in granted):
        return True
    sees = any(rights.view_channel for rights in granted)
    for targets in ([guild.id], [role.id for role in roles], [member_id]):
        said = {channel.overwrites_for(discord.Object(i)).read_messages for i in targets}
        sees = True in said or (sees and False not in said)
    return sees
