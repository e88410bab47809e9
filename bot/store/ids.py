"""Numbers that are never handed out twice, since old controls carry them.

A database that was restored or started afresh has forgotten what it handed out. The clock has not.
"""

import time
from sqlite3 import Connection

# 1 January 2025. Milliseconds since then have at most twelve digits until 2056.
_EPOCH_MS = 1_735_689_600_000


def floor() -> int:
    """More than any number so far, unless a run averaged over 1,000 a second in one table."""
    return time.time_ns() // 1_000_000 - _EPOCH_MS


def after(revision: int) -> int:
    """The next revision, which no button from before a restore can carry."""
    return max(revision + 1, floor())


def skip_used(db: Connection) -> None:
    """Move every AUTOINCREMENT table past the ids that an earlier run can have used."""
    db.execute(
        "INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master WHERE type = 'table'"
        " AND sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)"
    )
    db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (floor(),))
