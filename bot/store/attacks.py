"""Attacks that may still be rerolled or answered."""

from sqlite3 import Connection

from pydantic import BaseModel

from rules.characters.character import LastCheck
from rules.dice import Roll
from rules.history.events import Event
from rules.play.fights.attacks import Hit

_KEPT_IN_A_CHANNEL = 100


class Who(BaseModel):
    """A stored character, or else a quick foe on a board."""

    character_id: int | None = None
    fight_id: int = 0
    key: int = 0


class Attack(BaseModel):
    attacker: Who
    target: Who | None = None
    # A target that has no sheet, as it was typed.
    aimed_at: str = ""
    is_piercing: bool = False
    # Whether it involves an NPC that the table does not know of.
    is_private: bool = False
    # Both are None in a game without checks.
    check: Event | None = None
    attempt: LastCheck | None = None
    damage: str = ""
    damage_roll: Roll | None = None
    hit: Hit | None = None
    # Counts its changes, so that a target answers only the hit that they saw.
    version: int = 0


def add(db: Connection, server_id: int, channel_id: int, attack: Attack) -> int:
    db.execute(
        "DELETE FROM attacks WHERE id IN (SELECT id FROM attacks WHERE server_id = ?"
        " AND channel_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (server_id, channel_id, _KEPT_IN_A_CHANNEL - 1),
    )
    cursor = db.execute(
        "INSERT INTO attacks (server_id, channel_id, attacker_id, state) VALUES (?, ?, ?, ?)",
        (server_id, channel_id, attack.attacker.character_id, attack.model_dump_json()),
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def get(db: Connection, server_id: int, attack_id: int) -> Attack | None:
    query = "SELECT state FROM attacks WHERE id = ? AND server_id = ?"
    row = db.execute(query, (attack_id, server_id)).fetchone()
    return Attack.model_validate_json(row[0]) if row else None


def save(db: Connection, attack_id: int, attack: Attack) -> None:
    db.execute("UPDATE attacks SET state = ? WHERE id = ?", (attack.model_dump_json(), attack_id))


def delete(db: Connection, attack_id: int) -> None:
    db.execute("DELETE FROM attacks WHERE id = ?", (attack_id,))
