"""`/track`: numbers that go up and down in play."""

from collections.abc import Sequence

from bot import permissions
from bot.commands import lookup, party, playing, undo
from bot.commands.character import change_request
from bot.commands.crew import purse
from bot.commands.fight import gm_panel, roster
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Send
from bot.interactions.routes import saves
from bot.store.characters import Record
from rules import limits
from rules.characters.proposals import Proposal
from rules.parsing.text import fold, listed, tidy
from rules.play import tracking
from rules.play.amounts import SameDice
from rules.prompts import Option
from rules.refusal import Refusal

_PURSE = "Purse"


def tracker_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    if foes := roster.foes_named(context, character):
        return lookup.filtered(typed, [Option(n, n) for n in tracking.names(foes[1][0].character)])
    records = party.find(context, character)
    names = [name for record in records for name in tracking.names(record.character())]
    names += [_PURSE] if any(record.crew_id for record in records) else []
    return lookup.filtered(typed, [Option(name, name) for name in dict.fromkeys(names)])


@saves
def track(context: Context, what: str, change: str, typed_character: str | None) -> Reply:
    if foes := roster.foes_named(context, typed_character):
        return gm_panel.track_foes(*foes, what, change)
    records = party.find(context, typed_character)
    for record in records:
        permissions.require_owner(context, record, or_gm=True)
    crew_ids = {record.crew_id for record in records if record.crew_id}
    if crew_ids and fold(what) == fold(_PURSE) and not tracking.knows(records[0].character(), what):
        if len(crew_ids) > 1:
            raise Refusal("They are in different crews. Name the one whose purse you mean.")
        return purse.track(context, crew_ids.pop(), change)
    if len(records) > 1:
        return _track_several(context, records, what, change)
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


def _track_several(context: Context, records: Sequence[Record], what: str, change: str) -> Reply:
    """All are changed by the same roll, or none is. Any that lack the tracker are left."""
    loaded = [(record, playing.in_play(record)) for record in records]
    is_built_in = any(tracking.is_built_in(character, what) for _, character in loaded)
    dice, changes, left_out = SameDice(context.dice), [], []
    for record, character in loaded:
        if is_built_in and not tracking.knows(character, what):
            left_out.append("an NPC" if permissions.is_secret(record) else record.name)
            continue
        dice.rewind()
        try:
            changes.append(
                undo.Changed(record, character, tracking.track(character, what, change, dice))
            )
        except Refusal as refusal:
            raise Refusal(f"Nobody was changed. {record.name}: {refusal}") from None
        if change_request.gain_to_ask_for(context, record, character):
            raise Refusal("Nobody was changed. That needs a GM here, so ask for one at a time.")
    note = f"Left out, having no such tracker: {listed(left_out, most=3)}." if left_out else ""
    return undo.announced_together(context, changes, note)
