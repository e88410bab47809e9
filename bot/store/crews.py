"""Crews. Membership is a column of the character."""

from sqlite3 import Connection

from rules.crew import Crew
from rules.parsing.text import fold


def get(db: Connection, server_id: int, crew_id: int) -> Crew | None:
    query = "SELECT state FROM crews WHERE id = ? AND server_id = ?"
    row = db.execute(query, (crew_id, server_id)).fetchone()
    return Crew.model_validate_json(row[0]) if row else None


def ids_by_name(db: Connection, server_id: int) -> dict[str, int]:
    query = "SELECT name, id FROM crews WHERE server_id = ? ORDER BY name_key"
    return dict(db.execute(query, (server_id,)).fetchall())


def add(db: Connection, server_id: int, crew: Crew) -> int:
    cursor = db.execute(
        "INSERT INTO crews (server_id, name, name_key, state) VALUES (?, ?, ?, ?)",
        (server_id, crew.name, fold(crew.name), crew.model_dump_json()),
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def save(db: Connection, crew_id: int, crew: Crew) -> None:
    db.execute(
        "UPDATE crews SET name = ?, name_key = ?, state = ? WHERE id = ?",
        (crew.name, fold(crew.name), crew.model_dump_json(), crew_id),
    )


def delete(db: Connection, crew_id: int) -> None:
    db.execute("DELETE FROM crews WHERE id = ?", (crew_id,))
