"""Each server's own library entries, and its changes to the built-in ones."""

from collections.abc import Sequence
from sqlite3 import Connection

from rules.library import Entry, Shelf


def entries(db: Connection, server_id: int, shelf_id: str) -> list[Entry]:
    query = "SELECT key, name, note, hidden FROM library WHERE server_id = ? AND shelf = ?"
    return list(map(Entry._make, db.execute(query, (server_id, shelf_id))))


def put(db: Connection, server_id: int, shelf: Shelf, changed: Sequence[Entry]) -> None:
    """One that is back as its game has it is forgotten, so that it follows later versions."""
    built_in = set(shelf.built_in)
    db.executemany(
        "INSERT OR REPLACE INTO library VALUES (?, ?, ?, ?, ?, ?)",
        [(server_id, shelf.id, *entry) for entry in changed if entry not in built_in],
    )
    for entry in built_in.intersection(changed):
        delete(db, server_id, shelf, entry)


def delete(db: Connection, server_id: int, shelf: Shelf, entry: Entry) -> None:
    query = "DELETE FROM library WHERE server_id = ? AND shelf = ? AND key = ?"
    db.execute(query, (server_id, shelf.id, entry.key))


def forget_game(db: Connection, server_id: int, game_id: str) -> None:
    query = "DELETE FROM library WHERE server_id = ? AND instr(shelf, ?) = 1"
    db.execute(query, (server_id, f"{game_id}/"))
