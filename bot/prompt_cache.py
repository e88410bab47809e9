"""The prompts most lately shown, so that an answer is checked without working its prompt out again.

A prompt follows from a stored draft and the library, and one is reused only while both are as
they were. So losing all of this, as at a restart, costs a little time and nothing else.
"""

from collections import OrderedDict
from typing import NamedTuple

from bot.store.characters import Record
from rules.library import Library, Readings
from rules.prompts import Prompt


class _Shown(NamedTuple):
    draft: tuple[str, int, str]
    readings: Readings
    prompt: Prompt


_MOST_CHARACTERS = 256
# Each character's latest, the longest idle first.
_prompts: OrderedDict[int, _Shown] = OrderedDict()


def _draft(record: Record) -> tuple[str, int, str]:
    return record.game_id, record.game.version, record.state


def remember(record: Record, library: Library, prompt: Prompt) -> None:
    _prompts[record.id] = _Shown(_draft(record), library.readings(), prompt)
    _prompts.move_to_end(record.id)
    if len(_prompts) > _MOST_CHARACTERS:
        _prompts.popitem(last=False)


def recall(record: Record, library: Library) -> Prompt | None:
    shown = _prompts.get(record.id)
    if shown and shown.draft == _draft(record) and library.still_gives(shown.readings):
        return shown.prompt
    return None
