"""History. Format 1 stored sentences, which keep their words, and had no private events."""

import json
from collections.abc import Iterator, Sequence

from bot.store.migrations.format_2 import Json, dumped


def detail(line: Json) -> Json:
    words = {"kind": "words", "subject": line["label"], "after": line["text"], "roll": line["roll"]}
    return {key: value for key, value in words.items() if value}


def converted(history: Sequence[str], origin: str) -> Iterator[tuple[int, str, str]]:
    """Each new event and its readers, after the place of the event that it comes from."""
    is_secret = origin in ("npc", "premade")
    for place, stored in enumerate(history):
        old = json.loads(stored)
        if old["kind"] == "handed" and origin == "premade":
            is_secret = False
        for event, readers in _parts(old):
            yield place, dumped(event), "gms" if is_secret else readers


def _parts(old: Json) -> Iterator[tuple[Json, str]]:
    """A change of notes becomes an event of its own, as fewer people may read it."""
    notes = [line for line in old["lines"] if old["kind"] == "edit" and line["label"] == "Notes"]
    shared = [line for line in old["lines"] if line not in notes]
    if shared or not notes:
        event = {"kind": "worded", "subject": old["title"], "details": list(map(detail, shared))}
        if old["mood"] != "neutral":
            event["outcome"] = old["mood"]
        if not old["posted"]:
            event["numbers"] = {"quiet": 1}
        yield event, "everyone"
    if notes:
        yield {"kind": "notes", "details": list(map(detail, notes))}, "owner"
