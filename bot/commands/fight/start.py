"""The command itself: starting a fight, or bringing its board to the bottom of the channel."""

from bot import permissions
from bot.commands import lookup
from bot.commands.fight import board, initiative, roster
from bot.commands.fight.roster import Roster
from bot.interactions.context import Context
from bot.interactions.replies import Edit, Message, Reply, Send
from bot.interactions.routes import saves
from bot.store import character_lists, characters, fights, panels
from rules.games.game import Game
from rules.parsing.names import resolve
from rules.play.fights.turns import Fight
from rules.prompts import Option
from rules.refusal import Refusal

_MOVED = Message(content="The fight’s board is further down.")
# Enough of a server's players to tell what they play.
_PLAYERS_ASKED = 10


def game_suggestions(context: Context, typed: str) -> list[Option]:
    return lookup.filtered(typed, [Option(*game) for game in context.games.titles.items()])


@saves
def show(context: Context, typed_game: str | None, dice: str | None) -> Reply:
    last = fights.in_channel(context.db, context.scope, context.channel_id)
    fight = roster.under_way(context)
    if fight is None and not permissions.is_gm(context):
        raise Refusal(
            "No fight is under way here, and only a GM can start one. /attack needs none."
        )
    if typed_game or dice:
        permissions.require_gm(context)
    game = _named(context, typed_game) if typed_game else fight.game if fight else _played(context)
    if fight and game.id != fight.game.id and fight.fighters:
        raise Refusal(f"A fight in {fight.game.title} is under way here. End it first.")
    news = ""
    if dice:
        initiative.change(context, game, dice)
        saved = initiative.formula(context, game)
        news = f"Initiative in {game.title} is {saved}, for all who join from here on."
    if fight is None or game.id != fight.game.id:
        begun = Fight(game_id=game.id, round=1 if game.fight.actions else 0)
        stored = fights.start(context.db, context.scope, context.channel_id, begun)
        fight = Roster(context, stored, game)
    if typed_game:
        fight.fight.is_game_named = True
        fights.save(context.db, fight.stored, None)
    earlier = panels.showing(context.db, board.subject(last.id)) if last else []
    instead = _MOVED if last and last.id == fight.id else board.OVER
    return [
        Send(board.message(fight, news)),
        *(Edit(panel.channel_id, panel.message_id, instead) for panel in earlier),
    ]


def _named(context: Context, typed: str) -> Game:
    titles = context.games.titles
    return context.games[resolve(typed, list(titles), "game", {t: i for i, t in titles.items()})]


def _played(context: Context) -> Game:
    """What most players here play. The first to join an empty fight can still change it."""
    owners = character_lists.player_ids(context.db, context.scope, _PLAYERS_ASKED)
    active = filter(
        None, (characters.active(context.db, context.scope, owner_id) for owner_id in owners)
    )
    played = [record.game_id for record in active if record.game_id in context.games]
    offered = [offer.game_id for offer in context.offers] or list(context.games)
    return context.games[max(played, key=played.count) if played else offered[0]]
