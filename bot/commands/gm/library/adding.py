"""Adding entries from a pasted list, which is shown first if it could mean two things."""

from collections.abc import Sequence

from bot.commands.gm.library import panel
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Reply, Stale, Update
from bot.interactions.routes import control, fingerprint, saves
from bot.store import refused_forms
from bot.ui.components import button, pager
from bot.ui.embeds import AMBER, pages
from rules import limits
from rules.library import Entry, Shelf, unheard_of
from rules.parsing.text import counted
from rules.prompts import Field, Form
from rules.refusal import Refusal


def _form(shelf: Shelf, text: str = "") -> Form:
    label = "Type one, or paste a list"
    field = Field("list", label, limits.FORM_TEXT, text, shelf.example, lines=True)
    return Form("add", f"Add {shelf.title}", [field])


@control(panel.ADD)
def add(context: Context, shelf_handle: str) -> Reply:
    return [Open(add.id(shelf_handle), _form(panel.shelf_for(context, shelf_handle)))]


@add.submit
def submit_list(context: Context, shelf_handle: str) -> Reply:
    shelf = panel.shelf_for(context, shelf_handle)
    text = _form(shelf).read(context.fields)["list"]
    entries, ambiguous = shelf.parse(text)
    if not entries:
        raise Refusal(f"There are no names in that. Write it as: {shelf.example}")
    if not ambiguous:
        return _save(context, shelf, entries)
    # It waits where a refused form does, so it survives a restart and goes with /mydata.
    waiting = refused_forms.Refused("", dict(context.fields))
    refused_forms.keep(context.db, *_place(context, shelf_handle), waiting)
    return [Update(_reading(shelf, entries, 0))]


def _place(context: Context, shelf_handle: str) -> tuple[int, int, str]:
    return context.user_id, context.server_id, add.id(shelf_handle)


def _reading(shelf: Shelf, entries: Sequence[Entry], page: int) -> Message:
    embeds = pages(
        "Is this what you meant?",
        f"That could be read in two ways. I read {counted(len(entries), 'entry', 'entries')}, "
        "and have saved nothing yet. One entry a line is always clear.",
        [("As read", "\n".join(map(panel.line, entries)))],
        colour=AMBER,
        author=shelf.title,
    )
    page %= len(embeds)
    here, seen = panel.handle_of(shelf), fingerprint(entries)
    buttons = [
        button("Save these", confirm.id(here, seen), "forward"),
        button("Edit…", edit.id(here, seen)),
        button("Cancel", panel.turn_page.id(here, 0)),
        *pager(page, len(embeds), lambda to: turn_page.id(here, seen, to)),
    ]
    return Message([embeds[page]], [buttons])


def _waiting(context: Context, shelf_handle: str, seen: str) -> tuple[Shelf, str, list[Entry]]:
    shelf = panel.shelf_for(context, shelf_handle)
    if waiting := refused_forms.get(context.db, *_place(context, shelf_handle)):
        text = _form(shelf).read(waiting.fields)["list"]
        if fingerprint(entries := shelf.parse(text).entries) == seen:
            return shelf, text, entries
    raise Stale(
        "That list is not waiting any more: it was saved, or you have sent another form since.",
        panel.message(context, shelf),
    )


@control("library.read")
def turn_page(context: Context, shelf_handle: str, seen: str, page: int) -> Reply:
    shelf, _, entries = _waiting(context, shelf_handle, seen)
    return [Update(_reading(shelf, entries, page))]


@control("library.edit")
def edit(context: Context, shelf_handle: str, seen: str) -> Reply:
    shelf, text, _ = _waiting(context, shelf_handle, seen)
    return [Open(add.id(shelf_handle), _form(shelf, text))]


@control("library.add!")
@saves
def confirm(context: Context, shelf_handle: str, seen: str) -> Reply:
    shelf, _, entries = _waiting(context, shelf_handle, seen)
    refused_forms.forget(context.db, context.user_id, context.server_id)
    return _save(context, shelf, entries)


def _save(context: Context, shelf: Shelf, pasted: Sequence[Entry]) -> Reply:
    held = context.library.everything(shelf)
    new = unheard_of(pasted, held)
    if len(held) + len(new) > limits.LIBRARY_ENTRIES:
        room = max(limits.LIBRARY_ENTRIES - len(held), 0)
        raise Refusal(
            f"A list holds {limits.LIBRARY_ENTRIES:,} entries, so there is room for {room}."
        )
    context.save_to_library(shelf, new)
    news = f"Added {len(new)}."
    if repeats := len(pasted) - len(new):
        news += f" Skipped {counted(repeats, 'name')} already listed; pick one below to change it."
    return [Update(panel.message(context, shelf, 0, news))]
