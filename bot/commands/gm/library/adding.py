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
from rules.library import Catalogue, Entry, unheard_of
from rules.parsing.text import counted, fold, listed
from rules.prompts import Field, Form
from rules.refusal import Refusal


def _form(catalogue: Catalogue, text: str = "") -> Form:
    label = "Type one, or paste a list"
    field = Field("list", label, limits.FORM_TEXT, text, catalogue.example, lines=True)
    return Form("add", f"Add {catalogue.title}", [field])


@control(panel.ADD)
def add(context: Context, catalogue_handle: str) -> Reply:
    return [Open(add.id(catalogue_handle), _form(panel.catalogue_for(context, catalogue_handle)))]


@add.submit
def submit_list(context: Context, catalogue_handle: str) -> Reply:
    catalogue = panel.catalogue_for(context, catalogue_handle)
    text = _form(catalogue).read(context.fields)["list"]
    entries, ambiguous = catalogue.parse(text)
    if not entries:
        raise Refusal(f"There are no names in that. Write it as: {catalogue.example}")
    if not ambiguous:
        return _save(context, catalogue, entries)
    # It waits where a refused form does, so it survives a restart and goes with /mydata.
    waiting = refused_forms.Refused("", dict(context.fields))
    refused_forms.keep(context.db, *_place(context, catalogue_handle), waiting)
    return [Update(_reading(catalogue, entries, 0))]


def _place(context: Context, catalogue_handle: str) -> tuple[int, int, str]:
    return context.user_id, context.server_id, add.id(catalogue_handle)


def _reading(catalogue: Catalogue, entries: Sequence[Entry], page: int) -> Message:
    embeds = pages(
        "Is this what you meant?",
        f"That could be read in two ways. I read {counted(len(entries), 'entry', 'entries')}, "
        "and have saved nothing yet. One entry a line is always clear.",
        [("As read", "\n".join(map(panel.line, entries)))],
        colour=AMBER,
        author=catalogue.title,
    )
    page %= len(embeds)
    here, seen = panel.handle_of(catalogue), fingerprint(entries)
    buttons = [
        button("Save these", confirm.id(here, seen), "forward"),
        button("Edit…", edit.id(here, seen)),
        button("Cancel", panel.turn_page.id(here, 0)),
        *pager(page, len(embeds), lambda to: turn_page.id(here, seen, to)),
    ]
    return Message([embeds[page]], [buttons])


def _waiting(
    context: Context, catalogue_handle: str, seen: str
) -> tuple[Catalogue, str, list[Entry]]:
    catalogue = panel.catalogue_for(context, catalogue_handle)
    if waiting := refused_forms.get(context.db, *_place(context, catalogue_handle)):
        text = _form(catalogue).read(waiting.fields)["list"]
        if fingerprint(entries := catalogue.parse(text).entries) == seen:
            return catalogue, text, entries
    raise Stale(
        "That list is not waiting any more: it was saved, or you have sent another form since.",
        panel.message(context, catalogue),
    )


@control("library.read")
def turn_page(context: Context, catalogue_handle: str, seen: str, page: int) -> Reply:
    catalogue, _, entries = _waiting(context, catalogue_handle, seen)
    return [Update(_reading(catalogue, entries, page))]


@control("library.edit")
def edit(context: Context, catalogue_handle: str, seen: str) -> Reply:
    catalogue, text, _ = _waiting(context, catalogue_handle, seen)
    return [Open(add.id(catalogue_handle), _form(catalogue, text))]


@control("library.add!")
@saves
def confirm(context: Context, catalogue_handle: str, seen: str) -> Reply:
    catalogue, _, entries = _waiting(context, catalogue_handle, seen)
    refused_forms.forget(context.db, context.user_id, context.server_id)
    return _save(context, catalogue, entries)


def _save(context: Context, catalogue: Catalogue, pasted: Sequence[Entry]) -> Reply:
    held = context.library.everything(catalogue)
    new = unheard_of(pasted, held)
    if len(held) + len(new) > limits.LIBRARY_ENTRIES:
        room = max(limits.LIBRARY_ENTRIES - len(held), 0)
        raise Refusal(
            f"A list holds {limits.LIBRARY_ENTRIES:,} entries, so there is room for {room}."
        )
    context.save_to_library(catalogue, new)
    names = {fold(entry.name) for entry in new}
    added, known = [e.name for e in new], [e.name for e in pasted if fold(e.name) not in names]
    news = [f"Added {len(added)}: {listed(added, most=5)}."] if added else []
    news += [f"Already listed, and left unchanged: {listed(known, most=5)}."] if known else []
    page = panel.page_of(context, catalogue, [*added, *known][0])
    return [Update(panel.message(context, catalogue, page, " ".join(news)))]
