"""`/track`: numbers that go up and down in play."""

from bot import permissions
from bot.commands import lookup, party, playing, track_several, undo
from bot.commands.character import change_request
from bot.commands.crew import purse
from bot.commands.fight import roster
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Send
from bot.interactions.routes import saves
from bot.store.characters import Record
from rules import limits
from rules.characters.proposals import Proposal
from rules.parsing.text import fold, tidy
from rules.play import tracking
from rules.prompts import Option
from rules.refusal import Refusal

_PURSE = "Purse"


def tracker_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    if named := roster.foes_named(context, character):
        names = tracking.names(named.foes[0].character)
        return lookup.filtered(typed, [Option(name, name) for name in names])
    records = party.find(context, character)
    names = [name for record in records for name in tracking.names(record.character())]
    names += [_PURSE] if any(record.crew_id for record in records) else []
    return lookup.filtered(typed, [Option(name, name) for name in dict.fromkeys(names)])


def _means_the_crews_purse(record: Record, what: str) -> bool:
    """A character's own Purse comes first, but not its Coin purse."""
    return fold(what) == fold(_PURSE) and fold(what) not in map(
        fold, tracking.spellings(record.character())
    )


@saves
def track(context: Context, what: str, change: str, typed_character: str | None) -> Reply:
    if named := roster.foes_named(context, typed_character):
        return track_several.track(context, party.each(context, named.others), named, what, change)
    records = party.find(context, typed_character)
    for record in records:
        permissions.require_owner(context, record, or_gm=True)
    crew_ids = {record.crew_id for record in records if record.crew_id}
    if crew_ids and _means_the_crews_purse(records[0], what):
        if len(crew_ids) > 1:
            raise Refusal("They are in different crews. Name the one whose purse you mean.")
        return purse.track(context, crew_ids.pop(), change)
    if len(records) > 1:
        return track_several.track(context, records, None, what, change)
    (record,) = records
    # A GM can still put right a death that is too old to undo.
    character = record.character() if permissions.is_gm(context) else playing.in_play(record)
    event = tracking.track(character, what, change, context.dice)
    if gain := change_request.gain_to_ask_for(context, record, character):
        says_more = any(detail.roll or detail.kind == "reason" for detail in event.details)
        reason = tidy(change)[: limits.SENTENCE] if says_more else ""
        proposal = Proposal(changes=[gain], reason=reason)
        receipt, announcement = change_request.send(context, record, proposal)
        return [Send(receipt), announcement]
    return undo.announced(context, record, character, event)
