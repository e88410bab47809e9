"""`/character history`: every die, choice and approval behind a character."""

from bot import permissions
from bot.commands import approvals, lookup
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control
from bot.store import history
from bot.store.characters import Record
from bot.ui import embeds, text
from bot.ui.components import button, page_count, pager
from rules.characters.character import Character
from rules.history.wording import report

_EVENTS_PER_PAGE = 8
_ONE_SITTING_SECONDS = 600
_MARKS = {"everyone": "", "owner": "🔒 Owner and GMs only", "gms": "🔒 GMs only"}


def provenance(record: Record, character: Character) -> str:
    if record.origin in ("npc", "premade"):
        return "NPC" if record.origin == "npc" else "Pre-made by a GM"
    return ("Imported · " if record.origin == "imported" else "") + str(character.earlier_attempts)


def _message(context: Context, record: Record, page: int, part: int) -> Message:
    reader = permissions.reads_as(context, record)
    count = page_count(history.length(context.db, record, reader), _EVENTS_PER_PAGE)
    page %= count
    blocks, last_time = [], 0
    skip = page * _EVENTS_PER_PAGE
    for entry, readers in history.entries(context.db, record, reader, skip, _EVENTS_PER_PAGE):
        when = text.ago(entry.at) if entry.at - last_time > _ONE_SITTING_SECONDS else ""
        last_time = entry.at
        byline = approvals.byline(entry.gm_id, entry.gm_name, record)
        mark = "" if permissions.is_secret(record) else _MARKS[readers]
        signed = ", ".join(filter(None, [byline, when, mark]))
        worded = report(entry.event, record.game)
        lines = f"{embeds.lines_text(worded.lines)}\n{signed}".strip()
        blocks.append((text.escape(worded.title), lines or "\u200b"))
    parts = embeds.pages(
        f"History of {record.name}",
        text.escape(provenance(record, record.character())),
        blocks,
        colour=record.game.colour,
        author=f"{record.owner_name} · {record.game.title}",
        footer=f"Page {page + 1} of {count}",
    )
    part %= len(parts)
    buttons = pager(page, count, lambda to: turn_page.id(record.id, to, 0))
    if len(parts) > 1:
        label = "Rest of this page" if part + 1 < len(parts) else "Top of this page"
        buttons.append(button(label, turn_page.id(record.id, page, part + 1)))
    return Message([parts[part]], [buttons], private=True)


def show(context: Context, typed: str | None, owner_id: int | None) -> Reply:
    return [Send(_message(context, lookup.find(context, typed, owner_id), 0, 0))]


@control("history")
def open_history(context: Context, character_id: int) -> Reply:
    return [Send(_message(context, lookup.visible(context, character_id), 0, 0))]


@control("history.page")
def turn_page(context: Context, character_id: int, page: int, part: int) -> Reply:
    return [Update(_message(context, lookup.visible(context, character_id), page, part))]
