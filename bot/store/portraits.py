"""Characters' portraits. `characters` reads one along with its record."""

from sqlite3 import Connection

from bot.store.characters import Record


def save(db: Connection, record: Record, image: bytes) -> None:
    record.portrait = image
    db.execute("INSERT OR REPLACE INTO portraits VALUES (?, ?)", (record.id, image))


def remove(db: Connection, record: Record) -> None:
    record.portrait = None
    db.execute("DELETE FROM portraits WHERE character_id = ?", (record.id,))
