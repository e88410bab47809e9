"""What the cogs share."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import Muster
from bot.commands import check, game_names, lookup
from bot.commands.fight import roster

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


async def character_or_foe(interaction: Interaction, typed: str) -> Choices:
    return interaction.client.dispatcher.suggest(interaction, roster.suggestions, typed)


async def held_condition(interaction: Interaction, typed: str) -> Choices:
    dispatcher, character = interaction.client.dispatcher, interaction.namespace.character
    return dispatcher.suggest(interaction, check.condition_suggestions, typed, character)
