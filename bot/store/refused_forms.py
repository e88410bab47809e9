"""What was typed into a refused form, so that it reopens as it was left."""

import json
import re
from sqlite3 import Connection
from typing import NamedTuple

# An edit form is prefilled with a character's text, so what is kept of it goes with that character.
_EDIT_FORM = re.compile(r"(?:@\w+~)?edit(?:\.\w+)?:(\d+):")


class Refused(NamedTuple):
    fingerprint: str
    fields: dict[str, str]


def keep(db: Connection, user_id: int, server_id: int, form: str, refused: Refused) -> None:
    character_id = int(edited[1]) if (edited := _EDIT_FORM.match(form)) else None
    exists = "SELECT 1 FROM characters WHERE id = ? AND server_id = ?"
    if edited and not db.execute(exists, (character_id, server_id)).fetchone():
        return
    row = (user_id, server_id, form, refused.fingerprint, json.dumps(refused.fields), character_id)
    db.execute("INSERT OR REPLACE INTO refused_forms VALUES (?, ?, ?, ?, ?, ?)", row)


def get(db: Connection, user_id: int, server_id: int, form: str) -> Refused | None:
    row = db.execute(
        "SELECT fingerprint, fields FROM refused_forms"
        " WHERE user_id = ? AND server_id = ? AND form = ?",
        (user_id, server_id, form),
    ).fetchone()
    return Refused(row[0], json.loads(row[1])) if row else None


def forget(db: Connection, user_id: int, server_id: int) -> None:
    db.execute(
        "DELETE FROM refused_forms WHERE user_id = ? AND server_id = ?", (user_id, server_id)
    )
