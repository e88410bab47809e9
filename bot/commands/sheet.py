"""`/sheet`, and the index card behind its button."""

from dataclasses import replace
from functools import partial

from discord import Embed

from bot import permissions
from bot.cards import exports, index_card
from bot.commands import approvals, check, lookup, use
from bot.commands.character import history, notes, portrait
from bot.commands.crew import directory
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update, Upload
from bot.interactions.routes import control, saves
from bot.store.characters import Record
from bot.ui.components import MENU_SIZE, button, in_rows, menu, pager
from bot.ui.embeds import notice
from bot.ui.sheets import sheet_pages, title
from rules.characters.character import Character
from rules.characters.descriptions import with_library
from rules.play import checkable

# An embed can only show an attachment whose name is plain ASCII.
_CARD_FILE = "index-card.png"


def described(context: Context, record: Record) -> Character:
    """The character as its sheet shows it, with what the library says of its techniques."""
    return with_library(record.character(), context.library)


def _readable(context: Context, record: Record) -> Character:
    return with_library(permissions.readable(context, record), context.library)


def pages(record: Record, character: Character) -> list[Embed]:
    author = f"{record.owner_name} · {record.game.title}"
    older = " · On an earlier version of the game" if record.is_left_behind else ""
    return sheet_pages(character, author, history.provenance(record, character) + older)


def message(context: Context, record: Record, page: int = 0, *, is_new: bool = False) -> Message:
    return _message(record, described(context, record), page, is_new=is_new)


def _message(record: Record, character: Character, page: int, *, is_new: bool) -> Message:
    embeds = pages(record, character)
    page %= len(embeds)
    checks = checkable.options(character)[:MENU_SIZE] if character.fate == "ready" else []
    buttons = [
        button("Index card", show_card.id(record.id)),
        button("History", history.open_history.id(record.id)),
        *notes.buttons(record, character),
        *([button("PDF to print", printable.id(record.id))] if is_new else []),
        *([button("Join a crew", directory.open_for.id(record.id))] if is_new else []),
        *([portrait.upload_button(record, on_sheet=True)] if is_new else []),
        *pager(page, len(embeds), partial(turn_page.id, record.id)),
    ]
    rows = [
        menu("Make a check…", make_check.id(record.id, page), checks),
        *use.menus(record, character, page),
        *in_rows(buttons),
    ]
    sheet = Message([embeds[page]], rows, private=permissions.is_secret(record))
    return portrait.shown_on(sheet, record)


def _picture(record: Record, character: Character) -> Upload:
    draw = partial(index_card.make, character, "png", record.portrait)
    return Upload(_CARD_FILE, draw, index_card.alt_text(character))


def _card(record: Record, character: Character) -> Message:
    embed = notice(title(character), colour=record.game.colour)
    embed.set_image(url=f"attachment://{_CARD_FILE}")
    rows = [[button("PDF to print", printable.id(record.id))]]
    return Message(
        [embed], rows, upload=_picture(record, character), private=permissions.is_secret(record)
    )


def welcome(context: Context, record: Record) -> Message:
    """What greets a character that is new to the table."""
    character = described(context, record)
    sheet = _message(record, character, 0, is_new=True)
    return replace(sheet, picture=lambda: _picture(record, character.without_notes()))


def file(context: Context, record: Record, file_format: exports.Format, note: str = "") -> Message:
    character = _readable(context, record)
    if character.notes != record.character().notes:
        note = f"{note} The notes are left out: only the owner and GMs can read them.".strip()
    filename = exports.filename(character, file_format)
    beside = None
    if file_format in ("png", "pdf"):
        make = partial(index_card.make, character, file_format, record.portrait)
        upload = Upload(filename, make, index_card.alt_text(character))
    else:
        # Made at once: the file that comes before a deletion must not wait behind a queue of cards.
        upload = Upload(filename, exports.content(character, file_format))
        if record.portrait:
            beside = portrait.as_file(record.portrait, record.name)
            note = f"{note} The portrait is a file of its own: upload it after an import.".strip()
    return Message([notice(title(character), note)], upload=upload, thumbnail=beside, private=True)


def show(context: Context, typed: str | None, owner_id: int | None) -> Reply:
    record = lookup.find(context, typed, owner_id)
    return [Send(message(context, record))]


@control("sheet")
def turn_page(context: Context, character_id: int, page: int) -> Reply:
    record = lookup.visible(context, character_id)
    return [Update(message(context, record, page))]


@control("check")
@saves
def make_check(context: Context, character_id: int, page: int) -> Reply:
    record = lookup.visible(context, character_id)
    rolled = check.roll_check(context, record, check.Asked(context.values[0]))
    # A menu keeps showing what was picked, and can't pick it again, until it is sent afresh.
    redrawn = Update(message(context, record, page))
    return [redrawn, Send(rolled) if rolled.private else approvals.post_here(context, rolled)]


@control("card")
def show_card(context: Context, character_id: int) -> Reply:
    record = lookup.visible(context, character_id)
    return [Send(_card(record, _readable(context, record)).privately())]


@control("pdf")
def printable(context: Context, character_id: int) -> Reply:
    record = lookup.visible(context, character_id)
    return [Send(file(context, record, "pdf", "Print at actual size, and cut along the dashes."))]
