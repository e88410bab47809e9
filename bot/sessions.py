"""A creation session: load, apply, undo, ask a GM, save. It lays out no messages."""

from collections.abc import Sequence
from typing import NamedTuple

from bot import permissions, prompt_cache
from bot.interactions.context import Context
from bot.store import characters, grants, history, requests
from bot.store.characters import Record
from bot.store.requests import Request
from rules import limits
from rules.characters.character import Promised
from rules.creation import machine
from rules.creation.draft import Draft, Move
from rules.games.game import Game
from rules.history.events import Event
from rules.library import Catalogue, Entry, unheard_of
from rules.prompts import Action, Prompt
from rules.refusal import Refusal


class Session(NamedTuple):
    record: Record
    prompt: Prompt


class Shown(NamedTuple):
    """A public message, and the number of the first event whose result it shows."""

    channel_id: int = 0
    message_id: int = 0
    first: int = 0


class Undoable(NamedTuple):
    """A move that Back can undo: its first event, the message it was made on, and what it left."""

    first_event: int
    shown: Shown
    state: str

    def stored(self) -> str:
        return " ".join(map(str, (self.first_event, *self.shown, self.state)))

    @classmethod
    def read(cls, stored: str) -> "Undoable":
        *numbers, state = stored.split(" ", 4)
        first_event, *shown = map(int, numbers)
        return cls(first_event, Shown(*shown), state)


class Moved(NamedTuple):
    """What an action came to. All of it is saved."""

    record: Record
    # None once creation is over, in life or death.
    session: Session | None
    events: Sequence[Event]
    # The number that the first of those events has, or that the next one will.
    first_event: int
    # False while the same step is only being adjusted.
    moved_on: bool = True
    # The request that the action answered, and the one that it raised.
    decided: Request | None = None
    asked: Request | None = None
    # The name of the active character whose place a finished one has taken.
    replaced: str = ""


def load(context: Context, record: Record) -> Session:
    prompt = prompt_cache.recall(record, context.library)
    return Session(record, prompt or _prompt(context, record.draft()))


def require_turn(context: Context, session: Session) -> None:
    if session.prompt.for_gm:
        permissions.require_gm(context)
    else:
        permissions.require_owner(context, session.record)


def begin(context: Context, game: Game, method_id: str) -> Moved:
    """A new character. Its first steps may roll at once, or be a GM's."""
    context.require_room(context.user_id)
    owner = (context.scope, context.user_id, context.user_name)
    record = characters.add(context.db, *owner, game, "creating", "made")
    move = Move(context.dice, context.library)
    draft = machine.begin(game, method_id, context.settings.rules_for(game), move)
    context.log(record, move.events)
    replaced = _about_to_be_replaced(context, record, draft)
    if (session := _settle(context, record, draft, "")) is None:
        return Moved(record, None, move.events, 1, replaced=replaced)
    return Moved(
        record, session, move.events, 1, asked=_ask_if_due(context, session, context.channel_id)
    )


def apply(context: Context, before: Session, action: Action, shown: Shown) -> Moved:
    record, by_gm, draft = before.record, before.prompt.for_gm, before.record.draft()
    move, place = Move(context.dice, context.library), draft.place
    machine.play(draft, before.prompt, action, move)
    first_event = history.next_number(context.db, record)
    context.log(record, move.events[:1], as_gm=by_gm)
    # The steps that then run by themselves are the game's doing, whoever pressed.
    for event in move.events[1:]:
        history.append(context.db, record, history.LoggedEvent(context.now, None, None, event))
    _remember(context, record, move)

    moved_on = draft.place != place or any(event.kind != "renamed" for event in move.events)
    decided = waiting_request(context, record) if by_gm and moved_on else None
    # Back undoes a player's choice: never a roll, and never anything that a GM has seen.
    choice = Undoable(first_event, shown, record.state).stored()
    choices = f"{record.undo}\n{choice}".strip() if moved_on else record.undo
    replaced = _about_to_be_replaced(context, record, draft)
    session = _settle(context, record, draft, "" if move.rolled or by_gm else choices)
    players_channel_id = decided.channel_id if decided else context.channel_id
    asked = _ask_if_due(context, session, players_channel_id) if session and moved_on else None
    return Moved(record, session, move.events, first_event, moved_on, decided, asked, replaced)


def latest_choice(record: Record) -> Undoable:
    if not record.undo:
        raise Refusal("There is no choice to undo. A roll always stands.")
    return Undoable.read(record.undo.rpartition("\n")[2])


def undo(context: Context, current: Session) -> tuple[Session, Undoable]:
    record = current.record
    choice = latest_choice(record)
    draft = machine.go_back(record.draft(), Draft.load(record.game, choice.state))
    session = _save(context, record, draft, record.undo.rpartition("\n")[0])
    context.log(record, [Event("back", session.prompt.title)])
    history.mark_undone(context.db, record, choice.first_event)
    return session, choice


def take_back(context: Context, record: Record) -> Session:
    """Leave a GM's step for the one that a GM could send it back to."""
    draft = record.draft()
    machine.take_back(draft, Move(context.dice, context.library))
    return _save(context, record, draft, "")


def discard(context: Context, record: Record) -> None:
    if record.draft().has_rolled:
        history.count_attempt(context.db, record, discarded=1)
    characters.delete(context.db, record)


def waiting_request(context: Context, record: Record) -> Request | None:
    return next(iter(requests.for_character(context.db, record)), None)


def _prompt(context: Context, draft: Draft) -> Prompt:
    prompt = machine.prompt(draft, context.library)
    assert prompt is not None
    return prompt


def _settle(context: Context, record: Record, draft: Draft, choices: str) -> Session | None:
    """Save the draft, or the character if it is finished."""
    if not draft.step:
        _finish(context, record, draft)
        return None
    return _save(context, record, draft, choices)


def _save(context: Context, record: Record, draft: Draft, undo: str) -> Session:
    prompt = _prompt(context, draft)
    step = f"step {prompt.step} of {prompt.steps}, {prompt.title}"
    characters.save_draft(
        context.db, record, draft, step, context.now, "" if prompt.for_gm else undo
    )
    prompt_cache.remember(record, context.library, prompt)
    return Session(record, prompt)


def _ask_if_due(context: Context, session: Session, channel_id: int) -> Request | None:
    if not session.prompt.for_gm:
        return None
    title = session.prompt.title
    return requests.add(context.db, session.record, "creation", title, channel_id, context.now)


def _remember(context: Context, record: Record, move: Move) -> None:
    """Keep what a GM granted, and what they made up on a review while there is room."""
    for catalogue, grant in move.granted:
        grants.add(context.db, record, catalogue.id, grant)
    invented: dict[str, tuple[Catalogue, list[Entry]]] = {}
    for catalogue, entry in move.invented:
        invented.setdefault(catalogue.id, (catalogue, []))[1].append(entry)
    for catalogue, entries in invented.values():
        held = context.library.everything(catalogue)
        new = unheard_of(entries, held)
        if new and len(held) + len(new) <= limits.LIBRARY_ENTRIES:
            context.save_to_library(catalogue, new)


def _about_to_be_replaced(context: Context, record: Record, draft: Draft) -> str:
    if draft.step or not draft.alive:
        return ""
    active = characters.active(context.db, record.scope, record.owner_id)
    return active.name if active and active.status == "ready" else ""


def _finish(context: Context, record: Record, draft: Draft) -> None:
    character = machine.finish(draft)
    character.earlier_attempts = history.attempts(context.db, record)
    if character.died_in_creation:
        character.promised = Promised(bonuses=draft.bonuses, offered=draft.offered)
    characters.save(context.db, record, character)
    if character.alive:
        history.clear_attempts(context.db, record)
        characters.activate(context.db, record)
    else:
        history.count_attempt(context.db, record, died=1)
