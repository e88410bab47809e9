"""Changes made to several characters at once, for their one Undo button."""

from collections.abc import Sequence
from sqlite3 import Connection

from bot.store import ids
from bot.store.characters import Record


def add(db: Connection, records: Sequence[Record]) -> int:
    """Call it after saving them. Returns the group's id."""
    (latest,) = db.execute("SELECT coalesce(max(group_id), 0) FROM group_changes").fetchone()
    group_id = ids.after(latest)
    db.executemany(
        "INSERT OR REPLACE INTO group_changes VALUES (?, ?, ?)",
        [(record.id, group_id, record.revision) for record in records],
    )
    return group_id


def revisions(db: Connection, group_id: int) -> dict[int, int]:
    """By character, the revision that the change gave it."""
    query = "SELECT character_id, revision FROM group_changes WHERE group_id = ?"
    return dict(db.execute(query, (group_id,)).fetchall())
