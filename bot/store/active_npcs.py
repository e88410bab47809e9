"""The NPC that a GM has switched to. Each GM has their own choice, and two may share an NPC."""

from sqlite3 import Connection

from bot.store.campaigns import Scope

_THEIRS = "user_id = ? AND server_id = ? AND campaign = ?"


def chosen_id(db: Connection, scope: Scope, gm_id: int) -> int | None:
    """The NPC may since have been deleted or handed over."""
    query = f"SELECT character_id FROM active_npcs WHERE {_THEIRS}"
    row = db.execute(query, (gm_id, *scope)).fetchone()
    return row[0] if row else None


def choose(db: Connection, scope: Scope, gm_id: int, character_id: int) -> None:
    row = (gm_id, *scope, character_id)
    db.execute("INSERT OR REPLACE INTO active_npcs VALUES (?, ?, ?, ?)", row)


def clear(db: Connection, scope: Scope, gm_id: int) -> None:
    db.execute(f"DELETE FROM active_npcs WHERE {_THEIRS}", (gm_id, *scope))
