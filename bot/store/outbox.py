"""Messages and edits that are saved but not yet known to have reached Discord."""

import json
from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple

_ROWS = "SELECT id, server_id, people, nonce, operation, subject, redrawn, pressed_id FROM outbox"


class Owed(NamedTuple):
    id: int
    server_id: int
    people: list[int]
    nonce: str
    operation: str | None
    subject: str | None
    redrawn: str | None
    pressed_id: int | None


def _select(db: Connection, where: str, *parameters: object) -> list[Owed]:
    rows = db.execute(f"{_ROWS} WHERE {where} ORDER BY id", parameters)
    return [Owed(row[0], row[1], json.loads(row[2]), *row[3:]) for row in rows]


def get(db: Connection, row_id: int) -> Owed | None:
    return next(iter(_select(db, "id = ?", row_id)), None)


def everything(db: Connection) -> list[Owed]:
    return _select(db, "true")


def add(
    db: Connection,
    server_id: int,
    people: Collection[int],
    nonce: str,
    operation: str | None,
    *,
    message_id: int | None = None,
    subject: str | None = None,
) -> int:
    cursor = db.execute(
        "INSERT INTO outbox (server_id, people, nonce, operation, message_id, subject)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (server_id, json.dumps(list(people)), nonce, operation, message_id, subject),
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def is_on_its_way(db: Connection, subject: str) -> bool:
    return bool(_select(db, "subject = ?", subject))


def redraw(
    db: Connection, subject: str, message: str, people: Collection[int], pressed_id: int
) -> None:
    """Leave word for the new messages about this subject that are still on their way."""
    for row in _select(db, "subject = ?", subject):
        db.execute(
            "UPDATE outbox SET redrawn = ?, pressed_id = ?, people = ? WHERE id = ?",
            (message, pressed_id, json.dumps(list({*row.people, *people})), row.id),
        )


def remove(db: Connection, row_id: int) -> None:
    db.execute("DELETE FROM outbox WHERE id = ?", (row_id,))


def remove_edits(db: Connection, message_id: int) -> None:
    db.execute("DELETE FROM outbox WHERE message_id = ?", (message_id,))


def erase(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM outbox WHERE ? IN (SELECT value FROM json_each(people))", (user_id,))
