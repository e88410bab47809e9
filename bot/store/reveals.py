"""Which private rolls have been shown, so that a second press shows nothing twice."""

from sqlite3 import Connection

# A press removes its own button, so a row matters only until that edit has reached the screen.
_KEPT_SECONDS = 24 * 60 * 60


def is_first(db: Connection, message_id: int, now: int) -> bool:
    db.execute("DELETE FROM reveals WHERE at < ?", (now - _KEPT_SECONDS,))
    return db.execute("INSERT OR IGNORE INTO reveals VALUES (?, ?)", (message_id, now)).rowcount > 0
