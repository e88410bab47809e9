"""What all requests to a GM share: the review's journey out, and the decision's journey back."""

from collections.abc import Sequence
from dataclasses import replace

from discord import Embed

from bot import permissions
from bot.commands.gm import open_queues
from bot.interactions.context import Context
from bot.interactions.replies import (
    Message,
    Open,
    Operation,
    Post,
    Redraw,
    Reply,
    Send,
    Stale,
    Update,
    packed,
    whisper,
)
from bot.interactions.routes import control
from bot.store import campaigns, characters, requests
from bot.store.campaigns import Scope
from bot.store.characters import Record
from bot.store.requests import Request
from bot.ui import text
from bot.ui.components import button
from bot.ui.embeds import AMBER, Block, bold, event_pages, notice
from rules import limits
from rules.history.events import Detail, Event
from rules.prompts import SEND_BACK
from rules.refusal import Refusal

# Routes that are declared in the files that handle them, which build on this one.
NEXT = "queue.next"
WITHDRAW = "withdraw"
CLOSED = Message([notice("Closed", "This no longer needs a GM.")])


def sent(context: Context, way_back: str) -> Embed:
    """`way_back` is the command that shows the answer, for where no ping can be promised."""
    if context.can_post:
        advice = "You will be pinged when they answer."
    else:
        advice = f"I can’t post here, so I can’t ping you. Look for their answer with {way_back}."
    return notice("Sent to the GM", advice, AMBER).set_footer(
        text="/character edit lists your requests, and can withdraw one."
    )


def receipt(context: Context, asked: Sequence[Request], way_back: str) -> Message:
    buttons = [
        button(f"Withdraw {r.character_name}" if asked[1:] else "Withdraw", f"{WITHDRAW}:{r.id}")
        for r in asked
    ]
    return Message([sent(context, way_back)], [buttons], private=True)


def who_can_act(context: Context) -> Block:
    place = f" of {text.escape(context.campaign.name)}" if context.has_campaigns else ""
    return f"For a GM{place}", f"Only {text.escape(permissions.who_is_a_gm(context))} can decide."


def require_room(context: Context) -> None:
    waiting = len(requests.from_member_in(context.db, context.server_id, context.user_id))
    if waiting >= limits.REQUESTS_PER_MEMBER:
        raise Refusal(
            f"You have {waiting} requests waiting already. Ask a GM to run /gm queue, or withdraw "
            "one in /character edit."
        )


def pending(context: Context, request_id: int) -> tuple[Request, Record]:
    """A request that this member may decide. Of two GMs at once, the second is refused here."""
    request = requests.get(context.db, context.server_id, request_id)
    record = request and context.record(request.character_id)
    if request:
        context.enter(Scope(context.server_id, request.campaign))
    permissions.require_gm(context)
    if request is None or record is None:
        reason = "That was already decided, or withdrawn. /gm queue shows what is left."
        raise Stale(reason, _with_next(context, request_id, CLOSED))
    return request, record


def _with_next(context: Context, request_id: int, closed: Message) -> Message:
    """A private review came from the queue, so its GM is working through that."""
    if context.panel_id:
        return closed
    if not (waiting := requests.count(context.db, context.scope)):
        return replace(closed, content="Nothing else is waiting.")
    onward = button(f"Next ({waiting} waiting)", f"{NEXT}:{request_id}", "forward")
    return replace(closed, rows=[[onward]])


def announce(context: Context, request: Request, review: Message) -> Operation:
    """Send a new request's review to the GMs, pinging them this once."""
    role_id, channel_id = context.settings.gm_role_id, context.settings.approval_channel_id
    named = [gm for gm in campaigns.named_gms(context.db, context.scope) if gm != context.user_id]
    gms = [*([text.role(role_id)] if role_id else []), *map(text.user, named)]
    content = " ".join([*gms, f"{text.user(request.owner_id)} needs a GM."])
    review = replace(
        review, content=content, ping_role=role_id, ping_gms=named, shows=request.subject
    )
    context.involve(request.owner_id)
    open_queues.redraw(request.server_id)
    if channel_id is None or channel_id == context.channel_id:
        return post_here(context, review)
    excuse = f"I couldn’t post in {text.channel(channel_id)}; see /gm setup."
    review_here = replace(review, content=f"{review.content} {excuse}")
    instead = Post(context.channel_id, review_here) if context.can_post else None
    return Post(channel_id, review, instead, otherwise=[Send(review_here)])


def post_here(context: Context, message: Message) -> Operation:
    """A post outlives a kill and is never doubled, which an answer to the click can't promise."""
    if context.can_post and not message.upload:
        return Post(context.channel_id, message, otherwise=[Send(message)])
    return Send(message)


def whose(record: Record) -> str:
    return f"{record.owner_name} · {record.name or 'new character'}"


def byline(gm_id: int | None, gm_name: str | None, record: Record) -> str:
    """Who acted as the GM, if anyone did."""
    if gm_name is None:
        return ""
    own = ", on their own character" if gm_id == record.owner_id else ""
    return f"By {bold(gm_name)}{own}"


def decision(context: Context, record: Record, events: Sequence[Event]) -> list[Embed]:
    """The GM's own event comes first, and carries their name."""
    author, game = whose(record), record.game
    first, *consequences = events
    embeds = event_pages(first, game, author, byline(context.user_id, context.user_name, record))
    return embeds + [page for event in consequences for page in event_pages(event, game, author)]


def is_beside_player(context: Context, request: Request) -> bool:
    """Whether the review that was pressed is one that the player can see."""
    return context.channel_id == request.channel_id and bool(context.panel_id)


def conclude(
    context: Context,
    request: Request,
    embeds: Sequence[Embed],
    next_up: Sequence[Message] = (),
    *,
    with_verdict: bool = True,
) -> Reply:
    """Turn the review into the decision, and ping the player once where they were working.

    Without `with_verdict`, it is for `next_up` to tell a player who can't see the review.
    """
    requests.remove(context.db, request)
    verdict = packed(embeds)
    is_here = context.channel_id == request.channel_id
    unseen = verdict[is_beside_player(context, request) :] if with_verdict else []
    ping = f"{text.user(request.owner_id)} a GM has answered."
    first, *rest = [*unseen, *next_up] or verdict
    messages = [replace(first, content=ping, ping_user=request.owner_id), *rest]
    if request.owner_id == characters.THE_GMS:
        # In release 1.0 an NPC had a keeper, who could ask. There is now no player to tell.
        answer = []
    elif is_here:
        answer = [post_here(context, message) for message in messages]
    else:
        undelivered = whisper(
            f"That is saved, but I couldn’t reach {text.user(request.owner_id)} in "
            f"{text.channel(request.channel_id)}. They can carry on with /newchar or /sheet."
        )
        answer = [Post(request.channel_id, messages[0], otherwise=[undelivered])]
        answer += [Post(request.channel_id, message) for message in messages[1:]]
    # The player gets the whole decision, and one channel needs it only once.
    brief = Message([notice(f"{request.title}: answered", f"By {bold(context.user_name)}")])
    beside_player = context.settings.approval_channel_id in (None, request.channel_id)
    # Reviews are closed last, as the ping may be what reopens their thread.
    return [
        Update(_with_next(context, request.id, verdict[0])),
        *answer,
        *close_review(request, brief if beside_player else verdict[0]),
    ]


def changed_since(review: Message) -> Reply:
    """A GM never approves what they have not seen."""
    note = (
        "Not approved yet: this card was out of date, as the sheet has changed or Muster was "
        "updated since it was drawn. Check it again."
    )
    return [Update(replace(review, content=note))]


def close_review(request: Request, message: Message) -> list[Operation]:
    open_queues.redraw(request.server_id)
    return [Redraw(request.subject, message)]


def withdraw(waiting: Sequence[Request]) -> list[Operation]:
    """Close the reviews of requests that are taken back, or whose character is to be removed."""
    closed = Message([notice("Withdrawn", "This no longer needs a GM.")])
    return [step for request in waiting for step in close_review(request, closed)]


@control("refuse")
def send_back(context: Context, request_id: int) -> Reply:
    """Turn down a change, or an import on an old review. In creation, this is a game's move."""
    pending(context, request_id)
    return [Open(send_back.id(request_id), SEND_BACK)]


@send_back.submit
def submit_note(context: Context, request_id: int) -> Reply:
    request, record = pending(context, request_id)
    note = SEND_BACK.read(context.fields)["note"]
    details = [*request.asked_for, Detail("note", after=note)]
    details += [Detail("import_deleted")] if request.kind == "import" else []
    event = Event("change_sent_back", details=details)
    context.log(record, [event], as_gm=True)
    reply = conclude(context, request, decision(context, record, [event]))
    if request.kind == "import":
        characters.delete(context.db, record)
    return reply
