"""Gathering several changes, and a reason, into one request."""

from bot import permissions
from bot.commands import lookup
from bot.commands.character import change_request
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Reply, Stale, Update
from bot.interactions.routes import control, fingerprint, saves
from bot.store import unsent_requests
from bot.store.characters import Record
from bot.ui.components import Component, button, in_rows, menu
from bot.ui.embeds import lines_text, pages
from bot.ui.text import clip, escape
from rules import limits
from rules.characters import edits, proposals
from rules.characters.character import Character
from rules.characters.proposals import Proposal
from rules.history.lines import lines_of
from rules.parsing.text import counted
from rules.prompts import Action, Field, Form, Option
from rules.refusal import Refusal


def opener(context: Context, record: Record) -> Component:
    count = len(unsent_requests.get(context.db, record).changes)
    label = f"Unsent: {counted(count, 'change')}" if count else "Several at once"
    return button(label, show.id(record.id))


def _load(context: Context, character_id: int) -> tuple[Record, Proposal]:
    record = lookup.visible(context, character_id)
    permissions.require_owner(context, record)
    return record, unsent_requests.get(context.db, record)


def _forms(context: Context, character: Character) -> list[Form]:
    return edits.change_forms(character, gear_needs_gm=context.settings.gear_needs_gm)


def _panel(context: Context, record: Record, proposal: Proposal) -> Message:
    changes, effect, fits = proposal.changes, "", False
    if changes:
        try:
            details = change_request.outcome(context, record, proposal)[1]
            effect, fits = lines_text(lines_of(record.game, details)), True
        except Refusal as refusal:
            effect = change_request.misfit(refusal)
    asked = [f"{n}\\. {escape(clip(c.words, limits.NAME))}" for n, c in enumerate(changes, 1)]
    first, *more = pages(
        f"A request for {record.name}",
        "\n".join(asked) or "Add each change, then send them together with your reason.",
        [("If approved", effect)],
        colour=record.game.colour,
        footer="Not sent yet. It is saved, and /character edit brings you back.",
    )
    if more:
        first.set_footer(text="Not sent yet. The GM’s card shows the rest of what it does.")
    adding = [
        button(f"{form.label}…", add.id(record.id, fingerprint(form.verb)))
        for form in _forms(context, record.character())
    ]
    options = [Option(fingerprint(change), change.words) for change in changes]
    rows = [
        *in_rows(adding),
        menu("Take one out…", take_out.id(record.id), options),
        [
            button(
                "Send to the GM…", send.id(record.id, fingerprint(changes)), "forward", enabled=fits
            )
        ],
    ]
    return Message([first], rows, private=True)


@control("changes")
def show(context: Context, character_id: int) -> Reply:
    return [Update(_panel(context, *_load(context, character_id)))]


def _form(context: Context, record: Record, proposal: Proposal, key: str) -> tuple[Character, Form]:
    """Each change starts from the sheet as those before it would leave it."""
    character = proposals.applied(record.character(), proposal.changes)
    for form in _forms(context, character):
        if fingerprint(form.verb) == key:
            return character, form
    raise Stale("That form is not on offer any more.", _panel(context, record, proposal))


@control("edit.add")
def add(context: Context, character_id: int, key: str) -> Reply:
    _, form = _form(context, *_load(context, character_id), key)
    return [Open(add.id(character_id, key), form)]


@add.submit
def submit_change(context: Context, character_id: int, key: str) -> Reply:
    record, proposal = _load(context, character_id)
    character, form = _form(context, record, proposal, key)
    action = Action(form.verb, fields=forms.read_unchanged(context, form))
    change = proposals.change_from(character, action, edits.edited(character, action))
    proposal = proposal.with_change(change)
    unsent_requests.save(context.db, record, proposal)
    return [Update(_panel(context, record, proposal))]


@control("changes.remove")
@saves
def take_out(context: Context, character_id: int) -> Reply:
    record, proposal = _load(context, character_id)
    proposal.changes = [c for c in proposal.changes if fingerprint(c) not in context.values]
    unsent_requests.save(context.db, record, proposal)
    return [Update(_panel(context, record, proposal))]


def _as_seen(context: Context, character_id: int, seen: str) -> tuple[Record, Proposal]:
    record, proposal = _load(context, character_id)
    if not proposal.changes:
        raise Refusal("That request was already sent, or emptied. /character edit shows yours.")
    if fingerprint(proposal.changes) != seen:
        reason = "Nothing was sent, as the request has changed. Check it, then send it."
        raise Stale(reason, _panel(context, record, proposal))
    return record, proposal


def _reason_form(proposal: Proposal) -> Form:
    hint = "Such as what you earned it with"
    field = Field("reason", "Reason", limits.SENTENCE, proposal.reason, hint, required=False)
    return Form("send", "Send to the GM", [field])


@control("edit.send")
def send(context: Context, character_id: int, seen: str) -> Reply:
    _, proposal = _as_seen(context, character_id, seen)
    return [Open(send.id(character_id, seen), _reason_form(proposal))]


@send.submit
def submit_reason(context: Context, character_id: int, seen: str) -> Reply:
    record, proposal = _as_seen(context, character_id, seen)
    proposal.reason = _reason_form(proposal).read(context.fields)["reason"]
    receipt, announcement = change_request.send(context, record, proposal)
    unsent_requests.save(context.db, record, Proposal())
    return [Update(receipt), announcement]
