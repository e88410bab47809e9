"""`/character edit`: a player's own edits, requests for changes, and a GM's direct edits."""

import json
from collections.abc import Sequence

from bot import permissions
from bot.commands import approvals, lookup
from bot.commands.character import notes, portrait, retire
from bot.commands.fight import board
from bot.commands.gm import npc
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Reply, Send, packed
from bot.interactions.routes import control, fingerprint, saves
from bot.store import characters, requests
from bot.store.characters import Record
from bot.store.requests import Request
from bot.ui.components import button, in_rows
from bot.ui.embeds import AMBER, event_pages, lines_text, notice, pages
from bot.ui.text import escape
from rules.characters import edits
from rules.characters.character import Character
from rules.characters.sheets import sheet_of
from rules.history.events import Detail, Event
from rules.history.lines import lines_of
from rules.prompts import Action, Form
from rules.refusal import Refusal
from rules.sheet import differences


def show(context: Context, typed: str | None) -> Reply:
    record = lookup.find(context, typed)
    permissions.require_owner(context, record, or_gm=True)
    character = record.character()
    own = [
        button(f"{f.label}…", form.id(record.id, f.verb), "forward")
        for f in edits.own_forms(character)
    ]
    changes = [
        button(f"{f.label}…", form.id(record.id, f.verb)) for f in edits.change_forms(character)
    ]
    if permissions.is_gm(context):
        how = "As a GM, every edit of yours applies at once, and goes in the history."
    else:
        how = "Blue buttons apply at once. Grey ones ask a GM."
    rows = [*in_rows([*own, *portrait.buttons(record)]), *in_rows(changes)]
    if record.status != "ready" and permissions.is_gm(context):
        rows.append([button("Bring back into play", retire.bring_back.id(record.id), "approve")])
    if permissions.may_hand_over(context, record):
        rows.append(npc.hand_over_menu(record))
    return [
        Send(Message([notice(f"Edit {record.name}", how, record.game.colour)], rows, private=True))
    ]


def _editable(context: Context, character_id: int, verb: str) -> tuple[Record, Character, Form]:
    record = lookup.visible(context, character_id)
    permissions.require_owner(context, record, or_gm=True)
    character = record.character()
    for offered in (*edits.own_forms(character), *edits.change_forms(character)):
        if offered.verb == verb:
            return record, character, offered
    raise Refusal("That form is not on offer any more. Run /character edit again.")


@control("edit")
def form(context: Context, character_id: int, verb: str) -> Reply:
    return [Open(form.id(character_id, verb), _editable(context, character_id, verb)[2])]


@form.submit
def submit(context: Context, character_id: int, verb: str) -> Reply:
    record, character, offered = _editable(context, character_id, verb)
    action = Action(verb, fields=forms.read_unchanged(context, offered))
    edited, changes = _try(character, action)
    needs_gm = offered in edits.change_forms(character)
    if needs_gm and not permissions.is_gm(context):
        return _ask(context, record, offered, action)
    characters.save(context.db, record, edited)
    kind = "changed" if needs_gm else "edit"
    shared = [Event(kind, details=changes)] if changes else []
    private = notes.changed(character, edited)
    context.log(record, [*shared, *private], as_gm=needs_gm)
    if permissions.is_secret(record) or (record.owner_id == context.user_id and not needs_gm):
        return [*_tell_editor(record, [*shared, *private]), *board.showing(context, record)]
    # The table is told what a GM did, and of the notes only that they changed.
    posted = Event(kind, details=[*changes, *([Detail("notes_changed")] if private else [])])
    told = packed(approvals.decision(context, record, [posted]))
    aside = _tell_editor(record, private) if private else ()
    return [*map(Send, told), *aside, *board.showing(context, record)]


def _tell_editor(record: Record, events: Sequence[Event]) -> Reply:
    embeds = [page for e in events for page in event_pages(e, record.game, record.name)]
    return [Send(message) for message in packed(embeds, private=True)]


def _try(character: Character, action: Action) -> tuple[Character, list[Detail]]:
    """The edited character, and what anyone may know of the difference."""
    edited = edits.edited(character, action)
    if edited.stored() == character.stored():
        raise Refusal("That is what the sheet says already.")
    before, after = character.without_notes(), edited.without_notes()
    if before.stored() == after.stored():
        return edited, []
    return edited, differences(sheet_of(before), sheet_of(after)) or [Detail("reordered")]


def _ask(context: Context, record: Record, offered: Form, action: Action) -> Reply:
    # The form is kept, not its result, so that approving it can't undo what happened meanwhile.
    stored = json.dumps([action.verb, action.fields])
    if any(request.action == stored for request in requests.for_character(context.db, record)):
        raise Refusal("You have already asked for that, and it is waiting for a GM.")
    approvals.require_room(context)
    title = f"Change: {offered.label}"
    request = requests.add(
        context.db, record, "change", title, context.channel_id, context.now, stored
    )
    return [
        Send(Message([approvals.sent(context, "/character history")], private=True)),
        approvals.announce(context, request, card(context, request, record)),
    ]


def _requested(request: Request, record: Record) -> tuple[Character, list[Detail]]:
    verb, fields = json.loads(request.action)
    return _try(record.character(), Action(verb, fields=fields))


def card(context: Context, request: Request, record: Record) -> Message:
    buttons = [button("Send back…", approvals.send_back.id(request.id), "refuse")]
    try:
        _, changes = _requested(request, record)
    except Refusal as refusal:
        description = escape(f"This no longer fits the sheet. {refusal}")
    else:
        description = lines_text(lines_of(record.game, changes))
        buttons.insert(
            0, button("Approve", approve.id(request.id, fingerprint(changes)), "approve")
        )
    embeds = pages(
        request.title,
        description,
        [approvals.who_can_act(context)],
        colour=AMBER,
        author=f"{record.owner_name} · {record.name}",
    )
    return Message(embeds, [buttons])


@control("change!")
@saves
def approve(context: Context, request_id: int, seen: str) -> Reply:
    request, record = approvals.pending(context, request_id)
    edited, changes = _requested(request, record)
    if fingerprint(changes) != seen:
        return approvals.changed_since(card(context, request, record))
    characters.save(context.db, record, edited)
    event = Event("change_approved", details=changes)
    context.log(record, [event], as_gm=True)
    verdict = approvals.decision(context, record, [event])
    return [*approvals.conclude(context, request, verdict), *board.showing(context, record)]
