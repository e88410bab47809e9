"""Starting, resuming and discarding a character."""

from collections.abc import Callable
from dataclasses import replace

import discord

from bot.features import approvals, confirm, wizard
from bot.features.wizard import Session
from bot.replies import Edit, InThread, Message, Reply, Send, Step, Update
from bot.routes import control, saves
from bot.store import characters, history, requests
from bot.store.characters import Record
from bot.store.servers import Offer
from bot.ui import text
from bot.ui.controls import button, in_rows
from bot.ui.embeds import notice, pages
from bot.visit import Visit
from rules.games import GAMES
from rules.refusal import Refusal
from rules.text import listed


@saves
def start(visit: Visit, game_id: str | None, method_id: str | None) -> Reply:
    if record := characters.in_creation(visit.db, visit.server_id, visit.user_id):
        return [Send(_resumed(visit, record))]
    offers = _offers(visit, game_id, method_id)
    if len(offers) == 1:
        return _begin(visit, offers[0], Send)
    blocks = [(text.escape(offer.title), text.escape(offer.method.summary)) for offer in offers]
    embeds = pages("Which game?", "", blocks, author=f"{visit.user_name} · new character")
    buttons = [
        button(offer.title, choose.id(visit.user_id, offer.id), "forward") for offer in offers
    ]
    return [Send(Message(embeds, in_rows(buttons)))]


def _offers(visit: Visit, game_id: str | None, method_id: str | None) -> list[Offer]:
    if game_id and method_id:
        GAMES[game_id].method(method_id)
    on_offer = visit.settings.offers()
    offers = [
        offer
        for offer in on_offer
        if game_id in (None, offer.game.id) and method_id in (None, offer.method.id)
    ]
    if not offers:
        others = listed([f"“{offer.title}”" for offer in on_offer], "or")
        raise Refusal(f"This server’s GMs have switched that off. You can make {others}.")
    return offers


def _resumed(visit: Visit, record: Record) -> Message:
    session = Session.of(visit, record)
    state = "This is waiting for a GM." if session.prompt.for_gm else "Here is where you left off."
    content = f"{state} To make a different character, discard this one."
    return replace(wizard.panel(visit, session, resumed=True), content=content)


def _begin(visit: Visit, offer: Offer, show: Callable[[Message], Step]) -> Reply:
    visit.require_room(visit.user_id)
    game, method = offer
    owner = (visit.server_id, visit.user_id, visit.user_name)
    record = characters.add(visit.db, *owner, game, "creating", "made")
    session = Session.of(visit, record, game.begin(method.id, visit.settings.rules_for(game)))
    session.save(visit)
    panel = wizard.panel(visit, session)
    if session.prompt.for_gm:
        request = requests.add(
            visit.db, record, "creation", session.prompt.title, visit.channel_id, visit.now
        )
        return [show(Message([approvals.SENT])), approvals.announce(visit, request, panel)]
    if not (visit.settings.threads and isinstance(visit.interaction.channel, discord.TextChannel)):
        return [show(panel)]
    mention = text.user(visit.user_id)
    # A mention is what adds someone to a thread.
    panel = replace(panel, content=f"{mention} this is yours.", ping_user=visit.user_id)
    return [
        show(Message(content=f"{mention} is making a character.")),
        InThread(f"{visit.user_name} · {game.title}", panel),
    ]


@control("new")
@saves
def choose(visit: Visit, owner_id: int, offer_id: str) -> Reply:
    if owner_id != visit.user_id:
        raise Refusal("This is someone else’s new character. Make your own with /newchar.")
    if record := characters.in_creation(visit.db, visit.server_id, visit.user_id):
        return [Send(_resumed(visit, record).privately())]
    game_id, _, method_id = offer_id.partition("/")
    return _begin(visit, _offers(visit, game_id, method_id)[0], Update)


@control(wizard.START_AGAIN)
@saves
def start_again(visit: Visit, character_id: int) -> Reply:
    dead = visit.record(character_id)
    visit.require_owner(dead)
    if record := characters.in_creation(visit.db, visit.server_id, visit.user_id):
        return [Send(_resumed(visit, record).privately())]
    return start(visit, dead.game_id, None)


def _unfinished(visit: Visit, character_id: int) -> Record:
    record = visit.record(character_id)
    visit.require_owner(record)
    if record.status != "creating":
        raise Refusal("That character is finished. Use /character retire or /character delete.")
    return record


@control(wizard.DISCARD)
def ask_to_discard(visit: Visit, character_id: int) -> Reply:
    _unfinished(visit, character_id)
    warning = "Its rolls are lost for good, and your next character shows that it was discarded."
    yes = discard.id(character_id, visit.panel_id)
    return confirm.ask("Discard this character?", warning, "Discard it", yes)


@control("discard!")
@saves
def discard(visit: Visit, character_id: int, panel_id: int) -> Reply:
    record = _unfinished(visit, character_id)
    withdrawn = approvals.withdraw(requests.for_character(visit.db, record))
    history.count_attempt(visit.db, record, discarded=1)
    characters.delete(visit.db, record)
    done = Message([notice("Discarded", "Start another with /newchar.")])
    panel = [Edit(visit.channel_id, panel_id, done)] if panel_id else []
    return [Update(done), *panel, *withdrawn]
