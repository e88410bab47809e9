"""Attacks, and the board that keeps a fight's order."""

from discord import app_commands

from bot.app import Muster
from bot.commands.attack import declare
from bot.commands.fight import start
from cogs.base import Choices, Cog, Interaction, Text, character_or_foe


class Fights(Cog):
    @app_commands.command()
    @app_commands.describe(
        target="Someone on the board, or a character",
        skill="The weapon or skill. By default, your best weapon",
        reach="How far away the target is, or who has the upper hand",
        damage="Dice such as 1d8+2, in a game that leaves damage to the table",
        modifier="Plus makes it easier, and minus harder",
        condition="Conditions of yours that apply; only the worst counts",
        piercing="Armour does not stop it, as with a laser",
        character="By default, your active character, or for a GM the foe whose turn it is",
        needs="The number to reach, in a game where the GM sets it",
    )
    @app_commands.rename(reach="range")
    @app_commands.autocomplete(character=character_or_foe)
    async def attack(
        self,
        interaction: Interaction,
        target: Text = "",
        skill: Text = "",
        reach: Text = "",
        damage: Text = "",
        modifier: app_commands.Range[int, -100, 100] = 0,
        condition: Text = "",
        piercing: bool = False,
        character: Text | None = None,
        needs: app_commands.Range[int, -1000, 1000] | None = None,
    ) -> None:
        """Roll to hit, and let the target answer"""
        declared = declare.Declared(
            target, skill, reach, damage, modifier, condition, piercing, character, needs
        )
        await self.dispatcher.command(interaction, declare.attack, declared)

    @attack.autocomplete("target")
    async def targets(self, interaction: Interaction, typed: str) -> Choices:
        return self.dispatcher.suggest(interaction, declare.target_suggestions, typed)

    @attack.autocomplete("skill")
    async def skills(self, interaction: Interaction, typed: str) -> Choices:
        character = interaction.namespace.character
        return self.dispatcher.suggest(interaction, declare.skill_suggestions, typed, character)

    @attack.autocomplete("condition")
    async def conditions(self, interaction: Interaction, typed: str) -> Choices:
        character = interaction.namespace.character
        return self.dispatcher.suggest(interaction, declare.condition_suggestions, typed, character)

    @attack.autocomplete("reach")
    async def ranges(self, interaction: Interaction, typed: str) -> Choices:
        filled = interaction.namespace
        return self.dispatcher.suggest(
            interaction, declare.range_suggestions, typed, filled.skill, filled.character
        )

    @app_commands.command()
    @app_commands.describe(
        game="By default, the one that most players here play",
        initiative="For a GM: your table’s own dice for it, such as 1d20 + DEX/10, or “default”",
    )
    async def fight(
        self, interaction: Interaction, game: Text | None = None, initiative: Text | None = None
    ) -> None:
        """Start a fight in this channel, or bring its board back down"""
        await self.dispatcher.command(interaction, start.show, game, initiative)

    @fight.autocomplete("game")
    async def games(self, interaction: Interaction, typed: str) -> Choices:
        return self.dispatcher.suggest(interaction, start.game_suggestions, typed)


async def setup(bot: Muster) -> None:
    await bot.add_cog(Fights(bot))
