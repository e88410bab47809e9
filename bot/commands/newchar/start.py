"""Starting a character, or going back to the one in the making."""

from dataclasses import replace

import discord

from bot import permissions, sessions
from bot.commands import game_names
from bot.commands.newchar import choosing, panel, wizard
from bot.interactions.context import Context
from bot.interactions.replies import InThread, Message, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store import characters
from bot.store.characters import Record
from bot.store.games import Offer
from bot.ui import text


@saves
def start(context: Context, typed_game: str | None, typed_method: str | None) -> Reply:
    if record := characters.in_creation(context.db, context.scope, context.user_id):
        return [Send(_resumed(context, record))]
    permissions.require_not_archived(context)
    offers = game_names.offers(context, typed_game, typed_method)
    if len(offers) == 1:
        return _begin(context, offers[0], Send)
    return [Send(choosing.question(context, offers))]


def _resumed(context: Context, record: Record) -> Message:
    session = sessions.load(context, record)
    if session.prompt.for_gm:
        state, current = (
            "This is waiting for a GM.",
            panel.review(context, session, may_discard=True),
        )
    else:
        state = "Here is where you left off."
        # A result that Back could undo is left to the one message that has it.
        first = 0 if record.undo else panel.latest_result(context, record)
        current = panel.grown(context, session, first)[-1]
    return replace(current, content=f"{state} To make a different character, discard this one.")


def _begin(context: Context, offer: Offer, show: type[Send] | type[Update]) -> Reply:
    moved = sessions.begin(context, context.games[offer.game_id], offer.method_id)
    first, *rest = wizard.next_up(context, moved, moved.first_event)
    in_text_channel = isinstance(context.interaction.channel, discord.TextChannel)
    if rest or moved.asked or not (moved.session and context.settings.threads and in_text_channel):
        return [show(first), *map(Send, rest), *wizard.announced(context, moved)]
    mention = text.user(context.user_id)
    # A mention is what adds someone to a thread.
    first = replace(first, content=f"{mention} this is yours.", ping_user=context.user_id)
    return [
        show(Message(content=f"{mention} is making a character.")),
        InThread(f"{context.user_name} · {offer.game_title}", first),
    ]


@control("new")
@saves
def choose(context: Context, owner_id: int, offer_id: str) -> Reply:
    choosing.require_asker(context, owner_id)
    if record := characters.in_creation(context.db, context.scope, context.user_id):
        return [Send(_resumed(context, record).privately())]
    return _begin(context, choosing.chosen(context, offer_id or context.values[0]), Update)


@control("again")
@saves
def start_again(context: Context, character_id: int) -> Reply:
    here, dead = context.scope, context.record(character_id)
    permissions.require_owner(context, dead)
    # It may have been moved since, and the new one is for the table where this button is.
    context.enter(here)
    if record := characters.in_creation(context.db, context.scope, context.user_id):
        return [Send(_resumed(context, record).privately())]
    return start(context, dead.game_id, None)
