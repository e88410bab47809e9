"""What was typed into a refused form, so that it reopens as it was left."""

import json
from collections.abc import Mapping
from sqlite3 import Connection


def keep(
    db: Connection, user_id: int, server_id: int, form: str, fields: Mapping[str, str]
) -> None:
    row = (user_id, server_id, form, json.dumps(fields))
    db.execute("INSERT OR REPLACE INTO refused_forms VALUES (?, ?, ?, ?)", row)


def typed(db: Connection, user_id: int, server_id: int, form: str) -> dict[str, str]:
    row = db.execute(
        "SELECT fields FROM refused_forms WHERE user_id = ? AND server_id = ? AND form = ?",
        (user_id, server_id, form),
    ).fetchone()
    return json.loads(row[0]) if row else {}


def forget(db: Connection, user_id: int, server_id: int) -> None:
    db.execute(
        "DELETE FROM refused_forms WHERE user_id = ? AND server_id = ?", (user_id, server_id)
    )
