"""`/gm library`: a server's own skills, techniques and skill groups."""

import hashlib
from functools import partial

from bot import permissions
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.ui.components import button, menu, page_count, pager
from bot.ui.embeds import AMBER, bold, notice, pages
from bot.ui.text import clip, escape
from rules import limits
from rules.library import Entry, Shelf, unheard_of
from rules.parsing.text import counted, fold
from rules.prompts import Field, Form, Option
from rules.refusal import Refusal

_PER_PAGE = 15


def _shelves(context: Context) -> dict[str, Shelf]:
    return {shelf.id: shelf for game in context.games.values() for shelf in game.shelves.values()}


def _shelf(context: Context, shelf_id: str) -> Shelf:
    permissions.require_gm(context)
    return _shelves(context)[shelf_id]


def _handle(entry: Entry) -> str:
    """Stands for an entry in a control's id, where its key might not fit."""
    return hashlib.blake2s(entry.key.encode(), digest_size=8).hexdigest()


def _entry(context: Context, shelf: Shelf, handle: str) -> Entry:
    return next(entry for entry in context.library.everything(shelf) if _handle(entry) == handle)


def _line(entry: Entry) -> str:
    name = f"~~{escape(entry.name)}~~ (hidden)" if entry.hidden else bold(entry.name)
    return f"{name} · {escape(clip(entry.note, 100))}" if entry.note else name


def _panel(context: Context, shelf: Shelf, page: int = 0, news: str = "") -> Message:
    entries = sorted(context.library.everything(shelf), key=lambda entry: entry.name.casefold())
    count = page_count(len(entries), _PER_PAGE)
    page %= count
    shown = entries[page * _PER_PAGE :][:_PER_PAGE]
    embeds = pages(
        shelf.title,
        escape(news),
        [(f"{len(entries)} in all", "\n".join(map(_line, shown)))],
        colour=AMBER,
        footer="Characters keep what they already have.",
    )
    shelves = [
        Option(other.id, other.title) for other in _shelves(context).values() if other is not shelf
    ]
    options = [Option(_handle(entry), entry.name, entry.note) for entry in shown]
    rows = [
        menu("Choose another list…", pick_shelf.id(), shelves),
        menu("Rename or hide…", pick_entry.id(shelf.id, page), options),
        [
            button("Add…", add.id(shelf.id), "forward"),
            *pager(page, count, partial(turn_page.id, shelf.id)),
        ],
    ]
    return Message(embeds, rows, private=True)


def show(context: Context) -> Reply:
    return [Send(_panel(context, _shelf(context, next(iter(_shelves(context))))))]


@control("library.shelf")
def pick_shelf(context: Context) -> Reply:
    return [Update(_panel(context, _shelf(context, context.values[0])))]


@control("library")
def turn_page(context: Context, shelf_id: str, page: int) -> Reply:
    return [Update(_panel(context, _shelf(context, shelf_id), page))]


@control("library.entry")
def pick_entry(context: Context, shelf_id: str, page: int) -> Reply:
    entry = _entry(context, _shelf(context, shelf_id), context.values[0])
    place = (shelf_id, page, _handle(entry))
    buttons = [
        button("Rename…", rename.id(*place), "forward"),
        button("Show", hide.id(*place, 0))
        if entry.hidden
        else button("Hide", hide.id(*place, 1), "refuse"),
        button("Back", turn_page.id(shelf_id, page)),
    ]
    return [Update(Message([notice(entry.name, escape(entry.note), AMBER)], [buttons]))]


@control("library.hide")
@saves
def hide(context: Context, shelf_id: str, page: int, handle: str, hidden: int) -> Reply:
    shelf = _shelf(context, shelf_id)
    entry = _entry(context, shelf, handle)
    context.save_to_library(shelf, [entry._replace(hidden=bool(hidden))])
    if len(context.library.offered(shelf)) < shelf.fewest:
        raise Refusal(f"Creation needs at least {shelf.fewest} of these. Add another first.")
    news = f"{entry.name} is {'hidden' if hidden else 'on offer again'}."
    return [Update(_panel(context, shelf, page, news))]


def _add_form(shelf: Shelf) -> Form:
    field = Field(
        "list", "Type one, or paste a list", limits.FORM_TEXT, hint=shelf.example, lines=True
    )
    return Form("add", f"Add {shelf.title}", [field])


@control("library.add")
def add(context: Context, shelf_id: str) -> Reply:
    return [Open(add.id(shelf_id), _add_form(_shelf(context, shelf_id)))]


@add.submit
def submit_list(context: Context, shelf_id: str) -> Reply:
    shelf = _shelf(context, shelf_id)
    pasted = shelf.parse(_add_form(shelf).read(context.fields)["list"]).entries
    if not pasted:
        raise Refusal(f"There are no names in that. Write it as: {shelf.example}")
    held = context.library.everything(shelf)
    new = unheard_of(pasted, held)
    if len(held) + len(new) > limits.LIBRARY_ENTRIES:
        room = limits.LIBRARY_ENTRIES - len(held)
        raise Refusal(
            f"A list holds {limits.LIBRARY_ENTRIES:,} entries, so there is room for {room}."
        )
    context.save_to_library(shelf, new)
    news = f"Added {len(new)}."
    if repeats := len(pasted) - len(new):
        news += f" Skipped {counted(repeats, 'name')} already listed; pick one below to change it."
    return [Update(_panel(context, shelf, 0, news))]


def _rename_form(entry: Entry) -> Form:
    fields = [
        Field("name", "Name", limits.LABEL, entry.name),
        Field("note", "Details", limits.SENTENCE, entry.note, required=False),
    ]
    return Form("rename", "Rename", fields)


@control("library.rename")
def rename(context: Context, shelf_id: str, page: int, handle: str) -> Reply:
    entry = _entry(context, _shelf(context, shelf_id), handle)
    return [Open(rename.id(shelf_id, page, handle), _rename_form(entry))]


@rename.submit
def submit_name(context: Context, shelf_id: str, page: int, handle: str) -> Reply:
    shelf = _shelf(context, shelf_id)
    entry = _entry(context, shelf, handle)
    typed = _rename_form(entry).read(context.fields)
    parsed = shelf.parse(f"{typed['name']}: {typed['note']}").entries
    if len(parsed) != 1 or fold(parsed[0].name) != fold(typed["name"]):
        raise Refusal("Commas, semicolons and colons separate entries, so a name can’t hold one.")
    others = [other for other in context.library.everything(shelf) if other is not entry]
    if not unheard_of(parsed, others):
        raise Refusal(f"There is already an entry called “{typed['name']}”.")
    context.save_to_library(shelf, [entry._replace(name=parsed[0].name, note=parsed[0].note)])
    return [Update(_panel(context, shelf, page, f"Saved {parsed[0].name}."))]
