"""A request to change a sheet: sending it, its review, and its approval."""

from functools import partial

from bot import permissions
from bot.commands import approvals, redraws
from bot.interactions.context import Context
from bot.interactions.replies import Message, Operation, Reply, Update
from bot.interactions.routes import control, fingerprint, saves
from bot.store import characters, requests
from bot.store.characters import Record
from bot.store.requests import Request
from bot.ui.components import button, pager
from bot.ui.embeds import AMBER, lines_text, pages
from bot.ui.text import clip, escape
from rules import limits
from rules.characters import proposals
from rules.characters.character import Character
from rules.characters.proposals import AskedChange, Proposal
from rules.history.events import Detail, Event
from rules.history.lines import lines_of
from rules.refusal import Refusal


def send(context: Context, record: Record, proposal: Proposal) -> tuple[Message, Operation]:
    """The player's receipt, and the review's way to the GMs."""
    _, details = outcome(context, record, proposal)
    request = add(context, record, proposal)
    first_page = _review_of(context, request, record, details, 0)
    return receipt(context, request), approvals.announce(context, request, first_page)


def add(context: Context, record: Record, proposal: Proposal) -> Request:
    waiting = [r for r in requests.for_character(context.db, record) if r.kind == "change"]
    if any(request.proposal == proposal for request in waiting):
        raise Refusal("You have already asked for that, and it is waiting for a GM.")
    approvals.require_room(context)
    title, stored = clip(proposal.title, limits.NAME), proposal.model_dump_json()
    return requests.add(
        context.db, record, "change", title, context.channel_id, context.now, stored
    )


def receipt(context: Context, request: Request) -> Message:
    return approvals.receipt(context, [request], "/character history")


def money_needs_gm(context: Context) -> bool:
    return context.settings.gear_needs_gm and not permissions.is_gm(context)


def gain_to_ask_for(context: Context, record: Record, changed: Character) -> AskedChange | None:
    """The money in a change that is not saved yet, if this member may not just take it."""
    return proposals.gain_between(record.character(), changed) if money_needs_gm(context) else None


def outcome(context: Context, record: Record, proposal: Proposal) -> tuple[Character, list[Detail]]:
    """The character as approval would leave it, and every difference."""
    character = record.character()
    changed = proposals.applied(character, proposal.changes)
    proposals.require_different(character, changed)
    return changed, proposals.consequences(character, changed, context.library)


def misfit(refusal: Refusal) -> str:
    return escape(f"This no longer fits the sheet. {refusal}")


def review(context: Context, request: Request, record: Record, page: int = 0) -> Message:
    try:
        _, details = outcome(context, record, request.proposal)
        return _review_of(context, request, record, details, page)
    except Refusal as refusal:
        return _review_of(context, request, record, refusal, page)


def _review_of(
    context: Context, request: Request, record: Record, effect: list[Detail] | Refusal, page: int
) -> Message:
    proposal = request.proposal
    buttons = [button("Send back…", approvals.send_back.id(request.id), "refuse")]
    if isinstance(effect, Refusal):
        description = misfit(effect)
    else:
        description = lines_text(lines_of(record.game, effect))
        label = "Approve all" if len(proposal.changes) > 1 else "Approve"
        buttons.insert(0, button(label, approve.id(request.id, fingerprint(effect)), "approve"))
    embeds = pages(
        request.title,
        description,
        [("Reason", escape(proposal.reason)), approvals.who_can_act(context)],
        colour=AMBER,
        author=f"{record.owner_name} · {record.name}",
    )
    page %= len(embeds)
    buttons += pager(page, len(embeds), partial(turn_page.id, request.id))
    return Message([embeds[page]], [buttons])


@control("change.page")
def turn_page(context: Context, request_id: int, page: int) -> Reply:
    return [Update(review(context, *approvals.pending(context, request_id), page))]


@control("change!")
@saves
def approve(context: Context, request_id: int, seen: str) -> Reply:
    request, record = approvals.pending(context, request_id)
    try:
        changed, details = outcome(context, record, request.proposal)
    except Refusal:
        return approvals.changed_since(review(context, request, record))
    if fingerprint(details) != seen:
        return approvals.changed_since(review(context, request, record))
    characters.save(context.db, record, changed)
    event = Event("change_approved", details=[*details, *request.proposal.why])
    context.log(record, [event], as_gm=True)
    verdict = approvals.decision(context, record, [event])
    return [*approvals.conclude(context, request, verdict), *redraws.showing(context, record)]
