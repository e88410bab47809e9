"""`/character export` and `/character import`."""

from functools import partial

from bot import exports
from bot.features import approvals, lookup, sheet
from bot.replies import Message, Reply, Send, Update
from bot.routes import control, saves
from bot.store import characters, requests
from bot.store.characters import Record
from bot.store.requests import Request
from bot.ui.controls import button, pager
from bot.ui.embeds import AMBER, block
from bot.ui.sheets import sheet_pages
from bot.visit import Visit
from rules.events import Event
from rules.games import GAMES
from rules.imports import read_character
from rules.refusal import Refusal
from rules.sheet import prose


def export(visit: Visit, typed: str | None, file_format: exports.Format) -> Reply:
    return [Send(sheet.file(lookup.find(visit, typed).character(), file_format))]


@saves
def receive(visit: Visit, file: bytes) -> Reply:
    visit.require_room(visit.user_id)
    approvals.require_room(visit)
    character = read_character(file)
    game = GAMES[character.game]
    if all(offer.game is not game for offer in visit.settings.offers()):
        raise Refusal(f"This server’s GMs have switched {game.title} off.")
    owner = (visit.server_id, visit.user_id, visit.user_name)
    record = characters.add(visit.db, *owner, game, "pending", "imported")
    characters.save(visit.db, record, character, status="pending")
    visit.log(record, [Event("import", "Imported from a file")])
    request = requests.add(visit.db, record, "import", "Import", visit.channel_id, visit.now)
    return [
        Send(Message([approvals.SENT], private=True)),
        approvals.announce(visit, request, card(visit, request, record)),
    ]


def card(visit: Visit, request: Request, record: Record, page: int = 0) -> Message:
    character = record.character()
    caution = "It is legal, but a file can be edited, and its dice can’t be checked."
    first = [
        block(prose("Imported from a file", caution)),
        block(prose("More than creation gives", *character.beyond_creation())),
        approvals.who_can_act(visit),
    ]
    author = f"{record.owner_name} · {record.game.title}"
    embeds = sheet_pages(character, author, str(character.earlier_attempts), first)
    page %= len(embeds)
    embeds[page].colour = AMBER
    buttons = [
        button("Approve", approve.id(request.id), "approve"),
        button("Send back…", approvals.send_back.id(request.id), "refuse"),
        *pager(page, len(embeds), partial(turn_page.id, request.id)),
    ]
    return Message([embeds[page]], [buttons])


@control("import.page")
def turn_page(visit: Visit, request_id: int, page: int) -> Reply:
    return [Update(card(visit, *approvals.pending(visit, request_id), page))]


@control("import!")
@saves
def approve(visit: Visit, request_id: int) -> Reply:
    request, record = approvals.pending(visit, request_id)
    character = record.character()
    characters.save(visit.db, record, character)
    if character.fate == "ready":
        characters.activate(visit.db, record)
    event = Event("import_approved", "Import approved", mood="good")
    visit.log(record, [event], as_gm=True)
    verdict = approvals.decision(visit, record, [event])
    return approvals.conclude(
        visit, request, verdict, [sheet.message(record, character, is_new=True)]
    )
