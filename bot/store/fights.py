"""Each channel's fight, and the states that its Undo returns to."""

from dataclasses import dataclass
from sqlite3 import Connection

from pydantic import BaseModel

from bot.store import ids
from bot.store.campaigns import Scope
from rules.play.fights.turns import Fight

_UNDO_POINTS_KEPT = 20
_SELECT = "SELECT id, revision, state FROM fights WHERE server_id = ? AND campaign = ?"


@dataclass(slots=True)
class StoredFight:
    id: int
    revision: int
    fight: Fight


class UndoPoint(BaseModel):
    """A fight as it was before one change."""

    before: Fight
    # The change, as in “Undone: a turn”. It holds no names, since characters can be deleted.
    what: str
    # The id and new revision of a character that it harmed.
    harmed: tuple[int, int] | None = None


def _one(db: Connection, scope: Scope, column: str, value: int) -> StoredFight | None:
    row = db.execute(f"{_SELECT} AND {column} = ?", (*scope, value)).fetchone()
    return StoredFight(row[0], row[1], Fight.model_validate_json(row[2])) if row else None


def get(db: Connection, scope: Scope, fight_id: int) -> StoredFight | None:
    return _one(db, scope, "id", fight_id)


def in_channel(db: Connection, scope: Scope, channel_id: int) -> StoredFight | None:
    """A channel that has changed hands does not show its new GMs the old ones' foes."""
    return _one(db, scope, "channel_id", channel_id)


def ids_with(db: Connection, character_id: int) -> list[int]:
    query = "SELECT fight_id FROM fighters WHERE character_id = ?"
    return [fight_id for (fight_id,) in db.execute(query, (character_id,))]


def under_way_in(db: Connection, server_id: int, game_id: str) -> list[tuple[Scope, int]]:
    """In all of a server's campaigns, the most lately changed first."""
    rows = db.execute(
        "SELECT campaign, id FROM fights WHERE server_id = ?"
        " AND json_extract(state, '$.game_id') = ? AND json_extract(state, '$.is_over') IS NOT 1"
        " ORDER BY revision DESC, id DESC",
        (server_id, game_id),
    )
    return [(Scope(server_id, campaign), fight_id) for campaign, fight_id in rows]


def delete(db: Connection, fight_id: int) -> None:
    db.execute("DELETE FROM fights WHERE id = ?", (fight_id,))


def start(db: Connection, scope: Scope, channel_id: int, fight: Fight) -> StoredFight:
    """It takes the place of the campaign's last fight in that channel."""
    db.execute(
        "DELETE FROM fights WHERE channel_id = ? AND campaign = ?", (channel_id, scope.campaign)
    )
    cursor = db.execute(
        "INSERT INTO fights (server_id, campaign, channel_id, revision, state)"
        " VALUES (?, ?, ?, 0, ?)",
        (*scope, channel_id, fight.model_dump_json()),
    )
    assert cursor.lastrowid is not None
    return StoredFight(cursor.lastrowid, 0, fight)


def save(db: Connection, stored: StoredFight, point: UndoPoint | None) -> None:
    stored.revision, fight = ids.after(stored.revision), stored.fight
    db.execute(
        "UPDATE fights SET revision = ?, state = ? WHERE id = ?",
        (stored.revision, fight.model_dump_json(exclude_defaults=True), stored.id),
    )
    db.execute("DELETE FROM fighters WHERE fight_id = ?", (stored.id,))
    db.executemany(
        "INSERT INTO fighters VALUES (?, ?)",
        [
            (c.character_id, stored.id)
            for c in fight.combatants
            if c.character_id and not fight.is_over
        ],
    )
    if point:
        row = (stored.id, stored.revision, point.model_dump_json(exclude_defaults=True))
        db.execute("INSERT INTO fight_steps VALUES (?, ?, ?)", row)
        db.execute(
            "DELETE FROM fight_steps WHERE fight_id = :id AND revision <= (SELECT revision FROM"
            " fight_steps WHERE fight_id = :id ORDER BY revision DESC LIMIT 1 OFFSET :kept)",
            {"id": stored.id, "kept": _UNDO_POINTS_KEPT},
        )


def take_undo_point(db: Connection, fight_id: int) -> UndoPoint | None:
    query = "SELECT revision, state FROM fight_steps WHERE fight_id = ? ORDER BY 1 DESC LIMIT 1"
    if (row := db.execute(query, (fight_id,)).fetchone()) is None:
        return None
    db.execute("DELETE FROM fight_steps WHERE fight_id = ? AND revision = ?", (fight_id, row[0]))
    return UndoPoint.model_validate_json(row[1])
