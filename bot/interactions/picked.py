"""What was picked from a menu of members or channels. Discord sends it, so no cache is read."""

from typing import NamedTuple

import discord

from bot.interactions.custom_ids import payload
from rules.parsing.text import tidy
from rules.refusal import Refusal


class Channel(NamedTuple):
    id: int
    name: str
    is_category: bool
    category_id: int | None


def members(interaction: discord.Interaction) -> dict[int, str]:
    """Each one's name on this server, by id."""
    data, names = payload(interaction), {}
    for chosen in data.get("values", ()):
        account = data["resolved"]["users"][chosen]
        member = data["resolved"].get("members", {}).get(chosen)
        if member is None or account.get("bot"):
            cause = "is a bot" if account.get("bot") else "has left"
            raise Refusal(f"Choose a person who is on this server: {account['username']} {cause}.")
        shown = tidy(member.get("nick") or account.get("global_name") or "")
        names[int(chosen)] = shown or account["username"]
    return names


def channels(interaction: discord.Interaction) -> list[Channel]:
    data = payload(interaction)
    return [
        Channel(
            int(found["id"]),
            found["name"],
            found["type"] == discord.ChannelType.category.value,
            int(found.get("parent_id") or 0) or None,
        )
        for found in (data["resolved"]["channels"][chosen] for chosen in data["values"])
    ]
