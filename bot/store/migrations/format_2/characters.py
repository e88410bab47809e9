"""Each character's row and history, one at a time, so that memory does not grow with the file."""

import json
from sqlite3 import Connection
from typing import NamedTuple

from bot.store.migrations.format_2 import Json, d100, dumped, events, night_tripper

# Stored keys must be those that the running release looks up, so this alone is not frozen.
from rules.parsing.names import search_key

_CHARACTERS = {"night-tripper": night_tripper.character, "d100": d100.character}
_DRAFTS = {"night-tripper": night_tripper.draft, "d100": d100.draft}


class _Row(NamedTuple):
    id: int
    server_id: int
    game: str
    status: str
    origin: str
    name: str
    summary: str
    state: str
    undo: str


def convert_all(db: Connection) -> None:
    query = f"SELECT {', '.join(_Row._fields)} FROM characters WHERE id > ? ORDER BY id LIMIT 500"
    last_id = 0
    while rows := db.execute(query, (last_id,)).fetchall():
        for row in map(_Row._make, rows):
            next_event = _convert_history(db, row) + 1
            is_draft = row.status == "creating"
            new = _convert_draft(db, row, next_event) if is_draft else _convert_finished(db, row)
            if row.game == "d100" and row.origin == "made" and (names := d100.granted(new)):
                grant = (row.id, row.server_id, new["texts"]["concept"], dumped(names))
                db.execute("INSERT INTO grants VALUES (?, 'd100/skills', ?, ?, ?)", grant)
            last_id = row.id


def _convert_history(db: Connection, row: _Row) -> int:
    """Returns how many events it then has, which is never fewer."""
    old = db.execute(
        "SELECT at, gm_id, gm_name, event FROM events WHERE character_id = ? ORDER BY number",
        (row.id,),
    ).fetchall()
    new = list(events.converted([event for *_, event in old], row.origin))
    db.executemany(
        "INSERT OR REPLACE INTO events (character_id, number, at, gm_id, gm_name, event, readers)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (row.id, number, *old[place][:3], event, readers)
            for number, (place, event, readers) in enumerate(new, 1)
        ],
    )
    return len(new)


def _convert_finished(db: Connection, row: _Row) -> Json:
    """Its revision stands, so that an Undo button on screen still works."""
    convert = _CHARACTERS[row.game]
    new = convert(json.loads(row.state))
    undo = row.undo and dumped(convert(json.loads(row.undo)))
    db.execute(
        "UPDATE characters SET state = ?, undo = ?, name_key = ? WHERE id = ?",
        (dumped(new), undo, search_key(row.name), row.id),
    )
    return new


def _convert_draft(db: Connection, row: _Row, next_event: int) -> Json:
    """Its revision moves on, since the buttons on screen name moves that have other names."""
    convert = _DRAFTS[row.game]
    new = convert(json.loads(row.state))
    # A choice begins with its first event and the message that shows it. Back redraws neither.
    choices = [
        f"{next_event} 0 0 0 {dumped(convert(json.loads(earlier)))}"
        for earlier in row.undo.split("\n")
        if earlier
    ]
    summary = row.summary.replace(", Injury", ", Injury or old age")
    db.execute(
        "UPDATE characters SET state = ?, undo = ?, summary = ?, revision = revision + 1"
        " WHERE id = ?",
        (dumped(new), "\n".join(choices), summary, row.id),
    )
    return new
