"""A creation session: load, apply, undo, ask a GM, save. It lays out no messages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot import permissions
from bot.interactions.context import Context
from bot.store import characters, history, requests
from bot.store.characters import Record
from bot.store.requests import Request
from bot.store.servers import Offer
from rules import limits
from rules.engine import Draft, Turn
from rules.events import Event, chose
from rules.library import Entry, Shelf, unheard_of
from rules.prompts import Action, Prompt
from rules.refusal import Refusal


@dataclass(slots=True)
class Session:
    record: Record
    draft: Draft
    prompt: Prompt


class Progress(NamedTuple):
    """What an action came to. All of it is saved."""

    # None once creation is over, in life or death.
    session: Session | None
    events: Sequence[Event] = ()
    # False while the same step is only being adjusted.
    moved_on: bool = True
    # The request that the action answered, and the one that it raised.
    decided: Request | None = None
    asked: Request | None = None


def load(context: Context, record: Record) -> Session:
    return _at(context, record, record.draft())


def require_turn(context: Context, session: Session) -> None:
    if session.prompt.for_gm:
        permissions.require_gm(context)
    else:
        permissions.require_owner(context, session.record)


def begin(context: Context, offer: Offer) -> tuple[Session, Request | None]:
    """A new character, with its request if the very first step is a GM's."""
    context.require_room(context.user_id)
    game, method = offer
    owner = (context.server_id, context.user_id, context.user_name)
    record = characters.add(context.db, *owner, game, "creating", "made")
    session = _at(context, record, game.begin(method.id, context.settings.rules_for(game)))
    _save(context, session)
    return session, _ask_if_due(context, session, context.channel_id)


def apply(context: Context, before: Session, action: Action) -> Progress:
    record, by_gm = before.record, before.prompt.for_gm
    turn = Turn(context.dice, context.library)
    draft = record.game.apply(before.draft, before.prompt, action, turn)
    context.log(record, turn.events, as_gm=by_gm)
    _remember(context, turn.invented)

    moved_on = draft.step != before.draft.step or bool(turn.events)
    decided = waiting_request(context, record) if by_gm and moved_on else None
    prompt = record.game.prompt(draft, context.library)
    if prompt is None:
        _finish(context, record, draft)
        return Progress(None, turn.events, decided=decided)

    after = Session(record, draft, prompt)
    # Back undoes a player's choice: never a roll, and never anything that a GM has seen.
    earlier = f"{record.undo}\n{record.state}".strip() if moved_on else record.undo
    _save(context, after, "" if turn.rolled or by_gm or prompt.for_gm else earlier)
    players_channel_id = decided.channel_id if decided else context.channel_id
    asked = _ask_if_due(context, after, players_channel_id) if moved_on else None
    return Progress(after, turn.events, moved_on, decided, asked)


def undo(context: Context, record: Record) -> Session:
    earlier, _, record.state = record.undo.rpartition("\n")
    if not record.state:
        raise Refusal("There is no choice to undo. A roll always stands.")
    session = load(context, record)
    _save(context, session, earlier)
    context.log(record, [chose("back", f"Went back to {session.prompt.title}")])
    return session


def discard(context: Context, record: Record) -> None:
    history.count_attempt(context.db, record, discarded=1)
    characters.delete(context.db, record)


def waiting_request(context: Context, record: Record) -> Request | None:
    return next(iter(requests.for_character(context.db, record)), None)


def _at(context: Context, record: Record, draft: Draft) -> Session:
    prompt = record.game.prompt(draft, context.library)
    assert prompt is not None, "a character in creation always has a next step"
    return Session(record, draft, prompt)


def _save(context: Context, session: Session, undo: str = "") -> None:
    prompt = session.prompt
    step = f"step {prompt.step} of {prompt.steps}, {prompt.title}"
    characters.save_draft(context.db, session.record, session.draft, step, context.now, undo)


def _ask_if_due(context: Context, session: Session, channel_id: int) -> Request | None:
    if not session.prompt.for_gm:
        return None
    title = session.prompt.title
    return requests.add(context.db, session.record, "creation", title, channel_id, context.now)


def _remember(context: Context, invented: Sequence[tuple[Shelf, Entry]]) -> None:
    """Keep what a GM made up on a card, while there is room."""
    for shelf in {shelf.id: shelf for shelf, _ in invented}.values():
        held = context.library.everything(shelf)
        new = unheard_of([entry for on, entry in invented if on is shelf], held)
        if new and len(held) + len(new) <= limits.LIBRARY_ENTRIES:
            context.save_to_library(shelf, new)


def _finish(context: Context, record: Record, draft: Draft) -> None:
    character = record.game.finish(draft)
    character.earlier_attempts = history.attempts(context.db, record)
    characters.save(context.db, record, character)
    if character.alive:
        history.clear_attempts(context.db, record)
        characters.activate(context.db, record)
    else:
        history.count_attempt(context.db, record, died=1)
