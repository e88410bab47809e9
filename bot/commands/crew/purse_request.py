"""A player's addition to a crew's purse, where a GM approves money.

It waits as a change to one of their characters in the crew, so it is queued, withdrawn and sent
back like any other.
"""

from bot.commands import approvals
from bot.commands.character import change_request
from bot.commands.crew import panel
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send
from bot.interactions.routes import control, saves
from bot.store import characters, crews
from bot.store.characters import Record
from bot.store.requests import Request
from bot.ui.components import button
from bot.ui.embeds import AMBER, bold, pages
from bot.ui.text import escape
from rules.characters.proposals import AskedChange, Proposal
from rules.history.events import Detail, Event

_VERB = "purse"


def send(context: Context, crew_id: int, gain: int, reason: str) -> Reply:
    own = [r for r in characters.in_crew(context.db, crew_id) if r.owner_id == context.user_id]
    record = next((record for record in own if record.status == "ready"), own[0])
    fields = {"crew": str(crew_id), "by": str(gain)}
    change = AskedChange(verb=_VERB, fields=fields, words=f"Purse {gain:+,}")
    request = change_request.add(context, record, Proposal(changes=[change], reason=reason))
    return [
        Send(change_request.receipt(context, request)),
        approvals.announce(context, request, review(context, request, record)),
    ]


def is_one(request: Request) -> bool:
    return request.kind == "change" and any(c.verb == _VERB for c in request.proposal.changes)


def _crew_and_gain(request: Request) -> tuple[int, int]:
    fields = request.proposal.changes[0].fields
    return int(fields["crew"]), int(fields["by"])


def review(context: Context, request: Request, record: Record) -> Message:
    crew_id, gain = _crew_and_gain(request)
    buttons = [button("Send back…", approvals.send_back.id(request.id), "refuse")]
    description = "That crew has disbanded."
    if crew := crews.get(context.db, context.scope, crew_id):
        description = f"Add {gain:,} to the purse of {bold(crew.name)}."
        buttons.insert(0, button("Approve", approve.id(request.id), "approve"))
    blocks = [("Reason", escape(request.proposal.reason)), approvals.who_can_act(context)]
    author = f"{record.owner_name} · {record.name}"
    embeds = pages(request.title, description, blocks, colour=AMBER, author=author)
    return Message(embeds, [buttons])


@control("purse!")
@saves
def approve(context: Context, request_id: int) -> Reply:
    request, record = approvals.pending(context, request_id)
    crew_id, gain = _crew_and_gain(request)
    if (crew := crews.get(context.db, context.scope, crew_id)) is None:
        return approvals.changed_since(review(context, request, record))
    richer = crew.with_purse(gain)
    crews.save(context.db, crew_id, richer)
    added = Detail("changed", f"Purse of {crew.name}", crew.purse, richer.purse)
    event = Event("change_approved", details=[added, *request.proposal.why])
    context.log(record, [event], as_gm=True)
    verdict = approvals.decision(context, record, [event])
    return [*approvals.conclude(context, request, verdict), panel.redrawn(context, crew_id)]
