"""New NPCs to choose among, and keeping one for the campaign."""

from dataclasses import replace
from functools import partial

from bot import permissions
from bot.commands import game_names, sheet
from bot.commands.gm.npc import handover
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Stale, Update, fits
from bot.interactions.routes import Handler, control, saves
from bot.store import character_lists, characters
from bot.store.characters import THE_GMS, Record
from bot.ui.components import Row, button, member_menu, menu
from bot.ui.embeds import bold, notice
from bot.ui.text import clip, escape
from rules import limits
from rules.characters.sheets import gist_of
from rules.creation.premade import Premade
from rules.prompts import Option
from rules.refusal import Refusal

# Unkept NPCs are stored so that their buttons survive a restart. Older ones make way.
_MOST_UNKEPT = 50
_LONGEST_GIST = 130
_IN_THE_NOTES = "This game makes no use of a concept, so yours is in the notes, for GMs to read."


def show(*, public: bool) -> Handler[[list[Premade]]]:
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
    message = _batch(context, context.user_id, ids[0], ids[-1])
    content = _IN_THE_NOTES if made[0].character.notes else ""
    return [Send(replace(message, content=content, private=not public))]


def _batch(context: Context, gm_id: int, first: int, last: int, chosen: int = 0) -> Message:
    """One sheet in full, under a list of those in its batch that are still free."""
    free = characters.unkept(context.db, context.scope, gm_id, first, last)
    if not free:
        return Message([notice("None of these are left", "/gm npc makes more.")])
    record = context.record(chosen if chosen in (r.id for r in free) else free[0].id)
    embeds = sheet.pages(record, sheet.described(context, record))[:1]
    batch = (gm_id, first, last)
    rows = [
        member_menu("Hand this one to a player…", hand_over.id(record.id, *batch)),
        [button(f"Keep {record.name}", keep.id(record.id, *batch), "approve")],
    ]
    if len(free) > 1:
        options = [Option(str(r.id), r.name, gist_of(r.character())) for r in free]
        # Nothing is ticked, so that this label shows: on a phone the list is out of sight.
        rows.insert(0, menu(f"Look at another of the {len(free)}…", look.id(*batch), options))
        lines = [f"{bold(o.label)}\n{escape(clip(o.note, _LONGEST_GIST))}" for o in options]
        title = f"{len(free)} to choose from"
        listed = [notice(title, "\n".join(lines)), *embeds]
        # Beside a very long sheet, the menu has to do as the list.
        embeds = listed if fits(listed) else [notice(title), *embeds]
    return Message(embeds, rows)


def hand_over_menu(record: Record) -> Row:
    return member_menu("Hand this NPC to a player…", hand_over.id(record.id, 0, 0, 0))


@control("npc")
def look(context: Context, gm_id: int, first: int, last: int) -> Reply:
    permissions.require_gm(context)
    return [Update(_batch(context, gm_id, first, last, int(context.values[0])))]


def _npc(context: Context, character_id: int, gm_id: int, first: int, last: int) -> Record:
    """A batch that still shows one which has been handed over moves on to the rest."""
    record = context.record(character_id)
    permissions.require_gm(context)
    try:
        permissions.require_npc(context, record)
    except Refusal as refusal:
        if gm_id:
            raise Stale(str(refusal), _batch(context, gm_id, first, last)) from None
        raise
    return record


@control("npc.keep")
@saves
def keep(context: Context, character_id: int, gm_id: int, first: int, last: int) -> Reply:
    record = _npc(context, character_id, gm_id, first, last)
    if record.status != "unkept":
        raise Refusal(f"{record.name} is already kept. See /character list.")
    if character_lists.count_npcs(context.db, context.scope) >= limits.NPCS:
        raise Refusal(f"The GMs can keep {limits.NPCS:,} NPCs. Make room with /character delete.")
    characters.transfer(context.db, record, THE_GMS, "The GMs", "npc")
    characters.save(context.db, record, record.character())
    about = "Any GM here can see, roll and delete this NPC. Find it with /character list."
    kept = notice(f"Kept {record.name}", about)
    rest = _batch(context, gm_id, first, last)
    if not rest.rows and not context.panel_id:
        return [Update(Message([kept]))]
    return [Update(rest), Send(Message([kept], private=True))]


@control("npc.hand")
def hand_over(context: Context, character_id: int, gm_id: int, first: int, last: int) -> Reply:
    return handover.ask(context, _npc(context, character_id, gm_id, first, last))
