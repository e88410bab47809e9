"""From format 1 to format 2. Its tables are in `format_2/schema.sql`."""

import json
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from bot.store.migrations import run_script
from rules.parsing.names import search_key

_SCHEMA = Path(__file__).with_name("format_2") / "schema.sql"

_NPC_EVENTS = """
UPDATE events SET readers = 'gms'
    WHERE character_id IN (SELECT id FROM characters WHERE origin = 'npc');
UPDATE events SET readers = 'gms' FROM (
    SELECT character_id AS id, min(number) AS handed_at FROM events
    WHERE character_id IN (SELECT id FROM characters WHERE origin = 'premade')
        AND json_extract(event, '$.kind') = 'handed'
    GROUP BY character_id
) WHERE character_id = id AND number < handed_at;
"""


def upgrade(db: Connection) -> None:
    run_script(db, _SCHEMA.read_text(encoding="utf-8"))
    noted = "SELECT DISTINCT character_id FROM events WHERE instr(event, '\"Notes\"')"
    for (character_id,) in db.execute(noted).fetchall():
        _separate_notes(db, character_id)
    run_script(db, _NPC_EVENTS)
    db.create_function("search_key", 1, search_key)
    db.execute("UPDATE characters SET name_key = search_key(name) WHERE status != 'creating'")


def _separate_notes(db: Connection, character_id: int) -> None:
    """Rewrite a history with each change of notes as an event of its own."""
    rows = db.execute(
        "SELECT at, gm_id, gm_name, event FROM events WHERE character_id = ? ORDER BY number",
        (character_id,),
    )
    events = [(*signed, *part) for *signed, event in rows for part in _parts(event)]
    db.execute("DELETE FROM events WHERE character_id = ?", (character_id,))
    db.executemany(
        "INSERT INTO events (character_id, number, at, gm_id, gm_name, event, readers)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(character_id, number, *event) for number, event in enumerate(events, 1)],
    )


def _parts(stored: str) -> list[tuple[str, str]]:
    event: dict[str, Any] = json.loads(stored)
    notes = [line for line in event["lines"] if line["label"] == "Notes"]
    if event["kind"] != "edit" or not notes:
        return [(stored, "everyone")]
    parts = [
        (event | {"lines": [line for line in event["lines"] if line not in notes]}, "everyone"),
        (event | {"kind": "notes", "title": "Notes changed", "lines": notes}, "owner"),
    ]
    return [(json.dumps(part, ensure_ascii=False), who) for part, who in parts if part["lines"]]
