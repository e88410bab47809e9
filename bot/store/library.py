"""Each server's own library entries, and its changes to the built-in ones."""

from collections.abc import Iterable
from sqlite3 import Connection

from rules.library import Entry, Shelf


def entries(db: Connection, server_id: int, shelf_id: str) -> list[Entry]:
    query = "SELECT key, name, note, hidden FROM library WHERE server_id = ? AND shelf = ?"
    return list(map(Entry._make, db.execute(query, (server_id, shelf_id))))


def put(db: Connection, server_id: int, shelf: Shelf, changed: Iterable[Entry]) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO library VALUES (?, ?, ?, ?, ?, ?)",
        [(server_id, shelf.id, *entry) for entry in changed],
    )
