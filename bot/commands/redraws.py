"""Keeping boards and crews up to date with the characters and games that they show."""

from collections.abc import Sequence

from bot.commands.crew import panel as crew_panel
from bot.commands.fight import board, roster
from bot.interactions import scoping
from bot.interactions.context import Context
from bot.interactions.replies import Operation, Redraw, Reply
from bot.store import characters, fights
from bot.store.campaigns import Scope
from bot.store.characters import Record
from bot.store.games import ServerGames
from bot.ui.crews import shown_of
from rules.characters.character import Character

# So that an upload holds nobody up. Any older board is put right by its next press.
_MOST_BOARDS = 5


def showing(context: Context, *records: Record, but: int = 0, also: int = 0) -> list[Redraw]:
    """Call it once they are saved. `but` and `also` are the ids of fights."""
    crew_ids = {r.crew_id for r in records if r.crew_id and _looks_different_to_crew(r)}
    return [
        *board.showing(context, *records, but=but, also=also),
        *(crew_panel.redrawn(context, crew_id) for crew_id in sorted(crew_ids)),
    ]


def _looks_different_to_crew(record: Record) -> bool:
    """Most changes in play are to a tracker, and are not worth an edit of every copy."""
    before = Character.load(record.game, record.state_as_read)
    return shown_of(before) != shown_of(record.character())


def take_out(context: Context, *records: Record) -> Reply:
    """Take characters that are moved or deleted out of their crews and fights, on any server."""
    redrawn: list[Operation] = []
    for scope in dict.fromkeys(record.scope for record in records):
        there, leaving = _InCampaign(context, scope), [r for r in records if r.scope == scope]
        without = [*_out_of_fights(there, leaving), *_out_of_crews(there, leaving)]
        redrawn += scoping.marked(without, scope.campaign)
    return redrawn


def _out_of_fights(context: Context, records: Sequence[Record]) -> list[Redraw]:
    redrawn = []
    for fight_id in sorted({i for r in records for i in fights.ids_with(context.db, r.id)}):
        if fight := roster.under_way(context, fight_id):
            fight.remove({fighter.key for r in records if (fighter := fight.holding(r))})
            # With no undo point, since no GM can bring them back.
            fights.save(context.db, fight.stored, None)
            redrawn.append(board.redrawn(fight))
    return redrawn


def _out_of_crews(context: Context, records: Sequence[Record]) -> list[Redraw]:
    crew_ids = sorted({record.crew_id for record in records if record.crew_id})
    for record in records:
        characters.set_crew(context.db, record, None)
    return [crew_panel.redrawn(context, crew_id) for crew_id in crew_ids]


def boards_of(context: Context, game_id: str) -> Reply:
    """Call it once a new version of the game is in use."""
    redrawn: list[Operation] = []
    under_way = fights.under_way_in(context.db, context.server_id, game_id)
    for scope, fight_id in under_way[:_MOST_BOARDS]:
        if fight := roster.under_way(_InCampaign(context, scope), fight_id):
            redrawn += scoping.marked([board.redrawn(fight)], scope.campaign)
    return redrawn


def end_fights_in(context: Context, game_id: str) -> Reply:
    """For good, or they would resume if the game were uploaded again."""
    ended = [id_ for _, id_ in fights.under_way_in(context.db, context.server_id, game_id)]
    for fight_id in ended:
        fights.delete(context.db, fight_id)
    return [Redraw(board.subject(fight_id), board.OVER) for fight_id in ended]


class _InCampaign(Context):
    """The same interaction, for drawing what belongs to a campaign that it is not in."""

    def __init__(self, context: Context, scope: Scope) -> None:
        super().__init__(context.interaction, context.database, context.db, context.dice)
        self.scope, self.people = scope, context.people
        self.games = ServerGames(context.db, scope.server_id)

    @property
    def server_id(self) -> int:
        return self.scope.server_id
