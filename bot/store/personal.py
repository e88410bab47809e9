"""Everything stored about one person, on every server."""

import json
from sqlite3 import Connection
from typing import Any

_THEIR_CHARACTERS = "character_id IN (SELECT id FROM characters WHERE owner_id = ?)"
_QUERIES = {
    "characters": "SELECT * FROM characters WHERE owner_id = ?",
    "history": f"SELECT * FROM events WHERE {_THEIR_CHARACTERS}",
    "requests": f"SELECT * FROM requests WHERE {_THEIR_CHARACTERS}",
    "acts_as_gm": "SELECT character_id, at, gm_name, event FROM events WHERE gm_id = ?",
    "attempts": "SELECT * FROM attempts WHERE user_id = ?",
    "refused_forms": "SELECT * FROM refused_forms WHERE user_id = ?",
}
_JSON_COLUMNS = ("state", "event", "fields")


def counts(db: Connection, user_id: int) -> dict[str, int]:
    return {
        name: db.execute(f"SELECT count(*) FROM ({query})", (user_id,)).fetchone()[0]
        for name, query in _QUERIES.items()
    }


def everything(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    found = {}
    for name, query in _QUERIES.items():
        cursor = db.execute(query, (user_id,))
        columns = [column[0] for column in cursor.description]
        found[name] = [dict(map(_portable, columns, row)) for row in cursor]
    return found


def _portable(column: str, value: Any) -> tuple[str, Any]:
    if column in _JSON_COLUMNS:
        return column, json.loads(value)
    # Discord's ids are too large for many JSON readers' numbers.
    return column, str(value) if column.endswith("_id") and value is not None else value


def erase(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM characters WHERE owner_id = ?", (user_id,))
    db.execute("DELETE FROM attempts WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM refused_forms WHERE user_id = ?", (user_id,))
    # Other players keep their approvals, without the name.
    db.execute("UPDATE events SET gm_id = NULL, gm_name = 'a GM' WHERE gm_id = ?", (user_id,))
