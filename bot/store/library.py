"""Each campaign's own library entries, and its changes to the built-in ones."""

from collections.abc import Sequence
from sqlite3 import Connection

from bot.store.campaigns import Scope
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


def copy(db: Connection, source: Scope, target: Scope) -> None:
    db.execute(
        "INSERT INTO library SELECT server_id, ?, shelf, key, name, note, hidden FROM library"
        " WHERE server_id = ? AND campaign = ?",
        (target.campaign, *source),
    )


def forget_game(db: Connection, server_id: int, game_id: str) -> None:
    query = "DELETE FROM library WHERE server_id = ? AND instr(shelf, ?) = 1"
    db.execute(query, (server_id, f"{game_id}/"))
