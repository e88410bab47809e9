"""`/check`: rolling against a skill or stat, then rerolling or applying a condition."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from discord import Embed

from bot import permissions
from bot.commands import approvals, lookup, playing, redraws
from bot.commands.fight import roster
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update, fits
from bot.interactions.routes import control, saves
from bot.store import characters
from bot.store.characters import Record
from bot.ui.components import Row, button
from bot.ui.embeds import event_pages, report_pages
from rules import limits
from rules.characters.character import Character
from rules.history.events import Event
from rules.history.wording import for_the_table
from rules.parsing.names import matching
from rules.parsing.text import checked
from rules.play import checkable, rolling
from rules.play.fights import foes
from rules.prompts import Option
from rules.refusal import Refusal

_PREVIEW = "All that the table would see"


class Asked(NamedTuple):
    """A check, as it was typed."""

    what: str
    modifier: int = 0
    condition: str = ""
    target: int | None = None
    label: str = ""


def check_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    if roster.foe_named(context, character):
        return [Option(name := typed.strip()[: limits.LABEL] or foes.SKILL, name)]
    held = lookup.find(context, character).character()
    begun = matching(typed, checkable.stand_ins(held)) if typed.strip() else []
    untrained = [option for option in checkable.untrained_options(held) if option.value in begun]
    return [*lookup.filtered(typed, checkable.options(held)), *untrained]


def condition_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    foe = roster.foe_named(context, character)
    held = (foe[1].character if foe else lookup.find(context, character).character()).conditions
    return lookup.filtered(typed, [Option(name, name) for name in held])


@saves
def check(context: Context, asked: Asked, character: str | None, show: bool) -> Reply:
    if found := roster.foe_named(context, character):
        foe = found[1].character
        event = throw_for_foe(context, foe, asked)
        rolled = hidden(Message(event_pages(event, foe.game, foe.name)), foe, event)
    else:
        rolled = roll_check(context, lookup.find(context, character), asked)
    if not (show and rolled.private):
        return [Send(rolled)]
    *in_full, for_all = rolled.embeds
    kept = replace(rolled, embeds=in_full, rows=rolled.rows[:-1])
    return [Send(Message([for_all.remove_footer()])), Send(kept)]


def throw(context: Context, record: Record, character: Character, asked: Asked) -> Event:
    """Make the check, and store it. A GM may roll for a player who is away."""
    permissions.require_owner(context, record, or_gm=True)
    event = rolling.check(
        character,
        checkable.name_meant(character, asked.what),
        context.dice,
        asked.modifier,
        checkable.conditions_meant(character, asked.condition),
        asked.target,
        label=asked.label,
        by_gm=_is_for_a_player(context, record),
    )
    characters.save_check(context.db, record, character)
    context.log(record, [event])
    return event


def throw_for_foe(context: Context, foe: Character, asked: Asked) -> Event:
    """A quick foe has no history, and one skill for whatever it tries."""
    if foe.game.check is None:
        raise Refusal(f"{foe.game.title} has no checks. Use /roll instead.")
    return rolling.check(
        foe,
        checked(asked.what, limits.LABEL),
        context.dice,
        asked.modifier,
        checkable.conditions_meant(foe, asked.condition),
        asked.target,
        label=asked.label,
        score=foes.score_for(foe, asked.what),
    )


def roll_check(context: Context, record: Record, asked: Asked) -> Message:
    character = playing.in_play(record)
    return _drawn(context, record, character, throw(context, record, character, asked))


def _is_for_a_player(context: Context, record: Record) -> bool:
    return record.owner_id != context.user_id and not permissions.is_secret(record)


def rolled_for(context: Context, record: Record) -> str:
    """A byline, where a GM has acted for a player."""
    if not _is_for_a_player(context, record):
        return ""
    return f"{approvals.byline(context.user_id, context.user_name, record)}, as GM"


def second_thoughts(
    character: Character, reroll_id: Callable[[str], str], apply_id: Callable[[str], str]
) -> list[Row]:
    """The buttons that can still change the latest check."""
    if character.fate != "ready":
        return []
    return [
        [button(b.label, reroll_id(b.value)) for b in rolling.rerolls(character)],
        [button(b.label, apply_id(b.value)) for b in rolling.applicable(character)],
    ]


def _drawn(context: Context, record: Record, character: Character, event: Event) -> Message:
    embeds = event_pages(event, record.game, record.name, rolled_for(context, record))
    rows = second_thoughts(character, partial(reroll.id, record.id), partial(apply.id, record.id))
    message = Message(embeds, rows)
    return hidden(message, character, event) if permissions.is_secret(record) else message


def hidden(message: Message, character: Character, event: Event) -> Message:
    """An NPC's check for the GM alone, ending in what the table would be shown of it."""
    game = character.game
    (preview,) = report_pages(for_the_table(event, game), character.name, game.colour)
    rows = [*message.rows, [button("Show the table", show_table.id())]]
    return Message([*message.embeds, preview.set_footer(text=_PREVIEW)], rows, private=True)


@control("check.show")
@saves
def show_table(context: Context) -> Reply:
    permissions.require_gm(context)
    assert context.interaction.message is not None
    return playing.revealed(
        context, [context.interaction.message.embeds[-1].copy().remove_footer()]
    )


def rerolled(context: Context, record: Record, character: Character, value: str) -> Event:
    """A player's points are theirs to spend, unless a GM made the check for them."""
    is_gms = permissions.is_secret(record) or bool(
        character.last_check and character.last_check.by_gm
    )
    permissions.require_owner(context, record, or_gm=is_gms)
    if all(offered.value != value for offered in rolling.rerolls(character)):
        raise Refusal(
            "Nothing was spent. Only the latest throw can be rerolled, once for each press, and "
            "only while you can pay for it."
        )
    event = rolling.reroll(character, value, context.dice)
    characters.save(context.db, record, character)
    context.log(record, [event])
    return event


def applied(context: Context, record: Record | None, character: Character, value: str) -> Event:
    """A quick foe has no record."""
    if record:
        permissions.require_owner(context, record, or_gm=True)
    else:
        permissions.require_gm(context)
    if all(offered.value != value for offered in rolling.applicable(character)):
        raise Refusal("A condition can be applied only to the latest check, and only once.")
    event = rolling.apply_condition(character, value, context.dice)
    if record:
        characters.save_check(context.db, record, character)
        context.log(record, [event])
    return event


def under_earlier(context: Context, outcome: Message) -> Reply:
    """The new outcome under the dice that it follows from, while one message holds them."""
    assert context.interaction.message is not None
    earlier: list[Embed] = [
        embed for embed in context.interaction.message.embeds if embed.footer.text != _PREVIEW
    ]
    if fits([*earlier, *outcome.embeds]):
        return [Update(replace(outcome, embeds=[*earlier, *outcome.embeds]))]
    return [Update(Message(earlier)), Send(outcome)]


@control("reroll")
@saves
def reroll(context: Context, character_id: int, value: str) -> Reply:
    record = lookup.visible(context, character_id)
    character = playing.in_play(record)
    outcome = _drawn(context, record, character, rerolled(context, record, character, value))
    return [*under_earlier(context, outcome), *redraws.showing(context, record)]


@control("check.apply")
@saves
def apply(context: Context, character_id: int, value: str) -> Reply:
    record = lookup.visible(context, character_id)
    character = playing.in_play(record)
    event = applied(context, record, character, value)
    return under_earlier(context, _drawn(context, record, character, event))
