"""What the cogs share."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import Muster
from bot.commands import lookup
from rules.games.built_in import BUILT_IN_GAMES

Interaction = discord.Interaction[Muster]
Choices = list[app_commands.Choice[str]]
Text = app_commands.Range[str, 1, 200]

ACTIVE = "By default, your active character"


class Cog(commands.Cog):
    def __init__(self, bot: Muster) -> None:
        self.dispatcher = bot.dispatcher


def game_choices() -> Choices:
    return [app_commands.Choice(name=game_id, value=game_id) for game_id in BUILT_IN_GAMES]


def method_choices() -> Choices:
    methods = dict.fromkeys(m.id for game in BUILT_IN_GAMES.values() for m in game.methods)
    return [app_commands.Choice(name=method, value=method) for method in methods]


def id_of(member: discord.User | None) -> int | None:
    return member.id if member else None


async def any_character(interaction: Interaction, typed: str) -> Choices:
    owner_id = id_of(interaction.namespace.member)
    return interaction.client.dispatcher.suggest(interaction, lookup.suggestions, typed, owner_id)


async def own_character(interaction: Interaction, typed: str) -> Choices:
    return interaction.client.dispatcher.suggest(interaction, lookup.own_suggestions, typed)
