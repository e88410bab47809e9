"""`/campaign show`: the party at a glance."""

from collections.abc import Sequence
from functools import partial

from bot import permissions
from bot.commands import playing, sheet
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Stale, Update
from bot.interactions.routes import control
from bot.store import characters
from bot.store.characters import Record
from bot.ui.components import button, menu, page_count, pager
from bot.ui.embeds import GREY, bold, pages
from bot.ui.text import clip, escape
from rules.parsing.text import counted
from rules.play import trackers
from rules.prompts import Option
from rules.sheet import Tracker

_PER_PAGE = 8
# At these lengths, a page fits one embed whatever has to be escaped.
_LONGEST_NAME = 50
_LONGEST_STATUS = 300


def _brief(tracker: Tracker) -> str:
    value = f"{tracker.value:,}" + ("" if tracker.maximum is None else f"/{tracker.maximum:,}")
    text = f"{escape(tracker.name)} **{value}**"
    text += f" ({escape(tracker.state)})" if tracker.state else ""
    return text.replace(" ", "\xa0")


def _fitted(parts: Sequence[str], room: int) -> str:
    """As many as fit, and how many do not."""
    for count in range(len(parts), -1, -1):
        rest = [f"{len(parts) - count}\xa0more"] if count < len(parts) else []
        if len(text := " · ".join([*parts[:count], *rest])) <= room:
            break
    return text


def _entry(record: Record) -> str:
    character = record.character()
    shown = trackers.shown(character)
    held = [_brief(t) for t in shown if t.name not in character.conditions]
    conditions = [_brief(t) for t in shown if t.name in character.conditions]
    ailing = _fitted(conditions, _LONGEST_STATUS // 2)
    player = "" if permissions.is_secret(record) else f" · {escape(record.owner_name)}"
    lines = [
        bold(clip(record.name, _LONGEST_NAME)) + player,
        _fitted(held, _LONGEST_STATUS - len(ailing)),
        ailing and f"🩹 {ailing}",
    ]
    return "\n".join(filter(None, lines))


def _message(context: Context, page: int, *, npcs: bool) -> Message:
    total = characters.count_in_play(context.db, context.scope, npcs=npcs)
    count = page_count(total, _PER_PAGE)
    page %= count
    records = characters.in_play(context.db, context.scope, _PER_PAGE, page * _PER_PAGE, npcs=npcs)
    title = "NPCs" if npcs else "The party"
    if context.has_campaigns:
        title = f"{context.campaign.name}: NPCs" if npcs else context.campaign.name
    nobody = "`/gm npc` makes some." if npcs else "Nobody yet. `/newchar` makes a character."
    archived = " · Archived" if context.campaign.archived else ""
    embeds = pages(
        title,
        "\n\n".join(map(_entry, records)) or nobody,
        colour=records[0].game.colour if records else GREY,
        footer=f"{counted(total, 'NPC' if npcs else 'character')} in play{archived}",
    )
    options = [Option(str(r.id), r.name, "" if npcs else r.owner_name) for r in records]
    rows = [
        menu("Open a sheet…", open_sheet.id(npcs, page), options),
        [
            *pager(page, count, partial(turn_page.id, npcs)),
            button("Refresh", refresh.id(npcs, page)),
        ],
    ]
    return Message(embeds, rows, private=npcs)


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
def open_sheet(context: Context, npcs: bool, page: int) -> Reply:
    # A menu keeps showing what was picked, and can't pick it again, until it is sent afresh.
    redrawn = turn_page.on_click(context, npcs, page)
    record = playing.still_here(context, int(context.values[0]))
    if record is None or permissions.is_secret(record) != npcs:
        raise Stale(
            "That character is not in this list any more.", _message(context, page, npcs=npcs)
        )
    return [*redrawn, Send(sheet.message(context, record).privately())]
