"""From format 1, where each game stored its own shapes, to format 2, where all share one."""

import json
from pathlib import Path
from sqlite3 import Connection

from bot.store.migrations import run_script
from bot.store.migrations.format_2 import characters, dumped, forms

_SCRIPTS = Path(__file__).with_name("format_2")
_SHIP_TERMS = {"name": "Ship", "money": "credits", "percent": 1.5, "months": 100}


def upgrade(db: Connection) -> None:
    run_script(db, (_SCRIPTS / "schema.sql").read_text(encoding="utf-8"))
    characters.convert_all(db)
    forms.convert_requests(db)
    forms.convert_refused(db)
    _give_ships_their_terms(db)
    run_script(db, (_SCRIPTS / "campaigns.sql").read_text(encoding="utf-8"))
    run_script(db, (_SCRIPTS / "npcs.sql").read_text(encoding="utf-8"))


def _give_ships_their_terms(db: Connection) -> None:
    for crew_id, state in db.execute("SELECT id, state FROM crews").fetchall():
        if (crew := json.loads(state))["ship"]:
            crew["ship"]["terms"] = _SHIP_TERMS
            db.execute("UPDATE crews SET state = ? WHERE id = ?", (dumped(crew), crew_id))
