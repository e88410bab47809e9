"""What a campaign's GMs have granted to earlier concepts, which later suggestions learn from."""

import json
from functools import lru_cache
from itertools import starmap
from sqlite3 import Connection

from bot.store.campaigns import Scope
from bot.store.characters import Record
from rules.suggestions import Precedent

_LATEST = 50


def add(db: Connection, record: Record, catalogue_id: str, grant: Precedent) -> None:
    row = (
        record.id,
        catalogue_id,
        record.server_id,
        grant.concept,
        json.dumps(grant.names),
        record.campaign,
    )
    db.execute("INSERT OR REPLACE INTO grants VALUES (?, ?, ?, ?, ?, ?)", row)


def latest(db: Connection, scope: Scope, catalogue_id: str) -> list[Precedent]:
    rows = db.execute(
        "SELECT concept, names FROM grants WHERE server_id = ? AND campaign = ? AND catalogue = ?"
        " ORDER BY character_id DESC LIMIT ?",
        (*scope, catalogue_id, _LATEST),
    )
    return list(starmap(_precedent, rows))


@lru_cache(maxsize=1024)
def _precedent(concept: str, names: str) -> Precedent:
    return Precedent(concept, tuple(json.loads(names)))
