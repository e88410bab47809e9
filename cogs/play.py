"""Playing from the sheet."""

from discord import app_commands

from bot.app import Muster
from bot.commands import check, party, rest, roll, track
from cogs.base import (
    ACTIVE,
    Choices,
    Cog,
    Interaction,
    Text,
    character_or_foe,
    held_condition,
    own_character,
)


class Play(Cog):
    @app_commands.command()
    @app_commands.describe(
        dice="2d6+Agility, 6x 4d6kh3, or with a label: 1d20+6 dex save",
        secret="Only you see it, until you reveal it",
    )
    async def roll(
        self, interaction: Interaction, dice: app_commands.Range[str, 1, 400], secret: bool = False
    ) -> None:
        """Roll any dice"""
        await self.dispatcher.command(interaction, roll.roll, dice, secret)

    @app_commands.command()
    @app_commands.describe(
        skill="A skill or stat",
        modifier="Plus makes it easier, and minus harder",
        condition="Conditions of yours that apply; only the worst counts",
        character=ACTIVE,
        target="The number to reach, in a game where the GM sets it",
        label="What it is for",
        show="For a GM: let the table see how an NPC’s roll went",
    )
    @app_commands.autocomplete(character=character_or_foe, condition=held_condition)
    async def check(
        self,
        interaction: Interaction,
        skill: Text,
        modifier: app_commands.Range[int, -100, 100] = 0,
        condition: Text | None = None,
        character: Text | None = None,
        target: app_commands.Range[int, -1000, 1000] | None = None,
        label: app_commands.Range[str, 1, 100] = "",
        show: bool = False,
    ) -> None:
        """Roll against a skill or stat"""
        asked = check.Asked(skill, modifier, condition or "", target, label)
        await self.dispatcher.command(interaction, check.check, asked, character, show)

    @check.autocomplete("skill")
    async def skills(self, interaction: Interaction, typed: str) -> Choices:
        character = interaction.namespace.character
        return self.dispatcher.suggest(interaction, check.check_suggestions, typed, character)

    @app_commands.command()
    @app_commands.describe(
        what="What goes up or down. A new name, such as Gold, starts a counter",
        change="+2, =10 or -2d10 ogre’s club. For a new condition, its name and severity: Tired 2",
        character="By default, your active character. A GM can name several, a crew or the party",
    )
    async def track(
        self, interaction: Interaction, what: Text, change: Text, character: Text | None = None
    ) -> None:
        """Take damage, spend points or credits, or note a condition"""
        await self.dispatcher.command(interaction, track.track, what, change, character)

    @track.autocomplete("what")
    async def trackers(self, interaction: Interaction, typed: str) -> Choices:
        character = interaction.namespace.character
        return self.dispatcher.suggest(interaction, track.tracker_suggestions, typed, character)

    @track.autocomplete("character")
    async def tracked(self, interaction: Interaction, typed: str) -> Choices:
        return self.dispatcher.suggest(interaction, party.suggestions, typed)

    @app_commands.command()
    @app_commands.describe(
        level="How good the care is, such as the world’s Tech",
        free="Nobody charges for it, or someone else pays",
        character=ACTIVE,
    )
    @app_commands.autocomplete(character=own_character)
    async def care(
        self,
        interaction: Interaction,
        level: app_commands.Range[int, 0, 100] = 0,
        free: bool = False,
        character: Text | None = None,
    ) -> None:
        """Get medical care, which clears wounds"""
        await self.dispatcher.command(interaction, rest.care, level, free, character)

    @app_commands.command()
    @app_commands.describe(character=ACTIVE)
    @app_commands.autocomplete(character=own_character)
    async def rest(self, interaction: Interaction, character: Text | None = None) -> None:
        """Rest, and regain what your game gives back"""
        await self.dispatcher.command(interaction, rest.rest, character)


async def setup(bot: Muster) -> None:
    await bot.add_cog(Play(bot))
