"""Which servers the bot is in, and which it has left."""

import time
from collections.abc import Mapping
from sqlite3 import Connection
from typing import NamedTuple

# Discord says nothing when commands are removed from a server that the bot user is not in.
QUIET_DAYS = 180
_DEPARTED = (
    f"left_at IS NOT NULL AND coalesce(used_at, 0) < strftime('%s', 'now') - {QUIET_DAYS} * 86400"
)


class Departure(NamedTuple):
    id: int
    name: str
    left_at: int
    characters: int


def ensure(db: Connection, server_id: int) -> None:
    """Give it a row, so that `muster prune` can find whatever is stored for it."""
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))


def mark_joined(db: Connection, server_id: int, name: str) -> None:
    db.execute(
        "INSERT INTO servers (id, name) VALUES (?, ?) ON CONFLICT (id)"
        " DO UPDATE SET name = coalesce(nullif(excluded.name, ''), name), left_at = NULL,"
        " used_at = NULL",
        (server_id, name),
    )


def mark_left(db: Connection, server_id: int) -> None:
    db.execute("UPDATE servers SET left_at = ? WHERE id = ?", (int(time.time()), server_id))


def mark_used_without_joining(db: Connection, server_id: int) -> None:
    db.execute(
        "INSERT INTO servers (id, left_at, used_at) VALUES (:id, :now, :now)"
        " ON CONFLICT (id) DO UPDATE SET left_at = coalesce(left_at, :now), used_at = :now",
        {"id": server_id, "now": int(time.time())},
    )


def has_left(db: Connection, server_id: int) -> bool:
    query = "SELECT 1 FROM servers WHERE id = ? AND left_at IS NOT NULL"
    return db.execute(query, (server_id,)).fetchone() is not None


def reconcile(db: Connection, present: Mapping[int, str]) -> None:
    """Catch up on joins and departures that happened while the bot was offline."""
    known = dict(db.execute("SELECT id, name FROM servers WHERE left_at IS NULL").fetchall())
    for server_id in known.keys() - present.keys():
        mark_left(db, server_id)
    for server_id, name in present.items() - known.items():
        mark_joined(db, server_id, name)


def departures(db: Connection) -> list[Departure]:
    """The servers that neither have the bot nor use its commands."""
    rows = db.execute(
        "SELECT id, name, left_at, coalesce(stored, 0) FROM servers LEFT JOIN"
        " (SELECT server_id, count(*) AS stored FROM characters GROUP BY server_id)"
        f" ON server_id = id WHERE {_DEPARTED} ORDER BY left_at"
    )
    return list(map(Departure._make, rows))


def prune(db: Connection, server_id: int) -> bool:
    """Remove a server from every table, in a transaction of its own, unless it has come back."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        db.execute("PRAGMA defer_foreign_keys = ON")
        query = f"DELETE FROM servers WHERE id = ? AND {_DEPARTED}"
        if not db.execute(query, (server_id,)).rowcount:
            return False
        tables = db.execute(
            "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND c.name = 'server_id'"
        )
        for (table,) in tables.fetchall():
            db.execute(f'DELETE FROM "{table}" WHERE server_id = ?', (server_id,))
    return True
