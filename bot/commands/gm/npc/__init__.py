"""`/gm npc`: complete characters in bulk, for the campaign to keep or to hand to a player."""

from bot.commands.gm.npc.batch import hand_over_menu

__all__ = ["hand_over_menu"]
