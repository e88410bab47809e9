"""The GM's commands. Everyone sees them, as Discord's own permissions can't see our GM role."""

from functools import partial

from discord import app_commands

from bot.app import Muster
from bot.commands.gm import library, npc, queue
from bot.commands.gm import setup as server_setup
from cogs.base import Cog, Interaction, game_choices, method_choices


class GameMaster(Cog):
    group = app_commands.Group(name="gm", description="Tools for the GM")

    @group.command(name="setup")
    async def show_setup(self, interaction: Interaction) -> None:
        """Choose the GM role, games, house rules and channels"""
        await self.dispatcher.command(interaction, server_setup.show)

    @group.command(name="queue")
    async def show_queue(self, interaction: Interaction) -> None:
        """See who is waiting for a GM, and who is making a character"""
        await self.dispatcher.command(interaction, queue.show)

    @group.command(name="library")
    async def show_library(self, interaction: Interaction) -> None:
        """Add, rename or hide this server's skills, techniques and skill groups"""
        await self.dispatcher.command(interaction, library.show)

    @group.command()
    @app_commands.choices(game=game_choices(), method=method_choices())
    @app_commands.describe(
        game="Which game",
        count="How many; by default, one",
        method="By default, rolled",
        terms="Career terms, in a game that has them; by default, 1d6",
        public="Show them to the whole channel",
    )
    async def npc(
        self,
        interaction: Interaction,
        game: str,
        count: app_commands.Range[int, 1, 10] = 1,
        method: str | None = None,
        terms: app_commands.Range[int, 0, 10] | None = None,
        public: bool = False,
    ) -> None:
        """Make complete characters, to keep or to hand to a player"""
        read = self.dispatcher.reader(interaction)
        roll_up = partial(npc.roll_up, read, game, count, method, terms)
        await self.dispatcher.command_after(interaction, roll_up, npc.show_batch(public=public))


async def setup(bot: Muster) -> None:
    await bot.add_cog(GameMaster(bot))
