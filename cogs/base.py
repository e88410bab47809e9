"""What the cogs share."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import Muster
from bot.commands import game_names, lookup

Interaction = discord.Interaction[Muster]
Choices = list[app_commands.Choice[str]]
Text = app_commands.Range[str, 1, 200]

ACTIVE = "By default, your active character"


class Cog(commands.Cog):
    def __init__(self, bot: Muster) -> None:
        self.dispatcher = bot.dispatcher


def id_of(member: discord.User | None) -> int | None:
    return member.id if member else None


async def any_character(interaction: Interaction, typed: str) -> Choices:
    owner_id = id_of(interaction.namespace.member)
    return interaction.client.dispatcher.suggest(interaction, lookup.suggestions, typed, owner_id)


async def own_character(interaction: Interaction, typed: str) -> Choices:
    return interaction.client.dispatcher.suggest(interaction, lookup.own_suggestions, typed)


async def offered_game(interaction: Interaction, typed: str) -> Choices:
    return interaction.client.dispatcher.suggest(interaction, game_names.game_suggestions, typed)


async def offered_method(interaction: Interaction, typed: str) -> Choices:
    return interaction.client.dispatcher.suggest(
        interaction, game_names.method_suggestions, typed, interaction.namespace.game
    )
