"""`/campaign show`: the party at a glance."""

from functools import partial

from bot import permissions
from bot.commands import lookup, sheet
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control
from bot.store import characters
from bot.store.characters import Record
from bot.ui.components import button, menu, page_count, pager
from bot.ui.embeds import GREY, Block, bold, pages
from bot.ui.text import clip, escape
from rules.parsing.text import counted
from rules.play import trackers
from rules.prompts import Option
from rules.sheet import Tracker

_PER_PAGE = 8
# Eight characters with every tracker and condition that they can hold still fit one message.
_LONGEST_STATUS = 400


def _brief(tracker: Tracker) -> str:
    value = f"{tracker.value:,}" + ("" if tracker.maximum is None else f"/{tracker.maximum}")
    state = tracker.note.partition("dies at")[0].strip(", ")
    return f"{escape(tracker.name)} **{value}**" + (f" ({escape(state)})" if state else "")


def _block(record: Record) -> Block:
    parts = [_brief(tracker) for tracker in trackers.shown(record.character())]
    hidden = 0
    while len(" · ".join(parts)) > _LONGEST_STATUS:
        parts, hidden = parts[:-1], hidden + 1
    status = " · ".join([*parts, *([f"{hidden} more"] if hidden else [])])
    player = "" if permissions.is_secret(record) else f" · {escape(record.owner_name)}"
    return "\u200b", f"{bold(clip(record.name, 50))}{player}\n{status}".strip()


def _message(context: Context, page: int, *, npcs: bool) -> Message:
    total = characters.count_in_play(context.db, context.scope, npcs=npcs)
    count = page_count(total, _PER_PAGE)
    page %= count
    records = characters.in_play(context.db, context.scope, _PER_PAGE, page * _PER_PAGE, npcs=npcs)
    title = "NPCs" if npcs else "The party"
    if context.has_campaigns:
        title = f"{context.campaign.name}: NPCs" if npcs else context.campaign.name
    nobody = (
        "None is kept. `/gm npc` makes some."
        if npcs
        else "Nobody yet. `/newchar` makes a character."
    )
    embed, *_ = pages(
        title,
        "\n\n".join(text for _, text in map(_block, records)) or nobody,
        colour=records[0].game.colour if records else GREY,
        footer=counted(total, "character")
        + " in play"
        + (" · Archived" if context.campaign.archived else ""),
    )
    options = [Option(str(r.id), r.name, "" if npcs else r.owner_name) for r in records]
    buttons = [
        *pager(page, count, partial(turn_page.id, npcs)),
        button("Refresh", refresh.id(npcs, page)),
    ]
    return Message(
        [embed], [menu("Open a sheet…", open_sheet.id(), options), buttons], private=npcs
    )


def show(context: Context) -> Reply:
    party = [Send(_message(context, 0, npcs=False))]
    if permissions.sees_npcs(context) and characters.count_in_play(
        context.db, context.scope, npcs=True
    ):
        return [*party, Send(_message(context, 0, npcs=True))]
    return party


@control("party")
def turn_page(context: Context, npcs: bool, page: int) -> Reply:
    if npcs:
        permissions.require_gm(context)
    return [Update(_message(context, page, npcs=npcs))]


# The same handler under a second id, since no two controls of a message may share one.
refresh = control("party.refresh")(turn_page.on_click)


@control("party.open")
def open_sheet(context: Context) -> Reply:
    record = lookup.visible(context, int(context.values[0]))
    return [Send(sheet.message(record, record.character()).privately())]
