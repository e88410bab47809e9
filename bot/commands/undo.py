"""The Undo button under a change to one character, or to several."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot import permissions
from bot.commands import lookup, playing, redraws
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store import characters, group_changes
from bot.store.characters import Record
from bot.ui.components import Component, button
from bot.ui.embeds import summary_pages
from bot.ui.sheets import tracker_text
from bot.ui.text import escape
from rules.characters.character import Character
from rules.history.events import Detail, Event
from rules.history.wording import report
from rules.parsing.text import counted
from rules.play import trackers
from rules.refusal import Refusal

_TOO_LATE = (
    "That was already undone, or the character has changed since. Set the number you want with "
    "/track, as in =10."
)


class Changed(NamedTuple):
    record: Record
    character: Character
    event: Event


def undoable(
    context: Context,
    record: Record,
    character: Character,
    event: Event,
    *,
    as_gm: bool = False,
    byline: str = "",
) -> Message:
    """Save a change, and report it with an Undo button."""
    characters.save(context.db, record, character, undoable=True)
    buttons = [button("Undo", undo.id(record.id, record.revision))]
    status = f"{byline}\n{_status(character)}" if byline else _status(character)
    return playing.report(context, record, event, buttons, status, as_gm=as_gm)


def announced(context: Context, record: Record, character: Character, event: Event) -> Reply:
    """The whole answer to a command that changes one character."""
    return [Send(undoable(context, record, character, event)), *redraws.showing(context, record)]


def announced_together(
    context: Context,
    changes: Sequence[Changed],
    note: str,
    undo_id: Callable[[int, int], str] | None = None,
) -> Reply:
    """`undo_id` is for an Undo that has more to do than `undo_all`. Boards are left undrawn."""
    for record, character, _ in changes:
        characters.save(context.db, record, character, undoable=True)
    group_id = group_changes.add(context.db, [change.record for change in changes])
    buttons = [button("Undo", (undo_id or undo_all.id)(group_id, len(changes)))]
    return [Send(message) for message in _reported_together(context, changes, note, buttons)]


def _reported_together(
    context: Context, changes: Sequence[Changed], note: str, buttons: Sequence[Component]
) -> list[Message]:
    """One message for the table and one for what only a GM may see, with buttons on the first."""
    messages: list[Message] = []
    for is_secret in (False, True):
        reports = []
        for record, _, event in changes:
            if permissions.is_secret(record) == is_secret:
                context.log(record, [event])
                reports.append((record.name, report(event, record.game)))
        if reports:
            rows = [] if messages else [buttons]
            messages.append(Message(summary_pages(reports, note), rows, private=is_secret))
    return messages


def _status(character: Character) -> str:
    return "\n" + "\n".join(map(tracker_text, trackers.shown(character)))


def can_restore(record: Record, revision: int) -> bool:
    return record.revision == revision and bool(record.undo)


def restore(context: Context, record: Record) -> Changed:
    """Save the character as it was before its last change."""
    current, character = record.character(), Character.load(record.game, record.undo)
    # Going back to an earlier check would bring its reroll buttons back to life.
    character.last_check = current.last_check
    now = {tracker.name: tracker.value for tracker in trackers.shown(current)}
    then = {tracker.name: tracker.value for tracker in trackers.shown(character)}
    details = [
        Detail("changed", name, now.get(name, 0), then.get(name, 0))
        for name in now | then
        if now.get(name) != then.get(name)
    ]
    if character.fate != record.status:
        details.append(Detail("fate", before=record.status, after=character.fate))
    characters.save(context.db, record, character)
    return Changed(record, character, Event("undo", details=details))


@control("undo")
@saves
def undo(context: Context, character_id: int, revision: int) -> Reply:
    record = lookup.editable(context, character_id)
    if not can_restore(record, revision):
        raise Refusal(_TOO_LATE)
    was_active = lookup.active(context, record.owner_id)
    _, character, event = restore(context, record)
    switched = escape(playing.new_active(context, record.owner_id, was_active))
    status = f"{_status(character)}\n\n{switched}"
    undone = playing.report(context, record, event, [], status)
    return [Update(undone), *redraws.showing(context, record)]


@control("undo.all")
@saves
def undo_all(context: Context, group_id: int, count: int) -> Reply:
    told, records = restored_together(context, group_id, count)
    return [*told, *redraws.showing(context, *records)]


def restored_together(context: Context, group_id: int, count: int) -> tuple[Reply, list[Record]]:
    changes = []
    for character_id, revision in group_changes.revisions(context.db, group_id).items():
        record = playing.still_here(context, character_id)
        if record and can_restore(record, revision):
            permissions.require_owner(context, record, or_gm=True)
            changes.append(restore(context, record))
    if not changes:
        raise Refusal(_TOO_LATE)
    note = ""
    if missed := count - len(changes):
        note = f"Not undone for {counted(missed, 'character')} changed or deleted since."
    first, *rest = _reported_together(context, changes, note, [])
    if first.private and context.panel_id:
        first, rest = Message(content=f"Undone. {note}"), [first]
    return [Update(first), *map(Send, rest)], [change.record for change in changes]
