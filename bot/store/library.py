"""Each campaign's own library entries, and its changes to the built-in ones."""

import json
from collections.abc import Sequence
from sqlite3 import Connection

from bot.store import ids
from bot.store.campaigns import Scope
from bot.store.characters import Record
from rules.creation.draft import Draft
from rules.library import Catalogue, Entry
from rules.parsing.text import fold


def entries(db: Connection, scope: Scope, catalogue_id: str) -> list[Entry]:
    query = (
        "SELECT key, name, note, hidden FROM library WHERE server_id = ? AND campaign = ? AND "
        "catalogue = ?"
    )
    return list(map(Entry._make, db.execute(query, (*scope, catalogue_id))))


def put(db: Connection, scope: Scope, catalogue: Catalogue, changed: Sequence[Entry]) -> None:
    """One that is back as its game has it is forgotten, so that it follows later versions."""
    built_in = set(catalogue.built_in)
    db.executemany(
        "INSERT OR REPLACE INTO library VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(*scope, catalogue.id, *entry) for entry in changed if entry not in built_in],
    )
    for entry in built_in.intersection(changed):
        delete(db, scope, catalogue, entry)


def delete(db: Connection, scope: Scope, catalogue: Catalogue, entry: Entry) -> None:
    query = "DELETE FROM library WHERE server_id = ? AND campaign = ? AND catalogue = ? AND key = ?"
    db.execute(query, (*scope, catalogue.id, entry.key))


def keep_former_name(db: Connection, scope: Scope, catalogue: Catalogue, entry: Entry) -> None:
    """Characters may hold it under the name that it is losing. Its first name is its key."""
    if fold(entry.name) != entry.key:
        row = (*scope, catalogue.former_id, *Entry(fold(entry.name), "", entry.key))
        db.execute("INSERT OR REPLACE INTO library VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def forget_former_names(db: Connection, scope: Scope, catalogue: Catalogue, entry: Entry) -> None:
    db.execute(
        "DELETE FROM library WHERE server_id = ? AND campaign = ? AND catalogue = ? AND note = ?",
        (*scope, catalogue.former_id, entry.key),
    )


def drafts_naming(db: Connection, scope: Scope, catalogue: Catalogue, name: str) -> list[int]:
    """The characters in the making that may have chosen it."""
    rows = db.execute(
        "SELECT id FROM characters WHERE server_id = ? AND campaign = ? AND status = 'creating'"
        " AND game = ? AND (instr(state, ?) OR instr(state, ?))",
        # A migrated draft has its accents escaped.
        (
            *scope,
            catalogue.id.partition("/")[0],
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
        "INSERT INTO library SELECT server_id, ?, catalogue, key, name, note, hidden FROM library"
        " WHERE server_id = ? AND campaign = ?",
        (target.campaign, *source),
    )


def forget_game(db: Connection, server_id: int, game_id: str) -> None:
    query = "DELETE FROM library WHERE server_id = ? AND instr(catalogue, ?) = 1"
    db.execute(query, (server_id, f"{game_id}/"))
