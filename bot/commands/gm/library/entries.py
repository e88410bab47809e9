"""Renaming, hiding and deleting one entry."""

from bot.commands.gm.library import panel, waiting
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Reply, Stale, Update
from bot.interactions.routes import control, saves
from bot.store import library
from bot.ui.components import button
from bot.ui.embeds import AMBER, notice
from bot.ui.handles import digest
from bot.ui.text import escape
from rules import limits
from rules.library import Entry, Shelf, unheard_of
from rules.parsing.text import fold
from rules.prompts import Field, Form
from rules.refusal import Refusal


def _find(context: Context, shelf_handle: str, page: int, key: str) -> tuple[Shelf, Entry]:
    shelf = panel.shelf_for(context, shelf_handle)
    for entry in context.library.everything(shelf):
        if digest(entry.key) == key:
            return shelf, entry
    raise Stale("That entry has been deleted.", panel.message(context, shelf, page))


def _is_built_in(shelf: Shelf, entry: Entry) -> bool:
    return any(other.key == entry.key for other in shelf.built_in)


@control(panel.ENTRY)
def pick_entry(context: Context, shelf_handle: str, page: int) -> Reply:
    place = (shelf_handle, page, context.values[0])
    shelf, entry = _find(context, *place)
    is_built_in = _is_built_in(shelf, entry)
    buttons = [
        button("Rename…", rename.id(*place), "forward"),
        button("Show", hide.id(*place, 0))
        if entry.hidden
        else button("Hide", hide.id(*place, 1), "refuse" if is_built_in else "plain"),
        *([] if is_built_in else [button("Delete", delete.id(*place), "refuse")]),
        button("Back", panel.turn_page.id(shelf_handle, page)),
    ]
    embed = notice(entry.name, escape(entry.note), AMBER)
    if is_built_in:
        embed.set_footer(text="It comes with the game, so it can be hidden but not deleted.")
    return [Update(Message([embed], [buttons]))]


def _require_others(context: Context, shelf: Shelf, entry: Entry) -> None:
    if not entry.hidden and len(context.library.offered(shelf)) <= shelf.fewest:
        raise Refusal(f"Creation needs at least {shelf.fewest} of these. Add another first.")


@control("library.hide")
@saves
def hide(context: Context, shelf_handle: str, page: int, key: str, hidden: int) -> Reply:
    shelf, entry = _find(context, shelf_handle, page, key)
    if hidden:
        _require_others(context, shelf, entry)
    elif entry._replace(hidden=False) not in shelf.built_in:
        # A new version of the game may want another shape, such as larger groups.
        shelf.parse(f"{entry.name}: {entry.note}")
    context.save_to_library(shelf, [entry._replace(hidden=bool(hidden))])
    news = f"{entry.name} is {'hidden' if hidden else 'on offer again'}."
    cards = waiting.replace_name(context, shelf, entry.name, None) if hidden else []
    return [Update(panel.message(context, shelf, page, news)), *cards]


@control("library.delete")
@saves
def delete(context: Context, shelf_handle: str, page: int, key: str) -> Reply:
    shelf, entry = _find(context, shelf_handle, page, key)
    if _is_built_in(shelf, entry):
        return hide.on_click(context, shelf_handle, page, key, 1)
    _require_others(context, shelf, entry)
    library.delete(context.db, context.scope, shelf, entry)
    del context.library
    # In full, so that a slip can be pasted back.
    news = f"Deleted {': '.join(filter(None, [entry.name, entry.note]))}"
    cards = waiting.replace_name(context, shelf, entry.name, None)
    return [Update(panel.message(context, shelf, page, news)), *cards]


def _rename_form(entry: Entry) -> Form:
    fields = [
        Field("name", "Name", limits.LABEL, entry.name),
        Field("note", "Details", limits.SENTENCE, entry.note, required=False),
    ]
    return Form("rename", "Rename", fields)


@control("library.rename")
def rename(context: Context, shelf_handle: str, page: int, key: str) -> Reply:
    _, entry = _find(context, shelf_handle, page, key)
    return [Open(rename.id(shelf_handle, page, key), _rename_form(entry))]


@rename.submit
def submit_name(context: Context, shelf_handle: str, page: int, key: str) -> Reply:
    shelf, entry = _find(context, shelf_handle, page, key)
    typed = _rename_form(entry).read(context.fields)
    parsed = shelf.parse(f"{typed['name']}: {typed['note']}").entries
    if len(parsed) != 1 or fold(parsed[0].name) != fold(typed["name"]):
        raise Refusal("Commas, semicolons and colons separate entries, so a name can’t hold one.")
    others = [other for other in context.library.everything(shelf) if other is not entry]
    if not unheard_of(parsed, others):
        raise Refusal(f"There is already an entry called “{typed['name']}”.")
    context.save_to_library(shelf, [entry._replace(name=parsed[0].name, note=parsed[0].note)])
    cards = waiting.replace_name(context, shelf, entry.name, parsed[0].name)
    return [Update(panel.message(context, shelf, page, f"Saved {parsed[0].name}.")), *cards]
