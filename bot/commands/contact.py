"""Who hosts this copy of Muster, for `/help` and `/mydata`."""

from typing import TYPE_CHECKING, cast

from bot.interactions.context import Context
from bot.ui.embeds import Block
from bot.ui.text import escape

if TYPE_CHECKING:
    from bot.app import Muster


def blocks(context: Context) -> list[Block]:
    """Empty unless the host has given a contact or a privacy policy."""
    host = cast("Muster", context.interaction.client).host
    lines = []
    if host.contact:
        # A web address stays a link. Anything else is text, such as a user name with underscores.
        words = (f"<{w}>" if w.startswith("https://") else escape(w) for w in host.contact.split())
        lines.append(f"Contact: {' '.join(words)}")
    if host.privacy_url:
        lines.append(f"Privacy policy: <{host.privacy_url}>")
    return [("Who runs this bot", "\n".join(lines))] if lines else []
