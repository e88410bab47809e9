"""`/character retire`: taking a character out of play, and a GM's way to bring one back."""

from dataclasses import replace

from bot import permissions
from bot.commands import approvals, confirm, lookup, playing, redraws, undo
from bot.commands.character import switch
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store.characters import Record
from bot.ui.embeds import notice
from rules.characters.revival import brought_back
from rules.history.events import Event
from rules.refusal import Refusal


def _require_in_play(context: Context, record: Record) -> None:
    permissions.require_owner(context, record, or_gm=True)
    if record.status != "ready":
        raise Refusal(f"{record.name} is already {record.status}. {playing.WAY_BACK}")


def ask_to_retire(context: Context, typed: str | None) -> Reply:
    record = lookup.find(context, typed)
    _require_in_play(context, record)
    warning = f"They keep their sheet and history, but can’t be played. {playing.WAY_BACK}"
    return confirm.ask(f"Retire {record.name}?", warning, "Retire", retire.id(record.id))


@control("retire!")
@saves
def retire(context: Context, character_id: int) -> Reply:
    record = lookup.visible(context, character_id)
    _require_in_play(context, record)
    character = record.character()
    character.retired = True
    report = undo.undoable(context, record, character, Event("retire"))
    return [Update(_retired(context, record)), Send(report), *redraws.showing(context, record)]


def _retired(context: Context, record: Record) -> Message:
    """Retiring never chooses the next character: its player does."""
    title, active = f"{record.name} has retired", lookup.active(context, context.user_id)
    if active is None or active.id != record.id:
        return Message([notice(title)])
    others = switch.menu_of_own(context)
    then = "Choose who to play next." if others else "/newchar makes another."
    return Message([notice(title, f"You have not been switched to anyone else. {then}")], [others])


@control("bring-back")
@saves
def bring_back(context: Context, character_id: int) -> Reply:
    record = lookup.visible(context, character_id)
    permissions.require_gm(context)
    if record.status == "ready":
        raise Refusal(f"{record.name} is already in play.")
    was_active = lookup.active(context, record.owner_id)
    character, event = brought_back(record.character(), context.dice)
    report = undo.undoable(context, record, character, event, as_gm=True)
    switched = playing.new_active(context, record.owner_id, was_active)
    embeds = approvals.decision(context, record, [event])
    embeds += [notice(switched)] if switched else []
    return [Send(replace(report, embeds=embeds)), *redraws.showing(context, record)]
