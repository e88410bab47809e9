"""Playing from the sheet: checks, rerolls, trackers and undo."""

from collections.abc import Sequence

from bot import permissions
from bot.commands import lookup
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store import characters
from bot.store.characters import Record
from bot.ui.components import Component, button
from bot.ui.embeds import event_pages
from bot.ui.sheets import tracker_text
from rules.character import Character
from rules.events import Event, Line
from rules.parsing.text import resolve, split_names
from rules.prompts import Option
from rules.refusal import Refusal


def _in_play(record: Record) -> Character:
    if record.status != "ready":
        raise Refusal(
            f"{record.name} is {record.status}. Choose another character with /character switch, "
            "or make one with /newchar."
        )
    return record.character()


def _report(
    context: Context, record: Record, event: Event, buttons: Sequence[Component], status: str = ""
) -> Message:
    """Add an event to the history, and draw it."""
    context.log(record, [event])
    embeds = event_pages(event, record.name, record.game.colour, status)
    return Message(embeds, [buttons], private=record.origin == "npc")


def check_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    return lookup.filtered(typed, lookup.find(context, character).character().checks())


def condition_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    held = lookup.find(context, character).character().conditions_held()
    return lookup.filtered(typed, [Option(name, name) for name in held])


def tracker_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    names = lookup.find(context, character).character().trackable()
    return lookup.filtered(typed, [Option(name, name) for name in names])


@saves
def check(
    context: Context, what: str, modifier: int, condition: str | None, character: str | None
) -> Reply:
    return roll_check(context, lookup.find(context, character), what, modifier, condition or "")


def roll_check(context: Context, record: Record, what: str, modifier: int, condition: str) -> Reply:
    permissions.require_owner(context, record)
    character = _in_play(record)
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
    return _report(context, record, event, rerolls)


@control("reroll")
@saves
def reroll(context: Context, character_id: int, value: str) -> Reply:
    record = lookup.visible(context, character_id)
    permissions.require_owner(context, record)
    character = _in_play(record)
    if all(offered.value != value for offered in character.rerolls()):
        raise Refusal(
            "Nothing was spent. Only the latest throw can be rerolled, once for each press, and "
            "only while you can pay for it."
        )
    outcome = _rolled(context, record, character, character.reroll(value, context.dice))
    assert context.interaction.message is not None
    return [Update(Message(context.interaction.message.embeds)), Send(outcome)]


@saves
def track(context: Context, what: str, change: str, typed_character: str | None) -> Reply:
    record = lookup.find(context, typed_character)
    permissions.require_owner(context, record, or_gm=True)
    # A GM can still put right a death that is too old to undo.
    character = record.character() if permissions.is_gm(context) else _in_play(record)
    return [Send(undoable(context, record, character, character.track(what, change)))]


@saves
def rest(context: Context, typed_character: str | None) -> Reply:
    record = lookup.find(context, typed_character)
    permissions.require_owner(context, record, or_gm=True)
    character = _in_play(record)
    return [Send(undoable(context, record, character, character.rest()))]


def undoable(context: Context, record: Record, character: Character, event: Event) -> Message:
    """Save a change, and report it with an Undo button."""
    characters.save(context.db, record, character, undoable=True)
    buttons = [button("Undo", undo.id(record.id, record.revision))]
    return _report(context, record, event, buttons, _status(character))


def _status(character: Character) -> str:
    return "\n" + "\n".join(map(tracker_text, character.trackers()))


@control("undo")
@saves
def undo(context: Context, character_id: int, revision: int) -> Reply:
    record = lookup.visible(context, character_id)
    permissions.require_owner(context, record, or_gm=True)
    if record.revision != revision or not record.undo:
        raise Refusal(
            "That was already undone, or the character has changed since. Set the number you want "
            "with /track, as in =10."
        )
    character = record.game.character.model_validate_json(record.undo)
    now = {tracker.name: tracker.value for tracker in record.character().trackers()}
    then = {tracker.name: tracker.value for tracker in character.trackers()}
    lines = [
        Line(name, f"{now.get(name, 0):,} → {then.get(name, 0):,}")
        for name in now | then
        if now.get(name) != then.get(name)
    ]
    if character.fate != record.status:
        lines.append(Line("", f"No longer {record.status}"))
    characters.save(context.db, record, character)
    event = Event("undo", "Undone", lines)
    return [Update(_report(context, record, event, [], _status(character)))]
