"""Keeping the public messages that show a character up to date, once it has been saved."""

from bot.commands.crew import panel as crew_panel
from bot.commands.fight import board
from bot.interactions.context import Context
from bot.interactions.replies import Redraw
from bot.store.characters import Record
from bot.ui.crews import shown_of
from rules.characters.character import Character


def showing(context: Context, *records: Record, but: int = 0, also: int = 0) -> list[Redraw]:
    """The boards and crews that they are on. `but` and `also` are the ids of fights."""
    crew_ids = {r.crew_id for r in records if r.crew_id and _looks_different_to_crew(r)}
    return [
        *board.showing(context, *records, but=but, also=also),
        *(crew_panel.redrawn(context, crew_id) for crew_id in sorted(crew_ids)),
    ]


def _looks_different_to_crew(record: Record) -> bool:
    """Most changes in play are to a tracker, and are not worth an edit of every copy."""
    before = Character.load(record.game, record.state_as_read)
    return shown_of(before) != shown_of(record.character())
