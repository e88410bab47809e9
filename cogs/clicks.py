"""The one listener: it passes on every button, menu and form, and notes the server as in use."""

import discord

from bot.app import Muster
from cogs.base import Cog, Interaction

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Clicks(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CLICKS:
            await self.dispatcher.click(interaction)
        if server_id := interaction.guild_id:
            bot = interaction.client
            await bot.presence.used(server_id, bot.get_guild(server_id))


async def setup(bot: Muster) -> None:
    bot.dispatcher.start(bot)
    await bot.add_cog(Clicks(bot))
