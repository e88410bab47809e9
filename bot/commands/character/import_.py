"""`/character import`: a character from a file, for a GM to approve."""

from functools import partial

import discord

from bot.commands import approvals, sheet
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store import characters, requests
from bot.store.characters import Record
from bot.store.requests import Request
from bot.ui.components import button, pager
from bot.ui.embeds import AMBER, block
from bot.ui.sheets import sheet_pages
from rules.events import Event
from rules.games import GAMES
from rules.imports import check_size, read_character
from rules.refusal import Refusal
from rules.sheet import prose


async def download(file: discord.Attachment) -> bytes:
    check_size(file.size)
    return await file.read()


@saves
def receive(context: Context, file: bytes) -> Reply:
    context.require_room(context.user_id)
    approvals.require_room(context)
    character = read_character(file)
    game = GAMES[character.game]
    if all(offer.game is not game for offer in context.settings.offers()):
        raise Refusal(f"This server’s GMs have switched {game.title} off.")
    owner = (context.server_id, context.user_id, context.user_name)
    record = characters.add(context.db, *owner, game, "pending", "imported")
    characters.save(context.db, record, character, status="pending")
    context.log(record, [Event("import", "Imported from a file")])
    request = requests.add(context.db, record, "import", "Import", context.channel_id, context.now)
    return [
        Send(Message([approvals.SENT], private=True)),
        approvals.announce(context, request, card(context, request, record)),
    ]


def card(context: Context, request: Request, record: Record, page: int = 0) -> Message:
    character = record.character()
    caution = "It is legal, but a file can be edited, and its dice can’t be checked."
    first = [
        block(prose("Imported from a file", caution)),
        block(prose("More than creation gives", *character.beyond_creation())),
        approvals.who_can_act(context),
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
def turn_page(context: Context, request_id: int, page: int) -> Reply:
    return [Update(card(context, *approvals.pending(context, request_id), page))]


@control("import!")
@saves
def approve(context: Context, request_id: int) -> Reply:
    request, record = approvals.pending(context, request_id)
    character = record.character()
    characters.save(context.db, record, character)
    if character.fate == "ready":
        characters.activate(context.db, record)
    event = Event("import_approved", "Import approved", mood="good")
    context.log(record, [event], as_gm=True)
    verdict = approvals.decision(context, record, [event])
    return approvals.conclude(
        context, request, verdict, [sheet.message(record, character, is_new=True)]
    )
