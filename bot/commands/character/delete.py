"""`/character delete`: removing a character for good, once its file is in hand."""

from dataclasses import replace

from bot import permissions
from bot.commands import approvals, confirm, game_names, lookup, playing, redraws, sheet
from bot.commands.character import switch
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control, fingerprint, saves
from bot.store import erasure, history, requests
from bot.store.characters import Record
from bot.ui.components import button
from bot.ui.embeds import RED, notice
from bot.ui.text import escape
from rules.characters.exports import exported
from rules.characters.sheets import game_and_summary


def ask_to_delete(context: Context, typed: str) -> Reply:
    record = lookup.find(context, typed)
    permissions.require_control(context, record)
    return [Send(_question(context, record))]


def _in_file(record: Record) -> str:
    return fingerprint((exported(record.character()), record.portrait))


def _on_import(context: Context, record: Record) -> str:
    if record.game_id not in context.games:
        return f"will refuse it here, as this server no longer has {escape(record.game.title)}"
    if record.game_id not in game_names.titles_on_offer(context):
        return f"will refuse it here while {escape(record.game.title)} is switched off"
    if record.is_left_behind:
        return "may refuse it, as the character does not fit the game’s current version"
    if permissions.is_secret(record):
        return "reads it, but as a character of your own, which everyone can see"
    return "reads it"


def _question(context: Context, record: Record) -> Message:
    """The file and the button share a message, so a failed upload leaves nothing to press."""
    character = record.character()
    warning = (
        f"{escape(game_and_summary(character))}\n\n"
        f"**Save this file first.** /character import {_on_import(context, record)}. "
        "The history goes for good."
    )
    if record.portrait:
        warning += " The portrait is a file of its own: save that too."
    buttons = [
        button("Delete", delete.id(record.id, _in_file(record)), "refuse"),
        button("Cancel", confirm.cancel.id()),
    ]
    return replace(
        sheet.file(context, record, "json"),
        embeds=[notice(f"Delete {record.name}?", warning, RED)],
        rows=[buttons],
    )


@control("delete!")
@saves
def delete(context: Context, character_id: int, in_file: str) -> Reply:
    record = lookup.visible(context, character_id)
    permissions.require_control(context, record)
    character = record.character()
    if _in_file(record) != in_file:
        outdated = notice("Nothing was deleted", "The character has changed. A newer file follows.")
        return [Update(Message([outdated])), Send(_question(context, record))]
    withdrawn = approvals.withdraw(requests.for_character(context.db, record))
    if record.origin == "made" and character.alive:
        # Otherwise finishing and deleting would be a way to reroll unseen.
        earlier = character.earlier_attempts
        history.count_attempt(
            context.db, record, died=earlier.died, discarded=earlier.discarded + 1
        )
    was_active = lookup.active(context, context.user_id)
    context.may_change_archived = True
    redrawn = redraws.take_out(context, record)
    erasure.erase_character(context.db, record)
    context.database.finish_erasing()
    about = f"Keep the file. {escape(playing.new_active(context, context.user_id, was_active))}"
    rows = [switch.menu_of_own(context)] if was_active and was_active.id == record.id else []
    deleted = Message([notice(f"{record.name} is deleted", about.strip())], rows)
    return [Update(deleted), *withdrawn, *redrawn]
