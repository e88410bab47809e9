"""The changes that a player is gathering into one request. No GM sees them yet."""

from sqlite3 import Connection

from bot.store.characters import Record
from rules.characters.proposals import Proposal


def get(db: Connection, record: Record) -> Proposal:
    query = "SELECT proposal FROM unsent_requests WHERE character_id = ?"
    row = db.execute(query, (record.id,)).fetchone()
    return Proposal.model_validate_json(row[0]) if row else Proposal()


def save(db: Connection, record: Record, proposal: Proposal) -> None:
    if proposal.changes:
        row = (record.id, proposal.model_dump_json())
        db.execute("INSERT OR REPLACE INTO unsent_requests VALUES (?, ?)", row)
    else:
        db.execute("DELETE FROM unsent_requests WHERE character_id = ?", (record.id,))
