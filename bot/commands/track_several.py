"""`/track` for several characters, quick foes or both. One roll changes them all, or none."""

from collections.abc import Callable, Sequence
from functools import partial

from bot import permissions
from bot.commands import playing, redraws, undo
from bot.commands.character import change_request
from bot.commands.fight import board, controls, roster
from bot.commands.fight.roster import NamedFoes
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, whisper
from bot.interactions.routes import control, saves
from bot.store.characters import Record
from bot.ui.embeds import summary_pages
from rules.characters.character import Character
from rules.dice import Dice
from rules.history.events import Event
from rules.history.wording import Report, report
from rules.parsing.names import matching
from rules.parsing.text import fold, listed
from rules.play import tracking
from rules.play.amounts import SameDice
from rules.play.conditions import NothingToEase
from rules.play.fights import foes
from rules.refusal import Refusal


def track(
    context: Context, records: Sequence[Record], named: NamedFoes | None, what: str, change: str
) -> Reply:
    """Any that lack one of the game's own trackers, or a condition to ease, are left out."""
    loaded = [(record, playing.in_play(record)) for record in records]
    named_foes = named.foes if named else []
    is_built_in = any(tracking.is_built_in(character, what) for _, character in loaded)
    public = [character for record, character in loaded if not permissions.is_secret(record)]
    secret = [character for record, character in loaded if permissions.is_secret(record)]
    like = _model(public, [*secret, *(foe.character for foe in named_foes)], what)
    dice, changes, reports, left_out = SameDice(context.dice), [], [], []
    for record, character in loaded:
        tracked = partial(tracking.track, character, what, change, like=like)
        lacks_it = is_built_in and not tracking.knows(character, what)
        if lacks_it or not (event := _same_roll(record.name, tracked, dice)):
            left_out.append("an NPC" if permissions.is_secret(record) else record.name)
            continue
        changes.append(undo.Changed(record, character, event))
        if change_request.gain_to_ask_for(context, record, character):
            raise Refusal("Nobody was changed. That needs a GM here, so ask for one at a time.")
    for foe in named_foes:
        tracked = partial(foes.track, foe.character, what, change, like=like)
        lacks_it = is_built_in and not foes.knows(foe.character, what)
        if lacks_it or not (event := _same_roll(foe.name, tracked, dice)):
            left_out.append(foe.name)
            continue
        reports.append((foe.name, report(event, foe.character.game)))
    if not (changes or reports):
        raise Refusal("Nobody was changed, as nobody named has that condition to ease.")
    lacked = "tracker" if is_built_in else "condition"
    note = f"Left out, having no such {lacked}: {listed(left_out, most=3)}." if left_out else ""
    if named and reports:
        return _with_foes(named.fight, reports, changes, note)
    return [*undo.announced_together(context, changes, note), *redraws.showing(context, *records)]


def _model(public: Sequence[Character], secret: Sequence[Character], what: str) -> Character | None:
    """A copy of one who has it, since the change may clear what the others are to be given."""
    like = next((one.clone() for one in (*public, *secret) if tracking.knows(one, what)), None)
    if like and public and not any(tracking.knows(one, what) for one in public):
        # The start of a name must not put the rest of it on a player's sheet.
        names = matching(what, [*like.counters, *like.conditions])
        wounds = like.game.file.wounds
        is_games_own = tracking.is_built_in(like, what) or (wounds and wounds.place_of(what))
        if names and fold(what) not in map(fold, names) and not is_games_own:
            raise Refusal(
                f"Nobody was changed. Only an NPC or foe has {listed(names, 'or')}. To give it to "
                "players too, write its whole name. Otherwise change them separately."
            )
    return like


def _same_roll(name: str, change: Callable[[Dice], Event], dice: SameDice) -> Event | None:
    dice.rewind()
    try:
        return change(dice)
    except NothingToEase:
        return None
    except Refusal as refusal:
        raise Refusal(f"Nobody was changed. {name}: {refusal}") from None


def _with_foes(
    fight: roster.Roster,
    reports: Sequence[tuple[str, Report]],
    changes: Sequence[undo.Changed],
    note: str,
) -> Reply:
    context = fight.context
    fight.save("damage to foes" if changes else "damage")
    if not changes:
        told = summary_pages(reports, f"{note} The board’s Undo takes this back.".strip())
        return [Send(Message(told, private=True)), board.redrawn(fight)]
    way_back = partial(undo_with_foes.id, fight.id, fight.stored.revision)
    announced = undo.announced_together(context, changes, note, way_back)
    told = summary_pages(reports, "The Undo above takes this back too.")
    boards = redraws.showing(context, *(change.record for change in changes), also=fight.id)
    return [*announced, Send(Message(told, private=True)), *boards]


@control("undo.foes")
@saves
def undo_with_foes(
    context: Context, fight_id: int, revision: int, group_id: int, count: int
) -> Reply:
    permissions.require_gm(context)
    told, records = undo.restored_together(context, group_id, count)
    fight = roster.under_way(context, fight_id)
    if fight and fight.stored.revision == revision:
        controls.take_back(fight)
        news = "The foes are as they were, too."
    else:
        news = "The foes are left as they are, since the fight has changed."
    return [*told, whisper(news), *redraws.showing(context, *records, also=fight_id)]
