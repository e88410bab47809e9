"""`/gm npc`: complete characters in bulk, to keep or to hand to a player."""

from dataclasses import replace

from bot import permissions
from bot.commands import sheet
from bot.interactions.context import Context
from bot.interactions.custom_ids import payload
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store import characters
from bot.store.characters import Record
from bot.ui.components import Row, button, member_menu, menu
from bot.ui.embeds import bold, notice
from bot.ui.text import escape, user
from rules.engine import Plan
from rules.events import Event
from rules.games import GAMES
from rules.parsing.text import tidy
from rules.premade import generate
from rules.prompts import Option
from rules.refusal import Refusal

# Unkept NPCs are stored so that their buttons survive a restart. Older ones make way.
_MOST_UNKEPT = 50


@saves
def make(
    context: Context,
    game_id: str,
    count: int,
    method_id: str | None,
    terms: int | None,
    public: bool,
) -> Reply:
    permissions.require_gm(context)
    game = GAMES[game_id]
    plan = Plan(context.dice, terms, library=context.library)
    ids = []
    for _ in range(count):
        character, events = generate(game, method_id, context.settings.rules_for(game), plan)
        owner = (context.server_id, context.user_id, context.user_name)
        record = characters.add(context.db, *owner, game, "offered", "npc")
        characters.save(context.db, record, character, status="offered")
        context.log(record, events)
        ids.append(record.id)
    characters.drop_old_unkept(context.db, context.server_id, context.user_id, _MOST_UNKEPT)
    return [Send(replace(_batch(context, context.user_id, ids[0], ids[-1]), private=not public))]


def _batch(context: Context, gm_id: int, first: int, last: int, chosen: int = 0) -> Message:
    """One sheet in full, under a list of those in its batch that are still free."""
    listings = characters.unkept(context.db, context.server_id, gm_id, first, last)
    if not listings:
        return Message([notice("None of these are left", "/gm npc makes more.")])
    record = context.record(chosen if chosen in (c.id for c in listings) else listings[0].id)
    embeds = sheet.pages(record, record.character())[:1]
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
    if record.status != "offered":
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
    (chosen,) = context.values
    resolved = payload(context.interaction)["resolved"]
    account, member = resolved["users"][chosen], resolved.get("members", {}).get(chosen)
    if member is None or account.get("bot"):
        raise Refusal("Choose a person who is on this server.")
    player_id = int(chosen)
    context.require_room(player_id)
    name = tidy(member.get("nick") or account.get("global_name") or "") or account["username"]
    character = record.character()
    characters.transfer(context.db, record, player_id, name, "premade")
    characters.save(context.db, record, character)
    characters.activate(context.db, record)
    context.log(record, [Event("handed", "Handed to a player")], as_gm=True)
    gift, card = sheet.welcome(record, character)
    gift = replace(gift, content=f"{user(player_id)} this character is yours.", ping_user=player_id)
    rest = _batch(context, gm_id, first, last) if gm_id else Message([notice("Handed over")])
    return [Update(rest), Send(gift), Send(card)]
