"""What has been rolled and chosen so far, as the embeds above the wizard's panel.

They are drawn from the history each time, so a message can only show what is stored.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from weakref import ref

from discord import Embed

from bot.commands import approvals
from bot.interactions.context import Context
from bot.interactions.replies import fits
from bot.store import history
from bot.store.characters import Record
from bot.ui.embeds import report_pages
from rules.games.game import Game
from rules.history.wording import report

_CREATION_KINDS = ("step", "term", "free_skill", "sent_back")


class Result(NamedTuple):
    # Of its event.
    number: int
    embed: Embed
    has_dice: bool


@lru_cache(maxsize=1024)
def _drawn(
    game_ref: ref[Game], stored: str, author: str, byline: str
) -> Sequence[tuple[Embed, bool]]:
    """Cached, since each click needs all those above it again. The cache keeps no game loaded."""
    game, event = game_ref(), history.parsed(stored)
    assert game is not None
    if event.kind not in _CREATION_KINDS or not (worded := report(event, game)).posted:
        return ()
    has_dice = any(line.roll for line in worded.lines)
    return [(page, has_dice) for page in report_pages(worded, author, game.colour, byline)]


def since(context: Context, record: Record, first: int) -> list[Result]:
    """From the event with that number, leaving out what Back has undone. 0 gives none."""
    results: list[Result] = []
    events = history.stored_from(context.db, record, first) if first else []
    for number, gm_id, gm_name, stored in events:
        # The panel under them says whose they are, so only the topmost repeats it.
        author = "" if results else approvals.whose(record)
        byline = approvals.byline(gm_id, gm_name, record)
        results += [Result(number, *e) for e in _drawn(ref(record.game), stored, author, byline)]
    return results


def embeds_of(results: Sequence[Result]) -> list[Embed]:
    return [result.embed for result in results]


def show_dice(results: Sequence[Result]) -> bool:
    """If so they can't share a message with a sheet, whose own buttons would redraw it."""
    return any(result.has_dice for result in results)


def earliest(results: Sequence[Result], *below: Embed) -> list[Embed]:
    """As many from the top as one message holds, with those embeds under them."""
    embeds = embeds_of(results)
    while embeds and not fits([*embeds, *below]):
        embeds.pop()
    return [*embeds, *below]


def split(
    results: Sequence[Result], newest: int, panel: Embed
) -> tuple[list[Result], list[Result]]:
    """Those to leave behind in a full message, and those that go with the panel.

    What the latest move gave, from event `newest` on, stays beside the controls if it can.
    """
    if fits([*embeds_of(results), panel]):
        return [], list(results)
    kept = [result for result in results if result.number >= newest]
    while kept and not fits([*embeds_of(kept), panel]):
        kept = [result for result in kept if result.number > kept[0].number]
    return list(results[: len(results) - len(kept)]), kept
