"""Each campaign's own library entries, and its changes to the built-in ones."""

import json
from collections.abc import Sequence
from sqlite3 import Connection

from bot.store import ids
from bot.store.campaigns import Scope
from bot.store.characters import Record
from rules.creation.draft import Draft
from rules.library import Entry, Shelf


def entries(db: Connection, scope: Scope, shelf_id: str) -> list[Entry]:
    query = (
        "SELECT key, name, note, hidden FROM library WHERE server_id = ? AND campaign = ? AND "
        "shelf = ?"
    )
    return list(map(Entry._make, db.execute(query, (*scope, shelf_id))))


def put(db: Connection, scope: Scope, shelf: Shelf, changed: Sequence[Entry]) -> None:
    """One that is back as its game has it is forgotten, so that it follows later versions."""
    built_in = set(shelf.built_in)
    db.executemany(
        "INSERT OR REPLACE INTO library VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(*scope, shelf.id, *entry) for entry in changed if entry not in built_in],
    )
    for entry in built_in.intersection(changed):
        delete(db, scope, shelf, entry)


def delete(db: Connection, scope: Scope, shelf: Shelf, entry: Entry) -> None:
    query = "DELETE FROM library WHERE server_id = ? AND campaign = ? AND shelf = ? AND key = ?"
    db.execute(query, (*scope, shelf.id, entry.key))


def drafts_naming(db: Connection, scope: Scope, shelf: Shelf, name: str) -> list[int]:
    """The characters in the making that may have chosen it."""
    rows = db.execute(
        "SELECT id FROM characters WHERE server_id = ? AND campaign = ? AND status = 'creating'"
        " AND game = ? AND (instr(state, ?) OR instr(state, ?))",
        # A migrated draft has its accents escaped.
        (
            *scope,
            shelf.id.partition("/")[0],
            json.dumps(name, ensure_ascii=False),
            json.dumps(name),
        ),
    )
    return [character_id for (character_id,) in rows]


def amend_draft(db: Connection, record: Record, draft: Draft, *, is_seen: bool) -> None:
    """Its player has taken no step, so its place in the queue and its Back button stay."""
    record.state = draft.stored()
    record.revision = ids.after(record.revision) if is_seen else record.revision
    query = "UPDATE characters SET state = ?, revision = ? WHERE id = ?"
    db.execute(query, (record.state, record.revision, record.id))


def copy(db: Connection, source: Scope, target: Scope) -> None:
    db.execute(
        "INSERT INTO library SELECT server_id, ?, shelf, key, name, note, hidden FROM library"
        " WHERE server_id = ? AND campaign = ?",
        (target.campaign, *source),
    )


def forget_game(db: Connection, server_id: int, game_id: str) -> None:
    query = "DELETE FROM library WHERE server_id = ? AND instr(shelf, ?) = 1"
    db.execute(query, (server_id, f"{game_id}/"))
