"""Crews. Membership is a column of the character."""

from sqlite3 import Connection

from bot.store.campaigns import Scope
from rules.crew import Crew
from rules.parsing.text import fold


def get(db: Connection, scope: Scope, crew_id: int) -> Crew | None:
    query = "SELECT state FROM crews WHERE id = ? AND server_id = ? AND campaign = ?"
    row = db.execute(query, (crew_id, *scope)).fetchone()
    return Crew.model_validate_json(row[0]) if row else None


def ids_by_name(db: Connection, scope: Scope) -> dict[str, int]:
    query = "SELECT name, id FROM crews WHERE server_id = ? AND campaign = ? ORDER BY name_key"
    return dict(db.execute(query, scope).fetchall())


def add(db: Connection, scope: Scope, crew: Crew) -> int:
    cursor = db.execute(
        "INSERT INTO crews (server_id, campaign, name, name_key, state) VALUES (?, ?, ?, ?, ?)",
        (*scope, crew.name, fold(crew.name), crew.model_dump_json()),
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
