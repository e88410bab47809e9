"""`/character list`: a member's characters, the dead and the retired included."""

from functools import partial

from bot import permissions
from bot.commands import lookup, sheet
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control
from bot.store import character_lists, characters
from bot.store.characters import FINISHED, THE_GMS
from bot.ui.components import Row, button, menu, paged, pager
from bot.ui.embeds import bold, pages
from bot.ui.text import escape
from rules.prompts import Option

_PER_PAGE = 10
_MARKS = {"dead": "dead", "retired": "retired", "pending": "waiting for a GM"}


def _list(context: Context, owner_id: int, page: int) -> Message:
    if owner_id == THE_GMS:
        permissions.require_gm(context)
    listings = lookup.owned(context, owner_id, with_pending=True)
    shown, page, count = paged(listings, page, _PER_PAGE)
    active = lookup.active(context, context.user_id if owner_id == THE_GMS else owner_id)
    names = lookup.told_apart(listings)
    lines, options = [], []
    for listing in shown:
        marks = [
            "active" if active and active.id == listing.id else "",
            _MARKS.get(listing.status, ""),
        ]
        about = " · ".join(filter(None, [listing.game_title, listing.summary]))
        lines.append(
            " · ".join(filter(None, [bold(names[listing.id]), *marks])) + f"\n{escape(about)}"
        )
        if listing.status in FINISHED:
            options.append(Option(str(listing.id), names[listing.id], about))
    if characters.in_creation(context.db, context.scope, owner_id):
        lines.append("One more is being made: /newchar goes back to it.")
    title = f"{listings[0].owner_name}’s characters" if listings else "Characters"
    title, maker = ("NPCs", "/gm npc") if owner_id == THE_GMS else (title, "/newchar")
    body = "\n\n".join(lines) or f"None yet. {maker} makes one."
    rows = [
        menu("Open a sheet…", open_sheet.id(), options),
        [*pager(page, count, partial(turn_page.id, owner_id)), *_npc_buttons(context, owner_id)],
    ]
    return Message(pages(title, body), rows, private=True)


def _npc_buttons(context: Context, owner_id: int) -> Row:
    if owner_id != context.user_id or not permissions.sees_npcs(context):
        return []
    count = character_lists.count_npcs(context.db, context.scope)
    return [button(f"NPCs ({count})", turn_page.id(THE_GMS, 0))] if count else []


def show(context: Context, owner_id: int | None) -> Reply:
    return [Send(_list(context, owner_id or context.user_id, 0))]


@control("list")
def turn_page(context: Context, owner_id: int, page: int) -> Reply:
    return [Update(_list(context, owner_id, page))]


@control("list.open")
def open_sheet(context: Context) -> Reply:
    record = lookup.visible(context, int(context.values[0]))
    return [Send(sheet.message(context, record).privately())]
