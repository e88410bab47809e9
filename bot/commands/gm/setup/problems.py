"""What Muster can see of a server, and what there would stop it from working."""

from typing import cast

import discord

from bot.app import Muster
from bot.interactions.context import Context
from bot.ui import text
from bot.ui.embeds import Block

_TO_POST = ("view_channel", "send_messages", "embed_links", "attach_files")
_FOR_THREADS = ("create_public_threads", "send_messages_in_threads")
# What Discord calls a channel that the bot may not view.
_HIDDEN = "___hidden___"


def _lacking(granted: discord.Permissions, needed: tuple[str, ...], where: str) -> list[str]:
    names = [name.replace("_", " ").title() for name in needed if not getattr(granted, name)]
    return [f"I lack **{', '.join(names)}** in {where}."] if names else []


def joined_server(context: Context) -> discord.Guild | None:
    """Commands also work where the bot user is absent, but it knows no roles or channels there."""
    return context.interaction.client.get_guild(context.server_id)


def channel_name(context: Context, channel_id: int) -> str:
    guild = joined_server(context)
    channel = guild and guild.get_channel(channel_id)
    if channel is None or channel.name == _HIDDEN:
        return "a channel that I can’t see"
    is_category = isinstance(channel, discord.CategoryChannel)
    return f"the category {channel.name}" if is_category else f"#{channel.name}"


def _find(context: Context) -> list[str]:
    settings, guild = context.settings, joined_server(context)
    if guild is None:
        link = cast(Muster, context.interaction.client).invite_link
        return [
            "This server has my commands, but I’m not a member of it, so I can’t post cards or "
            f"see roles. [Invite me]({link}&guild_id={context.server_id}), which takes Manage "
            "Server. Characters and settings are kept."
        ]
    if guild.unavailable:
        return ["Discord hasn’t told me this server’s roles and channels yet. Look again soon."]
    where_reviews_go = here = context.interaction.app_permissions
    needed = _TO_POST + (_FOR_THREADS if settings.threads else ())
    problems = _lacking(here, needed, "this channel")
    if channel_id := settings.approval_channel_id:
        if channel := guild.get_channel(channel_id):
            where_reviews_go = channel.permissions_for(guild.me)
            name = text.escape(channel_name(context, channel_id))
            problems += _lacking(where_reviews_go, _TO_POST[:3], name)
        else:
            problems.append("I can’t find the channel for approval cards. Choose another.")
    if role_id := settings.gm_role_id:
        if not (role := guild.get_role(role_id)):
            problems.append("I can’t find the GM role. Choose another.")
        elif not (role.mentionable or where_reviews_go.mention_everyone):
            problems.append(
                f"I can’t ping the {text.escape(role.name)} role. In its settings, let anyone "
                "mention it, or give me **Mention All Roles**."
            )
    return problems


def blocks(context: Context) -> list[Block]:
    return [("⚠️ Needs fixing", "\n".join(_find(context)))]
