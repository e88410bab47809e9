"""Renaming, hiding and deleting one entry."""

import re

from bot.commands.gm.library import panel, waiting
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Reply, Stale, Update
from bot.interactions.routes import control, saves
from bot.store import library
from bot.ui.components import button
from bot.ui.embeds import AMBER, notice
from bot.ui.handles import digest
from bot.ui.text import escape
from rules import limits
from rules.library import Catalogue, Entry, unheard_of
from rules.parsing.text import fold
from rules.prompts import Field, Form
from rules.refusal import Refusal


def _find(context: Context, catalogue_handle: str, page: int, key: str) -> tuple[Catalogue, Entry]:
    catalogue = panel.catalogue_for(context, catalogue_handle)
    for entry in context.library.everything(catalogue):
        if digest(entry.key) == key:
            return catalogue, entry
    raise Stale("That entry has been deleted.", panel.message(context, catalogue, page))


def _is_built_in(catalogue: Catalogue, entry: Entry) -> bool:
    return any(other.key == entry.key for other in catalogue.built_in)


@control(panel.ENTRY)
def pick_entry(context: Context, catalogue_handle: str, page: int) -> Reply:
    place = (catalogue_handle, page, context.values[0])
    catalogue, entry = _find(context, *place)
    is_built_in = _is_built_in(catalogue, entry)
    buttons = [
        button("Rename…", rename.id(*place), "forward"),
        button("Show", hide.id(*place, 0))
        if entry.hidden
        else button("Hide", hide.id(*place, 1), "refuse" if is_built_in else "plain"),
        *([] if is_built_in else [button("Delete", delete.id(*place), "refuse")]),
        button("Back", panel.turn_page.id(catalogue_handle, page)),
    ]
    embed = notice(entry.name, escape(entry.note), AMBER)
    if is_built_in:
        embed.set_footer(text="It comes with the game, so it can be hidden but not deleted.")
    return [Update(Message([embed], [buttons]))]


def _require_others(context: Context, catalogue: Catalogue, entry: Entry) -> None:
    if not entry.hidden and len(context.library.offered(catalogue)) <= catalogue.fewest:
        raise Refusal(f"Creation needs at least {catalogue.fewest} of these. Add another first.")


@control("library.hide")
@saves
def hide(context: Context, catalogue_handle: str, page: int, key: str, hidden: int) -> Reply:
    catalogue, entry = _find(context, catalogue_handle, page, key)
    if hidden:
        _require_others(context, catalogue, entry)
    elif entry._replace(hidden=False) not in catalogue.built_in:
        # A new version of the game may want another shape, such as larger groups.
        catalogue.parse(f"{entry.name}: {entry.note}")
    context.save_to_library(catalogue, [entry._replace(hidden=bool(hidden))])
    news = f"{entry.name} is {'hidden' if hidden else 'on offer again'}."
    reviews = waiting.replace_name(context, catalogue, entry.name, None) if hidden else []
    return [Update(panel.message(context, catalogue, page, news)), *reviews]


@control("library.delete")
@saves
def delete(context: Context, catalogue_handle: str, page: int, key: str) -> Reply:
    catalogue, entry = _find(context, catalogue_handle, page, key)
    if _is_built_in(catalogue, entry):
        return hide.on_click(context, catalogue_handle, page, key, 1)
    _require_others(context, catalogue, entry)
    library.delete(context.db, context.scope, catalogue, entry)
    library.forget_former_names(context.db, context.scope, catalogue, entry)
    del context.library
    # In full, so that a slip can be pasted back.
    news = f"Deleted {': '.join(filter(None, [entry.name, entry.note]))}"
    reviews = waiting.replace_name(context, catalogue, entry.name, None)
    return [Update(panel.message(context, catalogue, page, news)), *reviews]


def _rename_form(entry: Entry) -> Form:
    fields = [
        Field("name", "Name", limits.LABEL, entry.name),
        Field("note", "Details", limits.SENTENCE, entry.note, required=False),
    ]
    return Form("rename", "Rename", fields)


@control("library.rename")
def rename(context: Context, catalogue_handle: str, page: int, key: str) -> Reply:
    _, entry = _find(context, catalogue_handle, page, key)
    return [Open(rename.id(catalogue_handle, page, key), _rename_form(entry))]


@rename.submit
def submit_name(context: Context, catalogue_handle: str, page: int, key: str) -> Reply:
    catalogue, entry = _find(context, catalogue_handle, page, key)
    typed = forms.read_unchanged(context, _rename_form(entry))
    edited = _edited(catalogue, entry, typed["name"], typed["note"])
    others = [other for other in context.library.everything(catalogue) if other is not entry]
    if not unheard_of([edited], others):
        raise Refusal(f"There is already an entry called “{typed['name']}”.")
    if edited.name != entry.name:
        library.keep_former_name(context.db, context.scope, catalogue, entry)
    context.save_to_library(catalogue, [edited])
    reviews = waiting.replace_name(context, catalogue, entry.name, edited.name)
    page = panel.page_of(context, catalogue, edited.name)
    return [Update(panel.message(context, catalogue, page, f"Saved {edited.name}.")), *reviews]


def _edited(catalogue: Catalogue, entry: Entry, name: str, note: str) -> Entry:
    """It is read as one line of a paste, in which a bar would start another column."""
    is_renamed = name != entry.name
    # The name that it has may hold a separator, as “Knowledge: History” does.
    written = name if is_renamed else " ".join(re.findall(r"\w+", name)) or name
    parsed = catalogue.parse(f"{written}: {note.replace('|', '·')}").entries
    if len(parsed) > 1 and (not is_renamed or fold(parsed[0].name) == fold(name)):
        raise Refusal("Those details read as several entries. Write them without the colons.")
    if len(parsed) != 1 or (is_renamed and fold(parsed[0].name) != fold(name)):
        raise Refusal(
            "Commas, semicolons, colons and spaced dashes divide a list, so a new name can’t hold "
            "one."
        )
    return entry._replace(name=parsed[0].name if is_renamed else name, note=parsed[0].note)
