"""`/check`: rolling against a skill or stat, and rerolling."""

from dataclasses import replace

from bot import permissions
from bot.commands import lookup, playing
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update, fits
from bot.interactions.routes import control, saves
from bot.store import characters
from bot.store.characters import Record
from bot.ui.components import button
from rules.characters.character import Character
from rules.history.events import Event
from rules.parsing.lists import read_names
from rules.parsing.names import resolve
from rules.play import rolling
from rules.prompts import Option
from rules.refusal import Refusal


def check_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    return lookup.filtered(typed, rolling.options(lookup.find(context, character).character()))


def condition_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    held = lookup.find(context, character).character().conditions
    return lookup.filtered(typed, [Option(name, name) for name in held])


@saves
def check(
    context: Context,
    what: str,
    modifier: int,
    condition: str | None,
    character: str | None,
    target: int | None,
) -> Reply:
    record = lookup.find(context, character)
    return [Send(roll_check(context, record, what, modifier, condition or "", target))]


def roll_check(
    context: Context,
    record: Record,
    what: str,
    modifier: int = 0,
    condition: str = "",
    target: int | None = None,
) -> Message:
    permissions.require_control(context, record)
    character = playing.in_play(record)
    names, held = list(rolling.scores(character)), list(character.conditions)
    name = (
        what if what in names else resolve(what, names, "skill or stat", rolling.aliases(character))
    )
    conditions = (
        [resolve(typed, held, "condition") for typed in read_names(condition, held)]
        if condition
        else []
    )
    event = rolling.check(character, name, context.dice, modifier, conditions, target)
    return _rolled(context, record, character, event)


def _rolled(context: Context, record: Record, character: Character, event: Event) -> Message:
    # A check that changes nothing leaves the last Undo button working.
    if character.stored() != record.state:
        characters.save(context.db, record, character)
    rerolls = [button(b.label, reroll.id(record.id, b.value)) for b in rolling.rerolls(character)]
    return playing.report(context, record, event, rerolls)


@control("reroll")
@saves
def reroll(context: Context, character_id: int, value: str) -> Reply:
    record = lookup.visible(context, character_id)
    permissions.require_control(context, record)
    character = playing.in_play(record)
    if all(offered.value != value for offered in rolling.rerolls(character)):
        raise Refusal(
            "Nothing was spent. Only the latest throw can be rerolled, once for each press, and "
            "only while you can pay for it."
        )
    outcome = _rolled(context, record, character, rolling.reroll(character, value, context.dice))
    assert context.interaction.message is not None
    earlier = context.interaction.message.embeds
    if fits([*earlier, *outcome.embeds]):
        return [Update(replace(outcome, embeds=[*earlier, *outcome.embeds]))]
    return [Update(Message(earlier)), Send(outcome)]
