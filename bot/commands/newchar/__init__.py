"""`/newchar`, and the wizard that it opens."""

# Its controls are named only by their routes, which importing it registers.
from bot.commands.newchar import discard

__all__ = ["discard"]
