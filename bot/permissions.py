"""Who may see and do what."""

from collections.abc import Sequence

import discord

from bot.interactions.context import Context
from bot.store import campaigns, game_versions
from bot.store.campaigns import FIRST, Campaign, Scope
from bot.store.character_lists import Listing
from bot.store.characters import Record
from bot.store.history import Readers
from rules import limits
from rules.characters.character import Character
from rules.parsing.text import listed
from rules.refusal import Refusal


def _role_ids(member: discord.User | discord.Member) -> Sequence[int]:
    # `roles` and `get_role` read the guild cache, which is empty just after a restart.
    return member._roles if isinstance(member, discord.Member) else ()


def has_rights(context: Context, gm_role_id: int | None) -> bool:
    """Whether the member would be a GM without being named."""
    granted = context.interaction.permissions
    manages = granted.manage_guild or granted.administrator
    return manages or gm_role_id in _role_ids(context.interaction.user)


def has_lost_rights(interaction: discord.Interaction, now: discord.Member) -> bool:
    """Whether anything that may have made the member a GM at that interaction has gone since."""
    granted = interaction.permissions
    managed = granted.manage_guild or granted.administrator
    kept_roles = set(_role_ids(interaction.user)) <= set(_role_ids(now))
    return not kept_roles or (managed and not now.guild_permissions.manage_guild)


def is_gm(context: Context) -> bool:
    return is_gm_of(context, context.campaign)


def is_gm_of(context: Context, campaign: Campaign) -> bool:
    """Manage Server is a GM everywhere. Anyone else is one only where a campaign says so."""
    return has_rights(context, campaign.settings.gm_role_id) or (
        context.user_id in campaigns.named_gms(context.db, campaign.scope)
    )


def run_by(context: Context) -> list[Campaign]:
    """The server's campaigns in which this member is a GM."""
    return [c for c in campaigns.on_server(context.db, context.server_id) if is_gm_of(context, c)]


def who_is_a_gm(context: Context) -> str:
    """In words, since a mention inside an embed may show as a bare number."""
    rights = "Manage Server"
    if role_id := context.settings.gm_role_id:
        role = context.interaction.guild and context.interaction.guild.get_role(role_id)
        rights = f"the {role.name if role else 'GM'} role or {rights}"
    named = campaigns.named_gms(context.db, context.scope).values()
    return listed([*named, f"someone with {rights}"], "or", most=limits.NAMED_GMS + 1)


def require_gm(context: Context) -> None:
    if not is_gm(context):
        whose = f" of {context.campaign.name}" if context.has_campaigns else ""
        raise Refusal(f"Only a GM{whose} can do that: {who_is_a_gm(context)}.")


def require_not_archived(context: Context) -> None:
    if context.scope.campaign != FIRST and context.campaign.archived:
        raise Refusal(
            f"{context.campaign.name} is archived, so nothing in it changes. Its GMs can reopen it "
            "in /gm setup."
        )


def other_keeper(context: Context, game_id: str) -> Campaign | None:
    """The campaign that keeps an uploaded game, unless this member is one of its GMs."""
    scope = game_versions.keeper(context.db, context.server_id, game_id)
    keeper = campaigns.get(context.db, scope) if scope else None
    return None if keeper is None or is_gm_of(context, keeper) else keeper


def require_keeper(context: Context, game_id: str) -> None:
    """An uploaded game is for every campaign to offer, and for one to replace or remove."""
    require_gm(context)
    if keeper := other_keeper(context, game_id):
        raise Refusal(
            f"The game “{game_id}” belongs to {keeper.name}, and only its GMs can replace or "
            "remove it. To change it for your table, upload it with another id and title."
        )


def require_owner(context: Context, record: Record, *, or_gm: bool = False) -> None:
    require_visible(context, record)
    if record.owner_id != context.user_id and not (or_gm and is_gm(context)):
        allowed = "they or a GM" if or_gm else "they"
        raise Refusal(
            f"That is {record.owner_name}’s character, and only {allowed} can do this. "
            "Make your own with /newchar."
        )


# NPCs


def is_secret(character: Record | Listing) -> bool:
    """An NPC is for GMs alone, so no message about one is public."""
    return character.origin == "npc"


def sees_npcs(context: Context) -> bool:
    """Having kept an NPC gives no right to it: that lasts only while one is a GM."""
    return is_gm(context)


def may_see(context: Context, character: Record | Listing) -> bool:
    return not is_secret(character) or sees_npcs(context)


def require_visible(context: Context, record: Record) -> None:
    if not may_see(context, record):
        raise Refusal(f"Only a GM can see an NPC: {who_is_a_gm(context)}.")


def require_control(context: Context, record: Record) -> None:
    """To roll for or delete: the owner, or any GM for an NPC, whose keeper may have left."""
    require_owner(context, record, or_gm=is_secret(record))


def may_hand_over(context: Context, record: Record) -> bool:
    return record.origin == "npc" and is_gm(context)


def require_npc(context: Context, record: Record) -> None:
    """Any GM may keep or hand over an NPC, until it is a player's."""
    require_gm(context)
    if not may_hand_over(context, record):
        raise Refusal(f"{record.name} already belongs to {record.owner_name}.")


def may_join_crew(record: Record) -> bool:
    """A crew's panel is public."""
    return record.status == "ready" and not is_secret(record)


# Notes and history


def reads_as(context: Context, record: Record) -> Readers:
    """The narrowest readership of a character's text that this member is in."""
    if is_gm(context):
        # What a character did as an NPC is no business of the GMs that it has moved to.
        first = campaigns.get(context.db, Scope(record.server_id, record.first_campaign))
        return "gms" if first and is_gm_of(context, first) else "owner"
    return "owner" if record.owner_id == context.user_id and not is_secret(record) else "everyone"


def may_read_notes(context: Context, record: Record) -> bool:
    return reads_as(context, record) != "everyone"


def require_notes(context: Context, record: Record) -> None:
    require_visible(context, record)
    if not may_read_notes(context, record):
        raise Refusal(f"Only {record.owner_name} and the GMs can read these notes.")


def readable(context: Context, record: Record) -> Character:
    """The character as this member may have it, in a private message."""
    character = record.character()
    return character if may_read_notes(context, record) else character.without_notes()
