"""`/character edit`: a player's own edits, requests for changes, and a GM's direct edits."""

from collections.abc import Sequence

from bot import permissions
from bot.commands import approvals, lookup, redraws
from bot.commands.character import (
    change_request,
    notes,
    portrait,
    retire,
    several_changes,
    withdraw,
)
from bot.commands.gm import npc
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Reply, Send, packed
from bot.interactions.routes import control
from bot.store import characters
from bot.store.characters import Record
from bot.ui.components import button, in_rows
from bot.ui.embeds import event_pages, notice
from rules.characters import edits, proposals
from rules.characters.character import Character
from rules.characters.proposals import Proposal
from rules.history.events import Detail, Event
from rules.prompts import Action, Form
from rules.refusal import Refusal

# A message has five, and an NPC needs one for its menu.
_BUTTON_ROWS = 4


def _forms(context: Context, character: Character) -> tuple[list[Form], list[Form]]:
    """A player's own edits, and those that need a GM."""
    gear_needs_gm = context.settings.gear_needs_gm
    return (
        edits.own_forms(character, gear_needs_gm=gear_needs_gm),
        edits.change_forms(character, gear_needs_gm=gear_needs_gm),
    )


def show(context: Context, typed: str | None) -> Reply:
    if not typed and not lookup.active(context, context.user_id) and withdraw.waiting(context):
        return [Send(withdraw.listing(context))]
    record = lookup.find(context, typed)
    permissions.require_owner(context, record, or_gm=True)
    own_forms, change_forms = _forms(context, record.character())
    own = [button(f"{f.label}…", form.id(record.id, f.verb), "forward") for f in own_forms]
    changes = [button(f"{f.label}…", form.id(record.id, f.verb)) for f in change_forms]
    more = withdraw.opener(context)
    if changes and not permissions.is_gm(context):
        more.insert(0, several_changes.opener(context, record))
    if permissions.is_gm(context):
        how = "As a GM, every edit of yours applies at once, and goes in the history."
    else:
        how = "Blue buttons apply at once. Grey ones ask a GM."
    own += portrait.buttons(record)
    if record.status != "ready" and permissions.is_gm(context):
        more.append(button("Bring back into play", retire.bring_back.id(record.id), "approve"))
    rows = [*in_rows(own), *in_rows(changes), *in_rows(more)]
    if len(rows) > _BUTTON_ROWS:
        rows = in_rows([*own, *changes, *more])
    if permissions.may_hand_over(context, record):
        rows.append(npc.hand_over_menu(record))
    return [
        Send(Message([notice(f"Edit {record.name}", how, record.game.colour)], rows, private=True))
    ]


def _editable(context: Context, character_id: int, verb: str) -> tuple[Record, Character, Form]:
    record = lookup.editable(context, character_id)
    character = record.character()
    own_forms, change_forms = _forms(context, character)
    for offered in (*own_forms, *change_forms):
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
    edited = edits.edited(character, action, gear_needs_gm=context.settings.gear_needs_gm)
    proposals.require_different(character, edited)
    changes_gear = edits.gear_of(character) != edits.gear_of(edited)
    # Putting gear in another order is never a GM's business.
    needs_gm = offered in edits.change_forms(character) or (
        changes_gear and context.settings.gear_needs_gm
    )
    if needs_gm and not permissions.is_gm(context):
        proposal = Proposal(changes=[proposals.change_from(character, action, edited)])
        receipt, announcement = change_request.send(context, record, proposal)
        return [Send(receipt), announcement]
    characters.save(context.db, record, edited)
    changes = proposals.consequences(character, edited, context.library)
    kind = "changed" if needs_gm else "edit"
    shared = [Event(kind, details=changes)] if changes else []
    private = notes.changed(character, edited)
    context.log(record, [*shared, *private], as_gm=needs_gm)
    boards, is_own = redraws.showing(context, record), record.owner_id == context.user_id
    if permissions.is_secret(record) or (is_own and not needs_gm and not changes_gear):
        return [*_tell_editor(record, [*shared, *private]), *boards]
    # The table is told of gear and of what a GM did, and of the notes only that a GM changed them.
    if is_own and not needs_gm:
        told = event_pages(shared[0], record.game, f"{record.owner_name} · {record.name}")
    else:
        posted = Event(kind, details=[*changes, *([Detail("notes_changed")] if private else [])])
        told = approvals.decision(context, record, [posted])
    return [*map(Send, packed(told)), *(_tell_editor(record, private) if private else ()), *boards]


def _tell_editor(record: Record, events: Sequence[Event]) -> Reply:
    embeds = [page for e in events for page in event_pages(e, record.game, record.name)]
    return [Send(message) for message in packed(embeds, private=True)]
