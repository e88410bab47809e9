"""A member's own requests that wait for a GM, and taking one back."""

from bot import permissions, sessions
from bot.commands import approvals, confirm
from bot.commands.newchar import panel
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Stale, Update
from bot.interactions.routes import control, saves
from bot.store import characters, requests, unsent_requests
from bot.store.campaigns import Scope
from bot.store.characters import Record
from bot.store.requests import Request
from bot.ui import text
from bot.ui.components import MENU_SIZE, Component, button, menu
from bot.ui.embeds import AMBER, bold, notice, pages
from bot.ui.text import ago, clip, escape
from rules.history.events import Detail, Event
from rules.prompts import Option


def waiting(context: Context) -> list[Request]:
    """In every campaign, since a character that is moving belongs to two."""
    return requests.from_member_in(context.db, context.server_id, context.user_id)


def opener(context: Context) -> list[Component]:
    count = len(waiting(context))
    return [button(f"Waiting for a GM: {count}", show.id())] if count else []


def listing(context: Context) -> Message:
    asked = [(r, clip(r.title, 70), clip(r.character_name, 30)) for r in waiting(context)]
    lines = [
        " · ".join(filter(None, [bold(title), escape(name), ago(request.asked_at)]))
        for request, title, name in asked
    ]
    options = [Option(str(request.id), title, name) for request, title, name in asked]
    body = "\n".join(lines) or "Nothing of yours is waiting for a GM."
    # A step of creation is never refused for the limit on requests, so there may be more.
    rows = [menu("Withdraw one…", pick.id(), options[:MENU_SIZE])]
    return Message(pages("Your requests", body, colour=AMBER)[:1], rows, private=True)


@control("requests")
def show(context: Context) -> Reply:
    return [Update(listing(context))]


def _own(context: Context, request_id: int) -> tuple[Request, Record]:
    request = requests.get(context.db, context.server_id, request_id)
    if request is None:
        raise Stale("That was already decided, or withdrawn.", listing(context))
    record = context.record(request.character_id)
    permissions.require_owner(context, record)
    context.enter(Scope(context.server_id, request.campaign))
    return request, record


@control("requests.pick")
@saves
def pick(context: Context) -> Reply:
    return press.on_click(context, int(context.values[0]))


@control(approvals.WITHDRAW)
@saves
def press(context: Context, request_id: int) -> Reply:
    request, record = _own(context, request_id)
    if request.kind != "import":
        return withdraw.on_click(context, request_id)
    warning = "The imported character is deleted. Your file can be imported again."
    return confirm.ask(f"Withdraw {record.name}?", warning, "Withdraw it", withdraw.id(request_id))


@control("withdraw!")
@saves
def withdraw(context: Context, request_id: int) -> Reply:
    request, record = _own(context, request_id)
    # Or a request to a campaign that has since been archived would wait for good.
    context.may_change_archived = request.kind != "creation"
    requests.remove(context.db, request)
    outcome = "Nothing has changed."
    more: Reply = []
    if request.kind == "creation":
        outcome, more = _reopen_step(context, request, record)
    elif request.kind == "import":
        characters.delete(context.db, record)
        outcome = "The import is deleted."
    else:
        context.log(record, [Event("withdrawn", details=request.asked_for)])
    if request.kind == "change" and _keep_unsent(context, request, record):
        outcome = "It is kept unsent in /character edit, to change and send again."
    done = notice("Withdrawn", f"{bold(request.title)}\n{outcome}")
    return [Update(Message([done], [opener(context)])), *more, *approvals.withdraw([request])]


def _keep_unsent(context: Context, request: Request, record: Record) -> bool:
    """Several changes took some typing. They never replace others that are being gathered."""
    if len(request.proposal.changes) == 1 or unsent_requests.get(context.db, record).changes:
        return False
    unsent_requests.save(context.db, record, request.proposal)
    return True


def _reopen_step(context: Context, request: Request, record: Record) -> tuple[str, Reply]:
    session = sessions.take_back(context, record)
    context.log(record, [Event("withdrawn", details=[Detail("asked_for", request.title)])])
    outcome = f"You are back at {bold(session.prompt.title)}, and every roll stands."
    if context.channel_id != request.channel_id:
        return f"{outcome} Carry on with /newchar in {text.channel(request.channel_id)}.", []
    return outcome, [Send(panel.grown(context, session, 0)[-1])]
