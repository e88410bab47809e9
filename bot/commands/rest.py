"""`/rest` and `/care`: regaining what the game gives back."""

from bot import permissions
from bot.commands import lookup, playing, undo
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.interactions.routes import saves
from bot.store.characters import Record
from rules.characters.character import Character
from rules.play import trackers
from rules.play.care import heal


def _patient(context: Context, typed: str | None) -> tuple[Record, Character]:
    record = lookup.find(context, typed)
    permissions.require_owner(context, record, or_gm=True)
    return record, playing.in_play(record)


@saves
def rest(context: Context, typed_character: str | None) -> Reply:
    record, character = _patient(context, typed_character)
    return undo.announced(context, record, character, trackers.rest(character, context.dice))


@saves
def care(context: Context, level: int, is_free: bool, typed_character: str | None) -> Reply:
    record, character = _patient(context, typed_character)
    return undo.announced(context, record, character, heal(character, level, is_free=is_free))
