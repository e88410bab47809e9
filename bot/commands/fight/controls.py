"""The board's own buttons: joining, declaring, moving on, undoing and ending."""

from bot import permissions
from bot.commands import lookup, playing, redraws
from bot.commands import undo as undoing
from bot.commands.fight import board, gm_panel, roster
from bot.commands.fight.roster import Fighter, Roster
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Send, Stale, Update
from bot.interactions.routes import control, saves
from bot.store import fights
from rules.parsing.text import listed
from rules.refusal import Refusal


def own_fighters(context: Context, fight: Roster) -> list[Fighter]:
    if own := [fighter for fighter in fight.fighters if fighter.is_played_by(context.user_id)]:
        return own
    raise Refusal("You have no character in this fight. Press Join first.")


@control("fight.join")
@saves
def join(context: Context, fight_id: int) -> Reply:
    fight, record = board.required(context, fight_id), lookup.find(context, None)
    playing.in_play(record)
    if permissions.is_secret(record):
        raise Refusal("Your active character is an NPC. Put it on the board with Add NPC.")
    is_settled = fight.fighters or fight.fight.is_game_named
    if not is_settled and record.game_id != fight.game.id and record.game_id in context.games:
        game = context.games[record.game_id]
        fight.fight.game_id, fight.fight.round = game.id, 1 if game.fight.actions else 0
        fight = Roster(context, fight.stored, game)
    fight.add(Fighter.of(record))
    fight.save("joining")
    return board.changed(fight, f"{record.name} joined.")


@control("fight.leave")
@saves
def leave(context: Context, fight_id: int) -> Reply:
    fight = board.required(context, fight_id)
    own = own_fighters(context, fight)
    fight.remove({fighter.key for fighter in own})
    fight.save("leaving")
    return board.changed(fight, f"{listed([fighter.name for fighter in own], most=3)} left.")


@control("fight.declare")
@saves
def declare(context: Context, fight_id: int) -> Reply:
    """For the member's own characters. A GM, or a player with several, is asked for whom."""
    fight, action = board.required(context, fight_id), context.values[0]
    if action not in fight.rule.actions:
        raise Stale("That action is no longer in the game.", board.message(fight))
    if permissions.is_gm(context) or len(own := own_fighters(context, fight)) > 1:
        asked = gm_panel.message(fight, f"act.{fight.rule.actions.index(action)}")
        return [Update(board.message(fight)), Send(asked)]
    assert own[0].combatant is not None
    own[0].combatant.action = action
    fight.save("a declared action")
    return board.changed(fight)


@control("fight.next")
@saves
def next_turn(context: Context, fight_id: int, turns: int) -> Reply:
    fight = board.required(context, fight_id)
    if turns != fight.fight.turns:
        raise Stale("The turn has already moved on, so that did nothing.", board.message(fight))
    acting = fight.get(fight.fight.current)
    if not (permissions.is_gm(context) or (acting and acting.is_played_by(context.user_id))):
        raise Refusal("Only a GM, or the player whose turn it is, can move the fight on.")
    fight.fight.next_turn(fight.rule, fight.able)
    fight.save("a turn")
    return board.changed(fight)


@control("fight.end")
@saves
def end(context: Context, fight_id: int) -> Reply:
    permissions.require_gm(context)
    fight = board.required(context, fight_id)
    fight.fight.is_over = True
    fight.save("ending the fight")
    return board.changed(fight)


@control("fight.undo")
@saves
def undo(context: Context, fight_id: int, revision: int) -> Reply:
    permissions.require_gm(context)
    fight = roster.load(context, fights.get(context.db, context.scope, fight_id))
    if fight is None:
        raise Stale("That fight is over, and another has taken its place.", board.OVER)
    if fight.stored.revision != revision:
        raise Stale("The fight has changed since, so nothing was undone.", board.message(fight))
    point = take_back(fight)
    news, harmed = f"Undone: {point.what}.", []
    if point.harmed:
        record = playing.still_here(context, point.harmed[0])
        if record and undoing.can_restore(record, point.harmed[1]):
            context.log(record, [undoing.restore(context, record).event])
            harmed = [record]
        else:
            news = "That damage stands, as the character has changed since. Mend it with Damage."
    restored = board.changed(roster.load(context, fight.stored) or fight, news)
    return [*restored, *redraws.showing(context, *harmed, but=fight_id)]


def take_back(fight: Roster) -> fights.UndoPoint:
    """Store the fight as it was before its last change. The roster has to be loaded again."""
    db, stored = fight.context.db, fight.stored
    if (point := fights.take_undo_point(db, fight.id)) is None:
        raise Refusal("There is nothing left to undo.")
    # Neither number is ever used twice, so no old button can mean something new.
    point.before.turns, point.before.arrivals = stored.fight.turns + 1, stored.fight.arrivals
    stored.fight = point.before
    fights.save(db, stored, None)
    return point
