"""`/gm queue`: who is waiting for a GM, and who is still at work."""

from functools import partial

from bot import permissions, sessions
from bot.commands import approvals
from bot.commands.campaign import move
from bot.commands.character import change_request, import_request
from bot.commands.crew import purse_request
from bot.commands.gm import open_queues
from bot.commands.newchar import panel
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Stale, Update
from bot.interactions.routes import control
from bot.store import character_lists, requests
from bot.store.requests import Request
from bot.ui.components import button, menu, page_count, pager
from bot.ui.embeds import AMBER, bold, pages
from bot.ui.text import ago, clip, escape
from rules.parsing.text import listed
from rules.prompts import Option

_PER_PAGE = 10


def _line(player: str, doing: str, since: int) -> str:
    return f"{bold(player)} · {escape(doing)} · {ago(since)}"


def _asked(request: Request) -> str:
    name = clip(request.character_name, 40) or "a new character"
    return f"{clip(request.title, 70)}, for {name}"


def _elsewhere(context: Context) -> str:
    others = [c for c in permissions.run_by(context) if c.scope != context.scope]
    counts = [(c.name, requests.count(context.db, c.scope)) for c in others if not c.archived]
    waiting = [f"{count} waiting in {name}" for name, count in counts if count]
    return escape(listed(waiting, most=5)) if waiting else ""


def _drawn(context: Context, page: int) -> Message:
    permissions.require_gm(context)
    db, scope = context.db, context.scope
    waiting, working = requests.count(db, scope), character_lists.count_at_work(db, scope)
    count = page_count(max(waiting, working), _PER_PAGE)
    page %= count
    asked = requests.oldest_first(db, scope, _PER_PAGE, page * _PER_PAGE)
    asked_lines = [_line(r.owner_name, _asked(r), r.asked_at) for r in asked]
    working_lines = [
        _line(c.owner_name, f"{c.game_title}, {c.summary}", c.last_step_at)
        for c in character_lists.at_work(db, scope, _PER_PAGE, page * _PER_PAGE)
    ]
    blocks = [
        (f"Waiting for a GM: {waiting}", "\n".join(asked_lines) if waiting else "Nobody."),
        (f"Making a character: {working}", "\n".join(working_lines) if working else "Nobody."),
    ]
    blocks.append(("In your other campaigns", _elsewhere(context)))
    options = [Option(str(r.id), f"{r.owner_name}: {r.title}", r.character_name) for r in asked]
    rows = [
        menu("Open a request…", open_request.id(page), options),
        [
            button("Open the oldest", open_oldest.id(), "forward", enabled=bool(waiting)),
            button("Refresh", refresh.id(page)),
            *pager(page, count, turn_page.id),
        ],
    ]
    return Message(pages("The GM’s queue", "", blocks, colour=AMBER), rows, private=True)


def _queue(context: Context, page: int) -> Message:
    queue = _drawn(context, page)
    open_queues.watch(context, partial(_drawn, page=page))
    return queue


def show(context: Context) -> Reply:
    return [Send(_queue(context, 0))]


@control("queue")
def turn_page(context: Context, page: int) -> Reply:
    return [Update(_queue(context, page))]


# The same handler under a second id, since no two controls of a message may share one.
refresh = control("queue.refresh")(turn_page.on_click)


@control("queue.open")
def open_request(context: Context, page: int) -> Reply:
    queue = _queue(context, page)
    try:
        return [Update(queue), Send(_review(context, int(context.values[0])))]
    except Stale as gone:
        # What was pressed is the queue, not the request's review.
        raise Stale(str(gone), queue) from None


@control("queue.oldest")
def open_oldest(context: Context) -> Reply:
    queue = Update(_queue(context, 0))
    return [
        queue,
        *(
            Send(_review(context, r.id))
            for r in requests.oldest_first(context.db, context.scope, 1, 0)
        ),
    ]


@control(approvals.NEXT)
def open_next(context: Context, decided_id: int) -> Reply:
    permissions.require_gm(context)
    if request := requests.next_after(context.db, context.scope, decided_id):
        return [Update(_review(context, request.id))]
    return [Update(_queue(context, 0))]


def _review(context: Context, request_id: int) -> Message:
    request, record = approvals.pending(context, request_id)
    match request.kind:
        case "creation":
            review = panel.review(context, sessions.load(context, record))
        case "change" if purse_request.is_one(request):
            review = purse_request.review(context, request, record)
        case "change":
            review = change_request.review(context, request, record)
        case "import":
            review = import_request.review(context, request, record)
        case "move":
            review = move.review(context, request, record)
    return review.privately()
