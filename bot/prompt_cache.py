"""The prompts most lately shown, so that an answer is checked without working its prompt out again.

A prompt follows from a stored draft and the library, and one is reused only while both are as
they were. So losing all of this, as at a restart, costs a little time and nothing else.
"""

from collections import OrderedDict

from bot.store.characters import Record
from rules.library import Library, Readings
from rules.prompts import Prompt

_MOST = 512
_prompts: OrderedDict[tuple[str, int, str], tuple[Readings, Prompt]] = OrderedDict()


def _key(record: Record) -> tuple[str, int, str]:
    return record.game_id, record.game.version, record.state


def remember(record: Record, library: Library, prompt: Prompt) -> None:
    _prompts[_key(record)] = library.readings(), prompt
    if len(_prompts) > _MOST:
        _prompts.popitem(last=False)


def recall(record: Record, library: Library) -> Prompt | None:
    readings, prompt = _prompts.get(_key(record), ({}, None))
    return prompt if library.still_gives(readings) else None
