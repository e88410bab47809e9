"""Events stored in format 1 follow the same rule of privacy as new ones."""

import json
import sqlite3
from contextlib import closing

from tests.bot.commands.test_privacy import whole_history
from tests.fixtures.released import SERVER_ID, restore
from tests.table import open_table


def event(kind, title, *lines):
    lines = [{"label": label, "text": text, "roll": None} for label, text in lines]
    stored = {"kind": kind, "title": title, "lines": lines, "mood": "neutral", "posted": True}
    return json.dumps(stored, separators=(",", ":"))


HISTORY = [
    event("edit", "Edited", ("Notes", "added: an NPC secret")),
    event("check", "A private throw"),
    event("handed", "Handed to a player"),
    event("edit", "Edited", ("Gear", "added: Lamp"), ("Notes", "added: a player secret")),
    event("edit", "Edited", ("Notes", "removed: a player secret")),
    event("check", "A public throw"),
]


async def test_stored_notes_and_an_npcs_past_become_private_and_nothing_is_lost(tmp_path):
    with closing(sqlite3.connect(restore(1, tmp_path / "muster.db"))) as db, db:
        db.execute(
            "INSERT INTO characters (id, server_id, owner_id, owner_name, game, status, origin,"
            " name, name_key, state) SELECT 900, server_id, 1, 'Ada', game, status, 'premade',"
            " 'Søren', 'søren', json_set(state, '$.name', 'Søren') FROM characters WHERE id = 15"
        )
        db.executemany(
            "INSERT INTO events VALUES (900, ?, 0, NULL, NULL, ?)", enumerate(HISTORY, 1)
        )
    parts = [
        "NPC secret",
        "private throw",
        "Handed",
        "Lamp",
        "added: a player",
        "removed: a",
        "public",
    ]
    async with open_table(tmp_path / "muster.db", server_id=SERVER_ID) as table:
        await table.env.bot.database.write(
            lambda db: db.execute(
                "UPDATE characters SET owner_id = ? WHERE id = 900", (table.ada.id,)
            ).close()
        )
        for person, expected in (
            (table.gm, parts),
            (table.ada, parts[2:]),
            (table.ben, ["Handed", "Lamp", "public"]),
        ):
            seen = await whole_history(person, character="soren")
            assert sorted(filter(seen.__contains__, parts), key=seen.index) == expected
        npcs = "SELECT id FROM characters WHERE origin = 'npc'"
        assert table.query(
            f"SELECT DISTINCT readers FROM events WHERE character_id IN ({npcs})"
        ) == [("gms",)]
        statuses = {status for (status,) in table.query("SELECT status FROM characters")}
        assert statuses & {"offered", "unkept"} == {"unkept"}
