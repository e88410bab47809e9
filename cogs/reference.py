"""Commands that explain, and that also work in a DM."""

from discord import app_commands

from bot.app import Muster
from bot.commands import help as help_command
from bot.commands import mydata, rules
from cogs.base import Choices, Cog, Interaction, Text


class Reference(Cog):
    @app_commands.command(name="help")
    async def show_help(self, interaction: Interaction) -> None:
        """How to start"""
        await self.dispatcher.command(interaction, help_command.show)

    @app_commands.command(name="rules")
    @app_commands.describe(topic="A table, ruling or skill; leave it out to browse")
    async def show_rules(self, interaction: Interaction, topic: Text | None = None) -> None:
        """Look up a table, ruling or skill, as it is played here"""
        await self.dispatcher.command(interaction, rules.show, topic)

    @show_rules.autocomplete("topic")
    async def topics(self, interaction: Interaction, typed: str) -> Choices:
        return self.dispatcher.suggest(interaction, rules.suggestions, typed)

    @app_commands.command(name="mydata")
    async def my_data(self, interaction: Interaction) -> None:
        """Download or delete everything that Muster stores about you"""
        await self.dispatcher.command(interaction, mydata.show)


async def setup(bot: Muster) -> None:
    await bot.add_cog(Reference(bot))
