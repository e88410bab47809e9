"""Making a character, and a crew to put it in."""

from discord import app_commands

from bot.app import Muster
from bot.commands.crew import directory
from bot.commands.newchar import start
from cogs.base import Choices, Cog, Interaction, Text, offered_game, offered_method


class Creation(Cog):
    @app_commands.command(name="newchar")
    @app_commands.autocomplete(game=offered_game, method=offered_method)
    @app_commands.describe(
        game="Leave it out to choose from a list", method="How you get your numbers"
    )
    async def new_character(
        self, interaction: Interaction, game: Text | None = None, method: Text | None = None
    ) -> None:
        """Make a character, or carry on with one"""
        await self.dispatcher.command(interaction, start.start, game, method)

    @app_commands.command(name="crew")
    @app_commands.describe(name="A crew to look at; by default, yours")
    async def show_crew(self, interaction: Interaction, name: Text | None = None) -> None:
        """Form, join or look at a crew"""
        await self.dispatcher.command(interaction, directory.show, name)

    @show_crew.autocomplete("name")
    async def crew_names(self, interaction: Interaction, typed: str) -> Choices:
        return self.dispatcher.suggest(interaction, directory.suggestions, typed)


async def setup(bot: Muster) -> None:
    await bot.add_cog(Creation(bot))
