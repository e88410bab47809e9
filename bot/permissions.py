"""Who may see and do what."""

import discord

from bot.interactions.context import Context
from bot.store.characters import Listing, Record
from bot.store.history import Readers
from rules.characters.character import Character
from rules.refusal import Refusal


def _has_role(member: discord.User | discord.Member, role_id: int | None) -> bool:
    # `roles` and `get_role` read the guild cache, which is empty just after a restart.
    return isinstance(member, discord.Member) and role_id in member._roles


def is_gm(context: Context) -> bool:
    role_id, granted = context.settings.gm_role_id, context.interaction.permissions
    return (
        granted.manage_guild
        or granted.administrator
        or _has_role(context.interaction.user, role_id)
    )


def who_is_a_gm(context: Context) -> str:
    """In words, since a mention inside an embed may show as a bare number."""
    if not (role_id := context.settings.gm_role_id):
        return "someone with Manage Server"
    role = context.interaction.guild and context.interaction.guild.get_role(role_id)
    return f"someone with the {role.name if role else 'GM'} role or Manage Server"


def require_gm(context: Context) -> None:
    if not is_gm(context):
        raise Refusal(f"Only a GM can do that: {who_is_a_gm(context)}.")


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
        return "gms"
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
