"""Looking at and managing finished characters."""

from functools import partial

import discord
from discord import app_commands

from bot.app import Muster
from bot.cards import exports
from bot.commands import sheet
from bot.commands.character import delete, edit, export, history, import_, retire, switch
from bot.commands.character import list as character_list
from cogs.base import ACTIVE, Cog, Interaction, Text, any_character, id_of, own_character

_WHOSE = "Whose; by default, yours"


class Characters(Cog):
    group = app_commands.Group(name="character", description="Manage your characters")

    @app_commands.command(name="sheet")
    @app_commands.describe(character=ACTIVE, member=_WHOSE)
    @app_commands.autocomplete(character=any_character)
    async def show_sheet(
        self,
        interaction: Interaction,
        character: Text | None = None,
        member: discord.User | None = None,
    ) -> None:
        """Show a character sheet"""
        await self.dispatcher.command(interaction, sheet.show, character, id_of(member))

    @group.command(name="list")
    @app_commands.describe(member=_WHOSE)
    async def show_list(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """List characters, the dead and the retired included"""
        await self.dispatcher.command(interaction, character_list.show, id_of(member))

    @group.command()
    @app_commands.describe(character="The one to play now")
    @app_commands.autocomplete(character=own_character)
    async def switch(self, interaction: Interaction, character: Text) -> None:
        """Choose your active character"""
        await self.dispatcher.command(interaction, switch.switch, character)

    @group.command()
    @app_commands.describe(character=ACTIVE)
    @app_commands.autocomplete(character=own_character)
    async def edit(self, interaction: Interaction, character: Text | None = None) -> None:
        """Edit details, gear and notes, or ask a GM for a new skill or score"""
        await self.dispatcher.command(interaction, edit.show, character)

    @group.command()
    @app_commands.describe(character=ACTIVE)
    @app_commands.autocomplete(character=own_character)
    async def retire(self, interaction: Interaction, character: Text | None = None) -> None:
        """Take a character out of play, after a confirmation, keeping the sheet"""
        await self.dispatcher.command(interaction, retire.ask_to_retire, character)

    @group.command()
    @app_commands.describe(character="The one to delete")
    @app_commands.autocomplete(character=own_character)
    async def delete(self, interaction: Interaction, character: Text) -> None:
        """Get a character's file, and delete it after a confirmation"""
        await self.dispatcher.command(interaction, delete.ask_to_delete, character)

    @group.command()
    @app_commands.describe(character=ACTIVE, member=_WHOSE)
    @app_commands.autocomplete(character=any_character)
    async def history(
        self,
        interaction: Interaction,
        character: Text | None = None,
        member: discord.User | None = None,
    ) -> None:
        """See every die, choice and approval behind a character"""
        await self.dispatcher.command(interaction, history.show, character, id_of(member))

    @group.command()
    @app_commands.rename(file_format="format")
    @app_commands.describe(character=ACTIVE, file_format="By default JSON, which can be imported")
    @app_commands.autocomplete(character=any_character)
    async def export(
        self,
        interaction: Interaction,
        character: Text | None = None,
        file_format: exports.Format = "json",
    ) -> None:
        """Get a character as JSON, Markdown, a picture or a PDF to print"""
        await self.dispatcher.command(interaction, export.export, character, file_format)

    @group.command(name="import")
    @app_commands.describe(file="The JSON file from /character export, or a download from /mydata")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Bring in a character from a file, for a GM to approve"""
        await self.dispatcher.command_after(
            interaction,
            partial(import_.read, self.dispatcher.reader(interaction), file),
            import_.receive,
        )


async def setup(bot: Muster) -> None:
    await bot.add_cog(Characters(bot))
