"""The GM's commands. Everyone sees them, as Discord's own permissions can't see our GM role."""

from functools import partial

import discord
from discord import app_commands

from bot.app import Muster
from bot.commands.gm import queue
from bot.commands.gm.games import listing, upload
from bot.commands.gm.library import adding, entries, panel  # noqa: F401
from bot.commands.gm.npc import batch, rolling
from bot.commands.gm.setup import overview
from cogs.base import Cog, Interaction, Text, offered_game, offered_method
from rules import limits


class GameMaster(Cog):
    group = app_commands.Group(name="gm", description="Tools for the GM")

    @group.command(name="setup")
    async def show_setup(self, interaction: Interaction) -> None:
        """Set the GM role, games and rules"""
        await self.dispatcher.command(interaction, overview.show)

    @group.command(name="queue")
    async def show_queue(self, interaction: Interaction) -> None:
        """See who is waiting for a GM, and who is making a character"""
        await self.dispatcher.command(interaction, queue.show)

    @group.command(name="library")
    async def show_library(self, interaction: Interaction) -> None:
        """Add, rename or remove this server's skills, techniques and skill groups"""
        await self.dispatcher.command(interaction, panel.show)

    @group.command(name="games")
    @app_commands.describe(file="A game file to check, and then to offer if you like it")
    async def show_games(
        self, interaction: Interaction, file: discord.Attachment | None = None
    ) -> None:
        """Upload, download or remove a game"""
        if file is None:
            await self.dispatcher.command(interaction, listing.show)
        else:
            check = partial(upload.check, self.dispatcher.reader(interaction), file)
            await self.dispatcher.command_after(interaction, check, upload.show_result)

    @group.command()
    @app_commands.autocomplete(game=offered_game, method=offered_method)
    @app_commands.describe(
        game="Which game",
        count="How many; by default, one",
        name="By default, a random one. Several are numbered",
        concept="Who they are, in a line. It steers skills and gear in a game that uses one",
        method="By default, the first on offer",
        terms="Career terms, in a game that has them; by default, 1d6",
        public="Show them to the whole channel",
    )
    async def npc(
        self,
        interaction: Interaction,
        game: Text,
        count: app_commands.Range[int, 1, 10] = 1,
        name: app_commands.Range[str, 1, limits.NAME] | None = None,
        concept: app_commands.Range[str, 1, limits.SENTENCE] | None = None,
        method: Text | None = None,
        terms: app_commands.Range[int, 0, 10] | None = None,
        public: bool = False,
    ) -> None:
        """Make complete characters, to keep or to hand to a player"""
        read = self.dispatcher.reader(interaction)
        roll_up = partial(
            rolling.roll_up, read, rolling.Order(game, count, method, terms, name, concept)
        )
        await self.dispatcher.command_after(interaction, roll_up, batch.show(public=public))


async def setup(bot: Muster) -> None:
    await bot.add_cog(GameMaster(bot))
