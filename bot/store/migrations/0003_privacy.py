"""Who may read each event, erasure in steps, imports from a download, and looser name keys."""

import json
from sqlite3 import Connection
from typing import Any

from bot.store.migrations import run_script
from rules.parsing.names import search_key

_SCHEMA = """
UPDATE characters SET status = 'unkept' WHERE status = 'offered';

-- 'everyone', 'owner' (and GMs) or 'gms'.
ALTER TABLE events ADD COLUMN readers TEXT NOT NULL DEFAULT 'everyone';
CREATE INDEX private_events ON events (character_id, readers, number) WHERE readers != 'everyone';

-- The character whose text a refused form was prefilled with.
ALTER TABLE refused_forms ADD COLUMN character_id INTEGER REFERENCES characters ON DELETE CASCADE;
CREATE INDEX refused_forms_by_character ON refused_forms (character_id)
    WHERE character_id IS NOT NULL;
UPDATE refused_forms SET character_id = CAST(substr(form, 6) AS INTEGER) WHERE form GLOB 'edit:*';
DELETE FROM refused_forms
    WHERE character_id IS NOT NULL AND character_id NOT IN (SELECT id FROM characters);

-- Members whose data is still being deleted. Characters that they start afterwards are spared.
CREATE TABLE erasures (user_id INTEGER PRIMARY KEY, last_character_id INTEGER NOT NULL);

-- The characters in an uploaded /mydata download, until the member has chosen among them.
CREATE TABLE import_choices (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    -- The interaction that brought the file, so that an old menu can't pick from a newer one.
    upload_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    summary TEXT NOT NULL,
    -- In the export format, compressed with zlib.
    packed BLOB NOT NULL,
    PRIMARY KEY (user_id, server_id, number)
);
CREATE INDEX import_choices_by_server ON import_choices (server_id);
"""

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
    run_script(db, _SCHEMA)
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
