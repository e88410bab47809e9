"""`/character export`: a character as a file."""

from bot.cards import exports
from bot.commands import lookup, sheet
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Send


def export(context: Context, typed: str | None, file_format: exports.Format) -> Reply:
    return [Send(sheet.file(context, lookup.find(context, typed), file_format))]
