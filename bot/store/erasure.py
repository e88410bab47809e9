"""Deleting in steps, so that a history of any length holds nobody else up.

An ordinary deletion is over in its first step. What remains of a larger one is stored as owed, so
`Database.finish_erasing` completes it, after a restart if need be.
"""

from sqlite3 import Connection

from bot.store import outbox
from bot.store.characters import Record

_CHARACTERS_PER_STEP = 25
_EVENTS_PER_STEP = 500

# A character with no owner, server or text, whose row stays only until its history has gone.
_DISOWN = (
    "UPDATE characters SET owner_id = 0, server_id = 0, status = 'erased', owner_name = '',"
    " name = '', name_key = '', summary = '', state = '', undo = '', crew_id = NULL"
)


def erase_character(db: Connection, record: Record) -> None:
    for table in ("requests", "unsent_requests", "portraits", "grants"):
        db.execute(f"DELETE FROM {table} WHERE character_id = ?", (record.id,))
    db.execute(f"{_DISOWN} WHERE id = ?", (record.id,))
    step(db)


def erase_member(db: Connection, user_id: int) -> None:
    """Everything about one person, on every server. Kept NPCs are their campaigns', and stay."""
    theirs = "SELECT id FROM characters WHERE owner_id = ?"
    for table in ("requests", "unsent_requests"):
        db.execute(f"DELETE FROM {table} WHERE character_id IN ({theirs})", (user_id,))
    outbox.erase(db, user_id)
    for table in ("attempts", "refused_forms", "import_choices", "campaign_gms", "active_npcs"):
        db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
    db.execute(
        "INSERT OR REPLACE INTO erasures SELECT ?, coalesce(max(id), 0) FROM characters", (user_id,)
    )
    _step_for_member(db, user_id)
    _step_for_disowned(db)


def is_owed(db: Connection) -> bool:
    query = "SELECT 1 FROM erasures UNION ALL SELECT 1 FROM characters WHERE owner_id = 0"
    return db.execute(query).fetchone() is not None


def step(db: Connection) -> None:
    if member := db.execute("SELECT user_id FROM erasures").fetchone():
        _step_for_member(db, member[0])
    _step_for_disowned(db)


def _step_for_member(db: Connection, user_id: int) -> None:
    disowned = db.execute(
        f"{_DISOWN} WHERE id IN (SELECT id FROM characters JOIN erasures ON user_id = owner_id"
        " WHERE user_id = ? AND id <= last_character_id ORDER BY id DESC LIMIT ?)",
        (user_id, _CHARACTERS_PER_STEP),
    ).rowcount
    # Other players keep their approvals, without the name.
    unsigned = db.execute(
        "UPDATE events SET gm_id = NULL, gm_name = 'a GM' WHERE (character_id, number) IN"
        " (SELECT character_id, number FROM events WHERE gm_id = ? LIMIT ?)",
        (user_id, _EVENTS_PER_STEP),
    ).rowcount
    if disowned < _CHARACTERS_PER_STEP and unsigned < _EVENTS_PER_STEP:
        db.execute("DELETE FROM erasures WHERE user_id = ?", (user_id,))


def _step_for_disowned(db: Connection) -> None:
    room = _EVENTS_PER_STEP
    query = "SELECT id FROM characters WHERE owner_id = 0 LIMIT ?"
    for (character_id,) in db.execute(query, (_CHARACTERS_PER_STEP,)).fetchall():
        room -= db.execute(
            "DELETE FROM events WHERE character_id = :id AND number >"
            " (SELECT max(number) FROM events WHERE character_id = :id) - :room",
            {"id": character_id, "room": room},
        ).rowcount
        if not room:
            return
        db.execute("DELETE FROM characters WHERE id = ?", (character_id,))
