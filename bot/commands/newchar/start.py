"""Starting, resuming and discarding a character."""

from collections.abc import Callable
from dataclasses import replace

import discord

from bot import permissions, sessions
from bot.commands import approvals, confirm, sheet
from bot.commands.newchar import wizard
from bot.interactions.context import Context
from bot.interactions.replies import Edit, InThread, Message, Operation, Reply, Send, Stale, Update
from bot.interactions.routes import control, saves
from bot.store import characters, requests
from bot.store.characters import Record
from bot.store.servers import Offer
from bot.ui import text
from bot.ui.components import button, in_rows
from bot.ui.embeds import pages
from rules.games import GAMES
from rules.parsing.text import listed
from rules.refusal import Refusal


@saves
def start(context: Context, game_id: str | None, method_id: str | None) -> Reply:
    if record := characters.in_creation(context.db, context.server_id, context.user_id):
        return [Send(_resumed(context, record))]
    offers = _offers(context, game_id, method_id)
    if len(offers) == 1:
        return _begin(context, offers[0], Send)
    blocks = [(text.escape(offer.title), text.escape(offer.method.summary)) for offer in offers]
    embeds = pages("Which game?", "", blocks, author=f"{context.user_name} · new character")
    buttons = [
        button(offer.title, choose.id(context.user_id, offer.id), "forward") for offer in offers
    ]
    return [Send(Message(embeds, in_rows(buttons)))]


def _offers(context: Context, game_id: str | None, method_id: str | None) -> list[Offer]:
    if game_id and method_id:
        GAMES[game_id].method(method_id)
    on_offer = context.settings.offers()
    offers = [
        offer
        for offer in on_offer
        if game_id in (None, offer.game.id) and method_id in (None, offer.method.id)
    ]
    if not offers:
        others = listed([f"“{offer.title}”" for offer in on_offer], "or")
        raise Refusal(f"This server’s GMs have switched that off. You can make {others}.")
    return offers


def _resumed(context: Context, record: Record) -> Message:
    session = sessions.load(context, record)
    state = "This is waiting for a GM." if session.prompt.for_gm else "Here is where you left off."
    content = f"{state} To make a different character, discard this one."
    return replace(wizard.panel(context, session, resumed=True), content=content)


def _begin(context: Context, offer: Offer, show: Callable[[Message], Operation]) -> Reply:
    session, request = sessions.begin(context, offer)
    panel = wizard.panel(context, session)
    if request:
        return [show(Message([wizard.sent(context)])), approvals.announce(context, request, panel)]
    if not (
        context.settings.threads and isinstance(context.interaction.channel, discord.TextChannel)
    ):
        return [show(panel)]
    mention = text.user(context.user_id)
    # A mention is what adds someone to a thread.
    panel = replace(panel, content=f"{mention} this is yours.", ping_user=context.user_id)
    return [
        show(Message(content=f"{mention} is making a character.")),
        InThread(f"{context.user_name} · {offer.game.title}", panel),
    ]


@control("new")
@saves
def choose(context: Context, owner_id: int, offer_id: str) -> Reply:
    if owner_id != context.user_id:
        raise Refusal("This is someone else’s new character. Make your own with /newchar.")
    if record := characters.in_creation(context.db, context.server_id, context.user_id):
        return [Send(_resumed(context, record).privately())]
    game_id, _, method_id = offer_id.partition("/")
    return _begin(context, _offers(context, game_id, method_id)[0], Update)


@control(wizard.START_AGAIN)
@saves
def start_again(context: Context, character_id: int) -> Reply:
    dead = context.record(character_id)
    permissions.require_owner(context, dead)
    if record := characters.in_creation(context.db, context.server_id, context.user_id):
        return [Send(_resumed(context, record).privately())]
    return start(context, dead.game_id, None)


def _unfinished(context: Context, character_id: int) -> Record:
    record = wizard.record_behind(context, character_id)
    permissions.require_owner(context, record)
    if record.status != "creating":
        reason = "That character is finished. Use /character retire or /character delete."
        raise Stale(reason, sheet.message(record, record.character()))
    return record


@control(wizard.DISCARD)
def ask_to_discard(context: Context, character_id: int) -> Reply:
    _unfinished(context, character_id)
    warning = "Its rolls are lost for good, and your next character shows that it was discarded."
    yes = discard.id(character_id, context.panel_id)
    return confirm.ask("Discard this character?", warning, "Discard it", yes)


@control("discard!")
@saves
def discard(context: Context, character_id: int, panel_id: int) -> Reply:
    record = _unfinished(context, character_id)
    withdrawn = approvals.withdraw(requests.for_character(context.db, record))
    sessions.discard(context, record)
    done = wizard.DISCARDED
    panel = [Edit(context.channel_id, panel_id, done)] if panel_id else []
    return [Update(done), *panel, *withdrawn]
