"""Which public messages show which stored thing."""

from sqlite3 import Connection
from typing import NamedTuple

# Each costs an edit at every change. The first is kept as well: it may be a review, or pinned.
_NEWEST_KEPT = 3


class Panel(NamedTuple):
    message_id: int
    channel_id: int
    server_id: int


def showing(db: Connection, subject: str) -> list[Panel]:
    query = "SELECT message_id, channel_id, server_id FROM panels WHERE subject = ? ORDER BY 1"
    return list(map(Panel._make, db.execute(query, (subject,))))


def remember(db: Connection, panel: Panel, subject: str) -> None:
    known = showing(db, subject)
    if panel not in known:
        db.execute("INSERT OR REPLACE INTO panels VALUES (?, ?, ?, ?)", (*panel, subject))
        for old in known[1 : 1 - _NEWEST_KEPT]:
            forget(db, old.message_id)


def forget(db: Connection, message_id: int) -> None:
    db.execute("DELETE FROM panels WHERE message_id = ?", (message_id,))
