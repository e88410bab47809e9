"""Several tables on one server."""

from discord import app_commands

from bot.app import Muster
from bot.commands.campaign import create, move, show
from cogs.base import Choices, Cog, Interaction, Text


class Campaigns(Cog):
    group = app_commands.Group(name="campaign", description="The party, and other tables here")

    @group.command(name="show")
    async def show_party(self, interaction: Interaction) -> None:
        """See the whole party at a glance"""
        await self.dispatcher.command(interaction, show.show)

    @group.command(name="create")
    @app_commands.describe(
        name="What it is called", copy="One whose settings and library to start from"
    )
    async def create_campaign(
        self, interaction: Interaction, name: Text, copy: Text | None = None
    ) -> None:
        """For a GM: give this channel its own GMs, rules and characters"""
        await self.dispatcher.command(interaction, create.create, name, copy)

    @create_campaign.autocomplete("copy")
    async def own_campaigns(self, interaction: Interaction, typed: str) -> Choices:
        return self.dispatcher.suggest(interaction, create.suggestions, typed)

    @group.command(name="move")
    @app_commands.describe(character="One of yours in another campaign")
    async def move_character(self, interaction: Interaction, character: Text) -> None:
        """Ask to bring a character of yours into this channel's campaign"""
        await self.dispatcher.command(interaction, move.ask, character)

    @move_character.autocomplete("character")
    async def characters_elsewhere(self, interaction: Interaction, typed: str) -> Choices:
        return self.dispatcher.suggest(interaction, move.suggestions, typed)


async def setup(bot: Muster) -> None:
    await bot.add_cog(Campaigns(bot))
