"""A click in the creation wizard: load, check who may act, apply, save, draw what comes next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from discord import Embed

from bot import permissions
from bot.commands import approvals, sheet
from bot.commands.gm import library
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Operation, Reply, Send, Update, packed
from bot.interactions.routes import control, saves
from bot.store import characters, history, requests
from bot.store.characters import Record
from bot.ui import embeds, text
from bot.ui.components import button, pager
from bot.ui.prompts import menu_pages, prompt_rows
from rules.engine import Draft, Turn
from rules.events import Event, chose
from rules.prompts import Action, Form, Prompt
from rules.refusal import Refusal

# Their handlers are in `newchar`, which builds on this module.
DISCARD = "discard"
START_AGAIN = "again"


@dataclass(slots=True)
class Session:
    record: Record
    draft: Draft
    prompt: Prompt

    @classmethod
    def of(cls, context: Context, record: Record, draft: Draft | None = None) -> "Session":
        draft = draft or record.draft()
        prompt = record.game.prompt(draft, context.library)
        assert prompt is not None, "a character in creation always has a next step"
        return cls(record, draft, prompt)

    def save(self, context: Context, undo: str = "") -> None:
        step = f"step {self.prompt.step} of {self.prompt.steps}, {self.prompt.title}"
        characters.save_draft(context.db, self.record, self.draft, step, context.now, undo)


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
    return Message([pages[page % len(pages)]], [*rows, last_row])


def _whose(record: Record) -> str:
    return f"{record.owner_name} · {record.name or 'new character'}"


def _open(context: Context, character_id: int, revision: int) -> Session | Reply:
    """The session if the control is current and this member may use it; if stale, the reply."""
    record = context.record(character_id)
    if record.revision != revision or record.status != "creating":
        return _catch_up(context, record)
    session = Session.of(context, record)
    _require_turn(context, record, session.prompt)
    return session


def _require_turn(context: Context, record: Record, prompt: Prompt) -> None:
    if prompt.for_gm:
        permissions.require_gm(context)
    else:
        permissions.require_owner(context, record)


def _catch_up(context: Context, record: Record) -> Reply:
    """Answer a repeated or stale click, privately and without changing anything."""
    permissions.require_owner(context, record, or_gm=True)
    shown: list[Embed] = []
    for entry in history.latest(context.db, record, 1):
        byline = approvals.byline(entry.gm_id, entry.gm_name, record)
        shown += embeds.event_pages(entry.event, _whose(record), record.game.colour, byline)
    current = Message()
    if record.status != "creating":
        current = sheet.message(record, record.character())
    elif (
        session := Session.of(context, record)
    ).prompt.for_gm or record.owner_id == context.user_id:
        current = panel(context, session)
    first, *rest = packed([*shown, *current.embeds], current.rows, private=True)
    note = "That was already done, or has changed since, so this press did nothing."
    return [Send(replace(first, content=note)), *map(Send, rest)]


@control("page")
def turn_page(context: Context, character_id: int, revision: int, page: int) -> Reply:
    session = _open(context, character_id, revision)
    return [Update(panel(context, session, page))] if isinstance(session, Session) else session


def _form_on_offer(context: Context, record: Record, verb: str) -> Form | None:
    if record.status != "creating":
        return None
    prompt = Session.of(context, record).prompt
    for offered in prompt.controls:
        if isinstance(offered, Form) and offered.verb == verb:
            _require_turn(context, record, prompt)
            return offered
    return None


@control("form")
def form(context: Context, character_id: int, revision: int, verb: str) -> Reply:
    """An old button may open a form that is still on offer, which is how a retry works."""
    record = context.record(character_id)
    if offered := _form_on_offer(context, record, verb):
        return [Open(form.id(character_id, record.revision, verb), offered)]
    return _catch_up(context, record)


@form.submit
def submit(context: Context, character_id: int, revision: int, verb: str) -> Reply:
    record = context.record(character_id)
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
    earlier, _, record.state = record.undo.rpartition("\n")
    if not record.state:
        raise Refusal("There is no choice to undo. A roll always stands.")
    session = Session.of(context, record)
    session.save(context, earlier)
    was_posted = any(entry.event.posted for entry in history.latest(context.db, record, 1))
    context.log(record, [chose("back", f"Went back to {session.prompt.title}")])
    note = "Choosing again. Any dice above still stand." if was_posted else ""
    return [Update(replace(panel(context, session), content=note))]


def _advance(
    context: Context, character_id: int, revision: int, action: Action, page: int = 0
) -> Reply:
    before = _open(context, character_id, revision)
    if not isinstance(before, Session):
        return before
    record, by_gm = before.record, before.prompt.for_gm
    turn = Turn(context.dice, context.library)
    draft = record.game.apply(before.draft, before.prompt, action, turn)
    context.log(record, turn.events, as_gm=by_gm)
    library.remember(context, turn.invented)

    moved_on = draft.step != before.draft.step or bool(turn.events)
    prompt = record.game.prompt(draft, context.library)
    if prompt is None:
        next_up = _finish(context, record, draft)
    else:
        # Back undoes a player's choice: never a roll, and never anything that a GM has seen.
        undo = f"{record.undo}\n{record.state}".strip() if moved_on else record.undo
        after = Session(record, draft, prompt)
        after.save(context, "" if turn.rolled or by_gm or prompt.for_gm else undo)
        next_up = [panel(context, after, 0 if moved_on else page)]
    if not moved_on:
        return [Update(next_up[0])]

    steps: list[Operation] = []
    decided = requests.for_character(context.db, record) if by_gm else []
    if prompt is not None and prompt.for_gm:
        channel_id = decided[0].channel_id if decided else context.channel_id
        request = requests.add(
            context.db, record, "creation", prompt.title, channel_id, context.now
        )
        steps.append(approvals.announce(context, request, next_up[0]))
        next_up = []
    if decided:
        verdict = approvals.decision(context, record, turn.events or [Event("decision", "Decided")])
        return [*approvals.conclude(context, decided[0], verdict, next_up), *steps]
    return [*_in_place(context, record, turn.events, next_up), *steps]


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
            posted.append(approvals.SENT)
        elif not posted and record.status == "creating":
            return [Update(next_up[0])]
        messages = [*(packed(posted) if posted else ()), *next_up]
    if not context.panel_id:
        # Dice are for the whole table to see.
        messages.insert(0, Message(content="Saved. Carry on below."))
    return [Update(messages[0]), *map(Send, messages[1:])]


def _finish(context: Context, record: Record, draft: Draft) -> list[Message]:
    character = record.game.finish(draft)
    character.earlier_attempts = history.attempts(context.db, record)
    characters.save(context.db, record, character)
    if not character.alive:
        history.count_attempt(context.db, record, died=1)
        return [sheet.message(record, character)]
    history.clear_attempts(context.db, record)
    characters.activate(context.db, record)
    return sheet.welcome(record, character)
