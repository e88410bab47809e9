"""A member's characters: listing, switching, retiring and deleting."""

from functools import partial

from bot import permissions
from bot.commands import approvals, confirm, lookup, play, sheet
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store import characters, history, requests
from bot.store.characters import FINISHED
from bot.ui.components import menu, page_count, pager
from bot.ui.embeds import bold, notice, pages
from bot.ui.text import escape
from rules.events import Event
from rules.games import GAMES
from rules.prompts import Option
from rules.refusal import Refusal

_PER_PAGE = 10
_MARKS = {"dead": "dead", "retired": "retired", "pending": "waiting for a GM"}


def _list(context: Context, owner_id: int, page: int) -> Message:
    listings = lookup.owned(context, owner_id, with_pending=True)
    count = page_count(len(listings), _PER_PAGE)
    page %= count
    active = characters.active(context.db, context.server_id, owner_id)
    lines, options = [], []
    for listing in listings[page * _PER_PAGE :][:_PER_PAGE]:
        marks = [
            "active" if active and active.id == listing.id else "",
            "NPC" if listing.origin == "npc" else "",
            _MARKS.get(listing.status, ""),
        ]
        about = f"{GAMES[listing.game_id].title} · {listing.summary}"
        lines.append(" · ".join(filter(None, [bold(listing.name), *marks])) + f"\n{escape(about)}")
        if listing.status in FINISHED:
            options.append(Option(str(listing.id), listing.name, about))
    if characters.in_creation(context.db, context.server_id, owner_id):
        lines.append("One more is being made: /newchar goes back to it.")
    body = "\n\n".join(lines) or "None yet. /newchar makes one."
    title = f"{listings[0].owner_name}’s characters" if listings else "Characters"
    rows = [
        menu("Open a sheet…", open_sheet.id(), options),
        pager(page, count, partial(turn_page.id, owner_id)),
    ]
    return Message(pages(title, body), rows, private=True)


def show(context: Context, owner_id: int | None) -> Reply:
    return [Send(_list(context, owner_id or context.user_id, 0))]


@control("list")
def turn_page(context: Context, owner_id: int, page: int) -> Reply:
    return [Update(_list(context, owner_id, page))]


@control("list.open")
def open_sheet(context: Context) -> Reply:
    record = lookup.visible(context, int(context.values[0]))
    return [Send(sheet.message(record, record.character()).privately())]


@saves
def switch(context: Context, typed: str) -> Reply:
    record = lookup.find(context, typed)
    permissions.require_owner(context, record)
    if record.status != "ready":
        raise Refusal(f"{record.name} is {record.status}. You can still see them with /sheet.")
    characters.activate(context.db, record)
    embed = notice(f"{record.name} is now active", "/sheet, /check and /track use this character.")
    return [Send(Message([embed], private=True))]


@saves
def retire(context: Context, typed: str | None) -> Reply:
    record = lookup.find(context, typed)
    permissions.require_owner(context, record, or_gm=True)
    if record.status != "ready":
        raise Refusal(f"{record.name} is already {record.status}.")
    character = record.character()
    character.retired = True
    return [Send(play.undoable(context, record, character, Event("retire", "Retired")))]


def ask_to_delete(context: Context, typed: str) -> Reply:
    record = lookup.find(context, typed)
    permissions.require_owner(context, record)
    warning = "The history goes too, for good. You get the sheet as a file that can be imported."
    return confirm.ask(f"Delete {record.name}?", warning, "Delete", delete.id(record.id))


@control("delete!")
@saves
def delete(context: Context, character_id: int) -> Reply:
    record = lookup.visible(context, character_id)
    permissions.require_owner(context, record)
    character = record.character()
    withdrawn = approvals.withdraw(requests.for_character(context.db, record))
    if record.origin == "made" and character.alive:
        # Otherwise finishing and deleting would be a way to reroll unseen.
        earlier = character.earlier_attempts
        history.count_attempt(
            context.db, record, died=earlier.died, discarded=earlier.discarded + 1
        )
    characters.delete(context.db, record)
    keepsake = sheet.file(character, "json", "Keep this file: /character import reads it.")
    return [Update(Message([notice(f"{record.name} is deleted")])), Send(keepsake), *withdrawn]
