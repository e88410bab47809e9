"""`/roll`: any dice, with or without a character."""

from collections.abc import Mapping
from typing import NamedTuple

from bot import permissions
from bot.commands import lookup, playing
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Upload
from bot.interactions.routes import control, saves
from bot.store.characters import Record
from bot.ui.components import button
from bot.ui.rolls import roll_pages
from rules.dice.typed import TypedRoll, UnknownName, read_roll
from rules.play.names import numbers_of
from rules.refusal import Refusal


class _Reading(NamedTuple):
    typed: TypedRoll
    numbers: Mapping[str, int]
    # Whose sheet the numbers are from, if any are.
    record: Record | None


def _read(context: Context, text: str) -> _Reading:
    """The sheet is opened only for a roll that names something."""
    try:
        return _Reading(read_roll(text, ()), {}, None)
    except UnknownName as unknown:
        record = lookup.active(context, context.user_id) if context.interaction.guild_id else None
        if record is None:
            raise Refusal(
                f"{unknown} Names come from your active character, and you have none here. Put "
                "the dice first and a label after them, as in 1d20+6 dex save."
            ) from None
    numbers = numbers_of(record.character())
    return _Reading(read_roll(text, numbers), numbers, record)


def roll(context: Context, text: str, secret: bool) -> Reply:
    (formula, label, times), numbers, record = _read(context, text)
    workings = formula.worked(context.dice, numbers, times)
    embeds, overflow = roll_pages(workings, label, record.name if record else context.user_name)
    upload = Upload("dice.md", overflow.encode()) if overflow else None
    is_npc = record is not None and permissions.is_secret(record)
    # Nobody else is in a DM to hide it from.
    if not ((secret or is_npc) and context.interaction.guild_id):
        return [Send(Message(embeds, upload=upload))]
    offer = button("Reveal, with the NPC’s numbers" if is_npc else "Reveal", reveal.id())
    return [Send(Message(embeds, [[offer]], private=True, upload=upload))]


@control("roll.reveal")
@saves
def reveal(context: Context) -> Reply:
    assert context.interaction.message is not None
    embeds = [embed.copy() for embed in context.interaction.message.embeds]
    files = ", and the file stays with them" if context.interaction.message.attachments else ""
    embeds[-1].set_footer(text=f"Rolled in secret by {context.user_name}{files}")
    return playing.revealed(context, embeds)
