"""An imported character's wait for a GM: its review, and the decision."""

from collections.abc import Sequence
from functools import partial

from bot.commands import approvals, sheet
from bot.commands.character import notes
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Operation, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store import characters, requests
from bot.store.characters import Record
from bot.store.requests import Request
from bot.ui.components import button, pager
from bot.ui.embeds import AMBER, block
from bot.ui.sheets import sheet_pages
from rules.characters.character import Character
from rules.characters.imports import beyond_creation
from rules.history.events import Detail, Event
from rules.prompts import SEND_BACK
from rules.refusal import Refusal
from rules.sheet import prose

_SEND_BACK = SEND_BACK._replace(
    label="Send back and delete this import",
    fields=[
        field._replace(hint="The player keeps their file, and can import it again")
        for field in SEND_BACK.fields
    ],
)


def send(context: Context, imported: Sequence[Character]) -> Reply:
    asked, reviews = zip(*(_ask(context, character) for character in imported), strict=True)
    return [Send(approvals.receipt(context, asked, "/character list")), *reviews]


def _ask(context: Context, character: Character) -> tuple[Request, Operation]:
    context.require_room(context.user_id)
    approvals.require_room(context)
    game = character.game
    if all(offer.game_id != game.id for offer in context.offers):
        raise Refusal(f"{context.place}’s GMs have switched {game.title} off.")
    owner = (context.scope, context.user_id, context.user_name)
    record = characters.add(context.db, *owner, game, "pending", "imported")
    characters.save(context.db, record, character, status="pending")
    context.log(record, [Event("import")])
    request = requests.add(context.db, record, "import", "Import", context.channel_id, context.now)
    return request, approvals.announce(context, request, review(context, request, record))


def review(context: Context, request: Request, record: Record, page: int = 0) -> Message:
    character = record.character()
    caution = "It is legal, but a file can be edited, and its dice can’t be checked."
    first = [
        block(prose("Imported from a file", caution)),
        block(prose("More than creation gives", *beyond_creation(character))),
        approvals.who_can_act(context),
    ]
    author = f"{record.owner_name} · {record.game.title}"
    described = sheet.described(context, record)
    embeds = sheet_pages(described, author, str(character.earlier_attempts), first)
    page %= len(embeds)
    embeds[page].colour = AMBER
    buttons = [
        button("Approve", approve.id(request.id), "approve"),
        button("Send back and delete…", send_back.id(request.id), "refuse"),
        *notes.buttons(record, character),
        *pager(page, len(embeds), partial(turn_page.id, request.id)),
    ]
    return Message([embeds[page]], [buttons])


@control("import.page")
def turn_page(context: Context, request_id: int, page: int) -> Reply:
    return [Update(review(context, *approvals.pending(context, request_id), page))]


@control("import!")
@saves
def approve(context: Context, request_id: int) -> Reply:
    request, record = approvals.pending(context, request_id)
    character = record.character()
    was_active = characters.active(context.db, record.scope, record.owner_id)
    characters.save(context.db, record, character)
    details = []
    if character.fate == "ready":
        characters.activate(context.db, record)
        details = [Detail("replaces_active", was_active.name)] if was_active else []
    event = Event("import_approved", details=details)
    context.log(record, [event], as_gm=True)
    verdict = approvals.decision(context, record, [event])
    return approvals.conclude(
        context,
        request,
        verdict,
        [sheet.message(context, record, is_new=True)],
    )


@control("import.refuse")
def send_back(context: Context, request_id: int) -> Reply:
    approvals.pending(context, request_id)
    return [Open(send_back.id(request_id), _SEND_BACK)]


@send_back.submit
def submit_note(context: Context, request_id: int) -> Reply:
    request, record = approvals.pending(context, request_id)
    note = Detail("note", after=_SEND_BACK.read(context.fields)["note"])
    event = Event("import_sent_back", details=[note, Detail("import_deleted")])
    reply = approvals.conclude(context, request, approvals.decision(context, record, [event]))
    characters.delete(context.db, record)
    return reply
