"""A click in the creation wizard: pass it to the session, and draw what comes next."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import Embed

from bot import permissions, sessions
from bot.commands import approvals, sheet
from bot.interactions.context import Context
from bot.interactions.replies import (
    Message,
    Open,
    Redraw,
    Refresh,
    Reply,
    Send,
    Stale,
    Update,
    packed,
)
from bot.interactions.routes import control, saves
from bot.sessions import Session
from bot.store import history, panels
from bot.store.characters import Record
from bot.ui import embeds, text
from bot.ui.components import button, pager
from bot.ui.prompts import menu_pages, prompt_rows
from rules.events import Event
from rules.prompts import Action, Form
from rules.refusal import Refusal

# Their handlers are in `newchar`, which builds on this module.
DISCARD = "discard"
START_AGAIN = "again"

DISCARDED = Message([embeds.notice("Discarded", "Start another with /newchar.")])


def sent(context: Context) -> Embed:
    return approvals.sent(context, "/newchar")


def panel(context: Context, session: Session, page: int = 0, *, resumed: bool = False) -> Message:
    """The current step: the player's panel, or the GM's card."""
    record, prompt = session.record, session.prompt
    blocks = [embeds.block(section) for section in prompt.sections]
    footer = f"Step {prompt.step} of {prompt.steps} · {record.game.title}"
    if prompt.for_gm:
        blocks.append(approvals.who_can_act(context))
        footer += f" · {history.attempts(context.db, record)}"
    pages = embeds.pages(
        prompt.title,
        f"{embeds.lines_text(prompt.lines)}\n\n{text.escape(prompt.text)}".strip(),
        blocks,
        colour=embeds.AMBER if prompt.for_gm else record.game.colour,
        author=_whose(record),
        footer=footer,
    )
    here = (record.id, record.revision)
    count = max(len(pages), menu_pages(prompt.controls))
    page %= count
    rows = prompt_rows(prompt.controls, page, partial(act.id, *here, page), partial(form.id, *here))
    last_row = pager(page, count, partial(turn_page.id, *here))
    if record.undo:
        last_row.append(button("Back", back.id(*here)))
    if resumed or not prompt.for_gm:
        last_row.append(button("Discard", f"{DISCARD}:{record.id}", "refuse"))
    request = sessions.waiting_request(context, record) if prompt.for_gm else None
    shows = request.subject if request else None
    return Message([pages[page % len(pages)]], [*rows, last_row], shows=shows)


def _whose(record: Record) -> str:
    return f"{record.owner_name} · {record.name or 'new character'}"


def record_behind(context: Context, character_id: int) -> Record:
    """The character that a panel's control is for."""
    try:
        return context.record(character_id)
    except Refusal as gone:
        raise Stale(str(gone), DISCARDED) from None


def _open(context: Context, character_id: int, revision: int) -> Session | Reply:
    """The session if the control is current and this member may use it; if stale, the reply."""
    record = record_behind(context, character_id)
    if record.revision != revision or record.status != "creating":
        return _catch_up(context, record)
    session = sessions.load(context, record)
    sessions.require_turn(context, session)
    return session


def _catch_up(context: Context, record: Record) -> Reply:
    """Answer a repeated or stale click with where things stand, and change nothing."""
    permissions.require_owner(context, record, or_gm=True)
    latest: list[Embed] = []
    for entry in history.latest(context.db, record, 1):
        # A finished character's checks and edits are no part of its panel.
        if record.status == "creating" or entry.gm_name or entry.event.mood == "fatal":
            byline = approvals.byline(entry.gm_id, entry.gm_name, record)
            latest += embeds.event_pages(entry.event, _whose(record), record.game.colour, byline)
    current = _current(context, record)
    note = "That was already done, or has changed since, so this press did nothing."
    *earlier, last = packed([*latest, *current.embeds], current.rows, private=True)
    last = replace(last, content=note)
    # After a double click the first press has redrawn the message, perhaps as a record of its dice.
    return [Refresh(last, otherwise=[*map(Send, earlier), Send(last)])]


def _current(context: Context, record: Record) -> Message:
    """What belongs on the clicked message, which may be the player's panel or a GM's card."""
    if record.status != "creating":
        return sheet.message(record, record.character())
    session = sessions.load(context, record)
    is_owner = record.owner_id == context.user_id
    if session.prompt.for_gm:
        card = panel(context, session)
        cards = [shown.message_id for shown in panels.showing(context.db, card.shows or "")]
        is_card = context.panel_id in cards or permissions.is_gm(context)
        return card if is_card else Message([sent(context)])
    at_the_table = context.panel_id and context.channel_id != context.settings.approval_channel_id
    return panel(context, session) if is_owner or at_the_table else Message()


@control("page")
def turn_page(context: Context, character_id: int, revision: int, page: int) -> Reply:
    session = _open(context, character_id, revision)
    return [Update(panel(context, session, page))] if isinstance(session, Session) else session


def _form_on_offer(context: Context, record: Record, verb: str) -> Form | None:
    if record.status != "creating":
        return None
    session = sessions.load(context, record)
    for offered in session.prompt.controls:
        if isinstance(offered, Form) and offered.verb == verb:
            sessions.require_turn(context, session)
            return offered
    return None


@control("form")
def form(context: Context, character_id: int, revision: int, verb: str) -> Reply:
    """An old button may open a form that is still on offer, which is how a retry works."""
    record = record_behind(context, character_id)
    if offered := _form_on_offer(context, record, verb):
        return [Open(form.id(character_id, record.revision, verb), offered)]
    return _catch_up(context, record)


@form.submit
def submit(context: Context, character_id: int, revision: int, verb: str) -> Reply:
    record = record_behind(context, character_id)
    if record.revision != revision and _form_on_offer(context, record, verb):
        # Unlike a stale click, this holds typed text, and a refusal keeps it.
        raise Refusal("This step changed while your form was open. Check it, then try again.")
    return _advance(context, character_id, revision, Action(verb, fields=context.fields))


@control("act")
@saves
def act(
    context: Context, character_id: int, revision: int, page: int, verb: str, value: str
) -> Reply:
    action = Action(verb, (value,) if value else tuple(context.values))
    return _advance(context, character_id, revision, action, page)


@control("back")
@saves
def back(context: Context, character_id: int, revision: int) -> Reply:
    session = _open(context, character_id, revision)
    if not isinstance(session, Session):
        return session
    record = session.record
    was_posted = any(entry.event.posted for entry in history.latest(context.db, record, 1))
    session = sessions.undo(context, record)
    note = "Choosing again. Any dice above still stand." if was_posted else ""
    return [Update(replace(panel(context, session), content=note))]


def _advance(
    context: Context, character_id: int, revision: int, action: Action, page: int = 0
) -> Reply:
    before = _open(context, character_id, revision)
    if not isinstance(before, Session):
        return before
    record = before.record
    after, events, moved_on, decided, asked = sessions.apply(context, before, action)
    next_up = [panel(context, after, 0 if moved_on else page)] if after else _finished(record)
    if not moved_on:
        adjusted = next_up[0]
        copies = [Redraw(adjusted.shows, adjusted)] if adjusted.shows else []
        return [Update(adjusted), *copies]
    card = [approvals.announce(context, asked, next_up.pop())] if asked else []
    if decided:
        verdict = approvals.decision(context, record, events or [Event("decision", "Decided")])
        return [*approvals.conclude(context, decided, verdict, next_up), *card]
    return [*_in_place(context, record, events, next_up), *card]


def _in_place(
    context: Context, record: Record, events: Sequence[Event], next_up: Sequence[Message]
) -> Reply:
    """The panel becomes the record of what happened, and what comes next follows it."""
    posted = [
        page
        for event in events
        if event.posted
        for page in embeds.event_pages(event, _whose(record), record.game.colour)
    ]
    if record.status == "dead":
        again = button("Start again", f"{START_AGAIN}:{record.id}", "forward")
        messages = packed(posted or [embeds.notice("Dead")], [[again]])
    else:
        if not next_up:
            posted.append(sent(context))
        elif not posted and record.status == "creating":
            return [Update(next_up[0])]
        messages = [*(packed(posted) if posted else ()), *next_up]
    if not context.panel_id:
        # Dice are for the whole table to see.
        messages.insert(0, Message(content="Saved. Carry on below."))
    return [Update(messages[0]), *map(Send, messages[1:])]


def _finished(record: Record) -> list[Message]:
    character = record.character()
    return (
        sheet.welcome(record, character) if character.alive else [sheet.message(record, character)]
    )
