"""`/check`: rolling against a skill or stat, and rerolling."""

from bot import permissions
from bot.commands import lookup, playing
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store import characters
from bot.store.characters import Record
from bot.ui.components import button
from rules.character import Character
from rules.events import Event
from rules.parsing.text import resolve, split_names
from rules.prompts import Option
from rules.refusal import Refusal


def check_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    return lookup.filtered(typed, lookup.find(context, character).character().checks())


def condition_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    held = lookup.find(context, character).character().conditions_held()
    return lookup.filtered(typed, [Option(name, name) for name in held])


@saves
def check(
    context: Context, what: str, modifier: int, condition: str | None, character: str | None
) -> Reply:
    return roll_check(context, lookup.find(context, character), what, modifier, condition or "")


def roll_check(context: Context, record: Record, what: str, modifier: int, condition: str) -> Reply:
    permissions.require_control(context, record)
    character = playing.in_play(record)
    options = character.checks()
    aliases = {alias: o.value for o in options for alias in (o.label, o.note) if alias}
    name = resolve(what, [option.value for option in options], "skill or stat", aliases)
    held = character.conditions_held()
    named = [condition] if condition in held else split_names(condition)
    conditions = [resolve(typed, held, "condition") for typed in named]
    return [
        Send(
            _rolled(
                context,
                record,
                character,
                character.check(name, modifier, conditions, context.dice),
            )
        )
    ]


def _rolled(context: Context, record: Record, character: Character, event: Event) -> Message:
    # A check that changes nothing leaves the last Undo button working.
    if character.model_dump_json() != record.state:
        characters.save(context.db, record, character)
    rerolls = [button(b.label, reroll.id(record.id, b.value)) for b in character.rerolls()]
    return playing.report(context, record, event, rerolls)


@control("reroll")
@saves
def reroll(context: Context, character_id: int, value: str) -> Reply:
    record = lookup.visible(context, character_id)
    permissions.require_control(context, record)
    character = playing.in_play(record)
    if all(offered.value != value for offered in character.rerolls()):
        raise Refusal(
            "Nothing was spent. Only the latest throw can be rerolled, once for each press, and "
            "only while you can pay for it."
        )
    outcome = _rolled(context, record, character, character.reroll(value, context.dice))
    assert context.interaction.message is not None
    return [Update(Message(context.interaction.message.embeds)), Send(outcome)]
