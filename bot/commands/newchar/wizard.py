"""A click in the creation wizard: pass it to the session, and draw what comes next."""

from dataclasses import replace

from bot import sessions
from bot.commands import approvals, sheet
from bot.commands.newchar import catch_up, panel, results
from bot.commands.newchar.panel import At
from bot.interactions.context import Context
from bot.interactions.replies import (
    Edit,
    Message,
    Open,
    Redraw,
    Reply,
    Send,
    Update,
    fits,
    packed,
)
from bot.interactions.routes import control, saves
from bot.sessions import Moved, Session, Shown
from bot.store.characters import Record
from bot.ui.embeds import bold, notice
from rules.history.wording import report
from rules.prompts import Action, Form, admit
from rules.refusal import Refusal


def _open(context: Context, character_id: int, at: At) -> Session | Reply:
    """The session if the control is current and this member may use it; if stale, the reply."""
    record = catch_up.record_behind(context, character_id, at)
    if record.revision != at.revision or record.status != "creating":
        return catch_up.reply(context, record, at)
    session = sessions.load(context, record)
    sessions.require_turn(context, session)
    return session


def _redrawn(context: Context, session: Session, at: At, page: int = 0) -> Reply:
    """The same step again, in the message that was clicked."""
    if session.prompt.for_gm:
        return [Update(panel.review(context, session, page))]
    return in_place(panel.grown(context, session, at.first, page))


def in_place(messages: list[Message]) -> Reply:
    return [Update(messages[0]), *map(Send, messages[1:])]


@control("page")
def turn_page(context: Context, character_id: int, at: str, page: int) -> Reply:
    session = _open(context, character_id, At.read(at))
    return (
        _redrawn(context, session, At.read(at), page) if isinstance(session, Session) else session
    )


def _form_on_offer(context: Context, record: Record, key: str) -> Form | None:
    if record.status != "creating":
        return None
    session = sessions.load(context, record)
    for offered in (*session.prompt.controls, *session.prompt.aside):
        if isinstance(offered, Form) and panel.form_key(session, offered.verb) == key:
            sessions.require_turn(context, session)
            return offered
    return None


@control("form")
def form(context: Context, character_id: int, at: str, key: str) -> Reply:
    """An old button may open a form that is still on offer, which is how a retry works."""
    record = catch_up.record_behind(context, character_id, At.read(at))
    if offered := _form_on_offer(context, record, key):
        return [Open(panel.route("form", record, At.read(at).first, key), offered)]
    return catch_up.reply(context, record, At.read(at))


@form.submit
def submit(context: Context, character_id: int, at: str, key: str) -> Reply:
    record = catch_up.record_behind(context, character_id, At.read(at))
    if record.revision != At.read(at).revision and _form_on_offer(context, record, key):
        # Unlike a stale click, this holds typed text, and a refusal keeps it.
        raise Refusal("This step changed while your form was open. Check it, then try again.")
    action = Action(key.partition(".")[2], fields=context.fields)
    return _advance(context, character_id, At.read(at), action)


@control("act")
@saves
def act(context: Context, character_id: int, at: str, page: int, verb: str, value: str) -> Reply:
    action = Action(verb, (value,) if value else tuple(context.values))
    return _advance(context, character_id, At.read(at), action, page)


@control("back")
@saves
def back(context: Context, character_id: int, at: str) -> Reply:
    current = _open(context, character_id, At.read(at))
    if not isinstance(current, Session):
        return current
    record = current.record
    was_shown = results.since(context, record, sessions.latest_choice(record).first_event)
    session, (_, made_on, _) = sessions.undo(context, current)
    reply = _redrawn(context, session, At.read(at))
    if not was_shown or made_on.message_id in (0, context.panel_id):
        return reply
    # The choice was made on an earlier message, which must not go on showing its result.
    left = results.earliest(results.since(context, record, made_on.first))
    emptied = Message(left or [notice("Undone", "This character carries on below.")])
    return [*reply, Edit(made_on.channel_id, made_on.message_id, emptied)]


def _is_offered(session: Session, action: Action) -> bool:
    try:
        admit(session.prompt.controls, action)
    except Refusal:
        return False
    return True


def _advance(context: Context, character_id: int, at: At, action: Action, page: int = 0) -> Reply:
    before = _open(context, character_id, at)
    if not isinstance(before, Session):
        return before
    if not action.fields and not _is_offered(before, action):
        # A GM can change the library under a panel, which leaves its revision as it was.
        return catch_up.reply(context, before.record, at)
    shown = Shown(context.channel_id, context.panel_id, at.first)
    moved = sessions.apply(context, before, action, shown)
    if moved.session and not moved.moved_on:
        if not moved.session.prompt.for_gm:
            return _redrawn(context, moved.session, at, page)
        review = panel.review(context, moved.session, page)
        return [Update(review), *([Redraw(review.shows, review)] if review.shows else [])]
    if moved.decided:
        return [*_decided(context, moved), *announced(context, moved)]
    is_for_the_table = (
        any(report(event, moved.record.game).posted for event in moved.events)
        if not context.panel_id
        else False
    )
    if is_for_the_table:
        messages = [
            Message(content="Saved. Carry on below."),
            *next_up(context, moved, moved.first_event),
        ]
    else:
        messages = next_up(context, moved, at.first or moved.first_event)
    return [*in_place(messages), *announced(context, moved)]


def next_up(context: Context, moved: Moved, first: int) -> list[Message]:
    """The results from event `first` on, and then whatever the player is to see next."""
    record, session = moved.record, moved.session
    if session and not session.prompt.for_gm:
        return panel.grown(context, session, first, newest=moved.first_event)
    found = results.since(context, record, first)
    shown = results.embeds_of(found)
    if session:
        return packed([*shown, panel.sent(context)])
    if record.status == "dead":
        return packed(shown or [notice("Dead")], panel.start_again(record))
    if moved.replaced:
        earlier = "the earlier " if moved.replaced == record.name else ""
        news = f"Commands now use {bold(record.name)}, not {earlier}{bold(moved.replaced)}."
        shown.append(notice("", f"{news} /character switch changes that."))
    welcome = sheet.welcome(context, record)
    if moved.decided and not results.show_dice(found) and fits([*shown, *welcome.embeds]):
        return [replace(welcome, embeds=[*shown, *welcome.embeds])]
    return [*panel.closed(shown), welcome]


def announced(context: Context, moved: Moved) -> Reply:
    if moved.asked is None or moved.session is None:
        return []
    return [approvals.announce(context, moved.asked, panel.review(context, moved.session))]


def _decided(context: Context, moved: Moved) -> Reply:
    assert moved.decided is not None
    verdict = approvals.decision(context, moved.record, moved.events[:1])
    is_seen = approvals.is_beside_player(context, moved.decided)
    following = next_up(context, moved, moved.first_event + is_seen)
    return approvals.conclude(context, moved.decided, verdict, following, with_verdict=False)
