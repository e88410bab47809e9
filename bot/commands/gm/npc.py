"""`/gm npc`: complete characters in bulk, to keep or to hand to a player."""

import asyncio
import time
from dataclasses import replace
from functools import partial

from bot import permissions
from bot.commands import confirm, game_names, sheet
from bot.commands.character import notes
from bot.interactions import picked
from bot.interactions.context import Context, Reader
from bot.interactions.replies import Message, Reply, Send, Update, packed
from bot.interactions.routes import Handler, control, fingerprint, saves
from bot.store import characters
from bot.store.characters import Record
from bot.ui.components import Row, button, member_menu, menu
from bot.ui.embeds import bold, notice
from bot.ui.text import clip, escape, user
from rules.creation.draft import Plan
from rules.creation.premade import HOPELESS, Premade, attempts
from rules.games.game import Game
from rules.history.events import Event
from rules.prompts import Option
from rules.refusal import Refusal

# Unkept NPCs are stored so that their buttons survive a restart. Older ones make way.
_MOST_UNKEPT = 50
_MOST_TRIES = 1000
_TURN_SECONDS = 0.005
_PAUSE_SECONDS = 0.002
# Discord's own limit, which lets a name fit in a control's id.
_LONGEST_NAME = 32
_HANDED_OVER = Message([notice("Handed over")])


async def roll_up(
    read: Reader,
    typed_game: str,
    count: int,
    typed_method: str | None,
    terms: int | None,
) -> list[Premade]:
    """One try at a time, with a pause for other people's clicks: a long career takes many."""

    def chosen(context: Context) -> tuple[Game, str]:
        permissions.require_gm(context)
        offer = game_names.offers(context, typed_game, typed_method)[0]
        return context.games[offer.game_id], offer.method_id

    game, method_id = read(chosen)

    def one_try(context: Context) -> Premade:
        plan = Plan(context.dice, terms, library=context.library)
        return next(attempts(game, method_id, context.settings.rules_for(game), plan))

    made, rested_at = [], time.monotonic()
    for _ in range(_MOST_TRIES):
        if (tried := read(one_try)).character.alive:
            made.append(tried)
        if len(made) == count:
            return made
        if time.monotonic() - rested_at > _TURN_SECONDS:
            await asyncio.sleep(_PAUSE_SECONDS)
            rested_at = time.monotonic()
    raise Refusal(HOPELESS)


def show_batch(*, public: bool) -> Handler[[list[Premade]]]:
    return saves(partial(_store, public=public))


def _store(context: Context, made: list[Premade], *, public: bool) -> Reply:
    game = made[0].character.game
    if game_names.current(context, game.id).version != game.version:
        raise Refusal("That game was replaced just now. Run /gm npc again.")
    ids = []
    for character, events in made:
        owner = (context.scope, context.user_id, context.user_name)
        record = characters.add(context.db, *owner, game, "unkept", "npc")
        characters.save(context.db, record, character, status="unkept")
        context.log(record, events)
        ids.append(record.id)
    characters.drop_old_unkept(context.db, context.scope, context.user_id, _MOST_UNKEPT)
    return [Send(replace(_batch(context, context.user_id, ids[0], ids[-1]), private=not public))]


def _batch(context: Context, gm_id: int, first: int, last: int, chosen: int = 0) -> Message:
    """One sheet in full, under a list of those in its batch that are still free."""
    listings = characters.unkept(context.db, context.scope, gm_id, first, last)
    if not listings:
        return Message([notice("None of these are left", "/gm npc makes more.")])
    record = context.record(chosen if chosen in (c.id for c in listings) else listings[0].id)
    embeds = sheet.pages(record, sheet.described(context, record))[:1]
    batch = (gm_id, first, last)
    rows = [
        member_menu("Hand this one to a player…", hand_over.id(record.id, *batch)),
        [button(f"Keep {record.name}", keep.id(record.id, *batch), "approve")],
    ]
    if len(listings) > 1:
        lines = [f"{bold(c.name)} · {escape(c.summary)}" for c in listings]
        embeds.insert(0, notice(f"{len(listings)} to choose from", "\n".join(lines)))
        options = [Option(str(c.id), c.name, c.summary) for c in listings]
        rows.insert(0, menu("Look at another", look.id(*batch), options, [str(record.id)]))
    return Message(embeds, rows)


def hand_over_menu(record: Record) -> Row:
    return member_menu("Hand this NPC to a player…", hand_over.id(record.id, 0, 0, 0))


@control("npc")
def look(context: Context, gm_id: int, first: int, last: int) -> Reply:
    permissions.require_gm(context)
    return [Update(_batch(context, gm_id, first, last, int(context.values[0])))]


def _npc(context: Context, character_id: int) -> Record:
    record = context.record(character_id)
    permissions.require_npc(context, record)
    return record


@control("npc.keep")
@saves
def keep(context: Context, character_id: int, gm_id: int, first: int, last: int) -> Reply:
    record = _npc(context, character_id)
    if record.status != "unkept":
        raise Refusal(f"{record.name} is already kept. See /character list.")
    context.require_room(context.user_id)
    characters.transfer(context.db, record, context.user_id, context.user_name, "npc")
    characters.save(context.db, record, record.character())
    kept = notice(f"Kept {record.name}", "Only GMs can see an NPC. Find it with /character list.")
    rest = _batch(context, gm_id, first, last)
    if not rest.rows and not context.panel_id:
        return [Update(Message([kept]))]
    return [Update(rest), Send(Message([kept], private=True))]


@control("npc.hand")
@saves
def hand_over(context: Context, character_id: int, gm_id: int, first: int, last: int) -> Reply:
    record = _npc(context, character_id)
    ((chosen, name),) = picked.members(context.interaction).items()
    context.require_room(chosen)
    if record.character().notes:
        return _ask_about_notes(record, chosen, clip(name, _LONGEST_NAME))
    welcome = _give(context, record, chosen, name)
    return [Update(_batch(context, gm_id, first, last) if gm_id else _HANDED_OVER), *welcome]


def _ask_about_notes(record: Record, player_id: int, name: str) -> Reply:
    character = record.character()
    about = (
        f"{bold(name)} can read any notes that come with {bold(record.name)}. Either way, the "
        "history so far stays with the GMs, and erased notes stay in it."
    )
    answer = partial(answer_about_notes.id, record.id, player_id, fingerprint(character.notes))
    buttons = [
        button("Hand over without notes", answer("erase", name), "forward"),
        button("Hand over with notes", answer("keep", name)),
        button("Cancel", confirm.cancel.id()),
    ]
    embeds = [*notes.embeds(record, character), notice("Hand over the notes too?", about)]
    return [Send(message) for message in packed(embeds, [buttons], private=True)]


@control("npc.hand!")
@saves
def answer_about_notes(
    context: Context, character_id: int, player_id: int, seen: str, answer: str, name: str
) -> Reply:
    record = _npc(context, character_id)
    context.require_room(player_id)
    character = record.character()
    if fingerprint(character.notes) != seen:
        changed = notice("Not handed over yet", "The notes have changed. Look at them again.")
        return [Update(Message([changed])), *_ask_about_notes(record, player_id, name)]
    if answer != "keep":
        context.log(record, notes.changed(character, character.without_notes()), as_gm=True)
        characters.save(context.db, record, character.without_notes())
    return [Update(_HANDED_OVER), *_give(context, record, player_id, name)]


def _give(context: Context, record: Record, player_id: int, name: str) -> Reply:
    character = record.character()
    characters.transfer(context.db, record, player_id, name, "premade")
    characters.save(context.db, record, character)
    characters.activate(context.db, record)
    context.log(record, [Event("handed")], as_gm=True)
    gift = sheet.welcome(record, sheet.described(context, record))
    gift = replace(gift, content=f"{user(player_id)} this character is yours.", ping_user=player_id)
    return [Send(gift)]
