"""What happened to each character, and how the attempts before it ended."""

from sqlite3 import Connection
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.store.characters import Record
from rules.character import Attempts
from rules.events import Event

_EVENT = TypeAdapter(Event)


class LoggedEvent(NamedTuple):
    at: int
    gm_id: int | None
    gm_name: str | None
    event: Event


def append(db: Connection, record: Record, entry: LoggedEvent) -> None:
    at, gm_id, gm_name, event = entry
    db.execute(
        "INSERT INTO events VALUES (?,"
        " (SELECT coalesce(max(number), 0) + 1 FROM events WHERE character_id = ?), ?, ?, ?, ?)",
        (record.id, record.id, at, gm_id, gm_name, _EVENT.dump_json(event).decode()),
    )


def length(db: Connection, record: Record) -> int:
    query = "SELECT coalesce(max(number), 0) FROM events WHERE character_id = ?"
    return int(db.execute(query, (record.id,)).fetchone()[0])


def entries(db: Connection, record: Record, skip: int, limit: int) -> list[LoggedEvent]:
    rows = db.execute(
        "SELECT at, gm_id, gm_name, event FROM events WHERE character_id = ? AND number > ?"
        " ORDER BY number LIMIT ?",
        (record.id, skip, limit),
    )
    return [
        LoggedEvent(at, gm_id, name, _EVENT.validate_json(event)) for at, gm_id, name, event in rows
    ]


def latest(db: Connection, record: Record, limit: int) -> list[LoggedEvent]:
    return entries(db, record, length(db, record) - limit, limit)


def attempts(db: Connection, record: Record) -> Attempts:
    row = db.execute(
        "SELECT died, discarded FROM attempts WHERE user_id = ? AND server_id = ? AND game = ?",
        (record.owner_id, record.server_id, record.game_id),
    ).fetchone()
    return Attempts(died=row[0], discarded=row[1]) if row else Attempts()


def count_attempt(db: Connection, record: Record, *, died: int = 0, discarded: int = 0) -> None:
    db.execute(
        "INSERT INTO attempts VALUES (?, ?, ?, ?, ?) ON CONFLICT (user_id, server_id, game)"
        " DO UPDATE SET died = died + excluded.died, discarded = discarded + excluded.discarded",
        (record.owner_id, record.server_id, record.game_id, died, discarded),
    )


def clear_attempts(db: Connection, record: Record) -> None:
    db.execute(
        "DELETE FROM attempts WHERE user_id = ? AND server_id = ? AND game = ?",
        (record.owner_id, record.server_id, record.game_id),
    )
