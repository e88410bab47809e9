"""What happened to each character, and how the attempts before it ended."""

from sqlite3 import Connection
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from bot.store.characters import Record
from rules.characters.character import Attempts
from rules.history.events import Event

_EVENT = TypeAdapter(Event)

# Who may read an event, from the widest to the narrowest. GMs read all three.
Readers = Literal["everyone", "owner", "gms"]
NOTES_KIND = "notes"
# A message holds ten embeds, but many events have none.
_MOST_IN_A_MESSAGE = 100
_HIDDEN_FROM: dict[Readers, str] = {"everyone": "'owner', 'gms'", "owner": "'gms'", "gms": ""}


class LoggedEvent(NamedTuple):
    at: int
    gm_id: int | None
    gm_name: str | None
    event: Event


def readers_of(record: Record, event: Event) -> Readers:
    """Settled when it happens, so an NPC's past stays with the GMs after it is handed over."""
    if record.origin == "npc":
        return "gms"
    return "owner" if event.kind == NOTES_KIND else "everyone"


def append(db: Connection, record: Record, entry: LoggedEvent) -> None:
    at, gm_id, gm_name, event = entry
    stored = (_EVENT.dump_json(event, exclude_defaults=True).decode(), readers_of(record, event))
    db.execute(
        "INSERT INTO events (character_id, number, at, gm_id, gm_name, event, readers) VALUES (?,"
        " (SELECT coalesce(max(number), 0) + 1 FROM events WHERE character_id = ?), ?, ?, ?, ?, ?)",
        (record.id, record.id, at, gm_id, gm_name, *stored),
    )


def _count_hidden(db: Connection, record: Record, reader: Readers, up_to: int) -> int:
    # The first test of `readers` is spelled as in the partial index, so that SQLite can use it.
    query = (
        "SELECT count(*) FROM events WHERE character_id = ? AND readers != 'everyone'"
        f" AND readers IN ({_HIDDEN_FROM[reader]}) AND number <= ?"
    )
    return int(db.execute(query, (record.id, up_to)).fetchone()[0])


def parsed(stored: str) -> Event:
    return _EVENT.validate_json(stored)


def next_number(db: Connection, record: Record) -> int:
    query = "SELECT coalesce(max(number), 0) + 1 FROM events WHERE character_id = ?"
    return int(db.execute(query, (record.id,)).fetchone()[0])


def stored_from(
    db: Connection, record: Record, first: int
) -> list[tuple[int, int | None, str | None, str]]:
    """The number, GM and JSON of the events that stand and that anyone may read."""
    return db.execute(
        "SELECT number, gm_id, gm_name, event FROM events WHERE character_id = ?"
        " AND number >= ? AND readers = 'everyone' AND NOT undone ORDER BY number LIMIT ?",
        (record.id, first, _MOST_IN_A_MESSAGE),
    ).fetchall()


def mark_undone(db: Connection, record: Record, first: int) -> None:
    db.execute(
        "UPDATE events SET undone = 1 WHERE character_id = ? AND number >= ?", (record.id, first)
    )


def length(db: Connection, record: Record, reader: Readers) -> int:
    total = next_number(db, record) - 1
    return total - _count_hidden(db, record, reader, total)


def entries(
    db: Connection, record: Record, reader: Readers, skip: int, limit: int
) -> list[tuple[LoggedEvent, Readers]]:
    """A page of what that reader may see. Events are numbered without gaps, hidden ones too."""
    rows = db.execute(
        "SELECT at, gm_id, gm_name, event, readers FROM events WHERE character_id = ?"
        f" AND number > ? AND readers NOT IN ({_HIDDEN_FROM[reader]})"
        " ORDER BY number LIMIT ? OFFSET ?",
        (record.id, skip, limit, _count_hidden(db, record, reader, skip)),
    )
    return [
        (LoggedEvent(at, gm_id, name, parsed(event)), readers)
        for at, gm_id, name, event, readers in rows
    ]


_ATTEMPTS = "user_id = ? AND server_id = ? AND campaign = ? AND game = ?"


def _whose(record: Record) -> tuple[int, int, int, str]:
    return record.owner_id, record.server_id, record.campaign, record.game_id


def attempts(db: Connection, record: Record) -> Attempts:
    query = f"SELECT died, discarded FROM attempts WHERE {_ATTEMPTS}"
    row = db.execute(query, _whose(record)).fetchone()
    return Attempts(died=row[0], discarded=row[1]) if row else Attempts()


def count_attempt(db: Connection, record: Record, *, died: int = 0, discarded: int = 0) -> None:
    db.execute(
        "INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (user_id, server_id, campaign, game)"
        " DO UPDATE SET died = died + excluded.died, discarded = discarded + excluded.discarded",
        (*_whose(record), died, discarded),
    )


def clear_attempts(db: Connection, record: Record) -> None:
    db.execute(f"DELETE FROM attempts WHERE {_ATTEMPTS}", _whose(record))
