"""Listing and counting characters, without loading any."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.store.campaigns import Scope
from bot.store.characters import ACTIVE_FIRST, IS_FINISHED, OWNED_BY, THE_GMS, Origin, Status
from rules.games.built_in import BUILT_IN_GAMES
from rules.parsing.names import search_key

_LISTING = (
    "SELECT id, owner_id, owner_name, game, status, origin, name, summary, last_step_at,"
    # A character moves to a new version only as it is loaded, so its own may have an old title.
    " iif(game_version, coalesce("
    "  (SELECT title FROM games g WHERE g.server_id = characters.server_id"
    "   AND g.status IN ('current', 'removed') AND g.game = characters.game),"
    "  (SELECT title FROM games WHERE version = game_version)), NULL) FROM characters"
)


class Listing(NamedTuple):
    """Enough to name a character in a list, without loading it."""

    id: int
    owner_id: int
    owner_name: str
    game_id: str
    status: Status
    origin: Origin
    name: str
    summary: str
    last_step_at: int
    uploaded_title: str | None

    @property
    def game_title(self) -> str:
        return self.uploaded_title or BUILT_IN_GAMES[self.game_id].title


def _listed(db: Connection, where: str, *parameters: object) -> list[Listing]:
    return list(map(Listing._make, db.execute(f"{_LISTING} WHERE {where}", parameters)))


def owned(db: Connection, scope: Scope, owner_id: int, containing: str = "") -> list[Listing]:
    where = f"{OWNED_BY} AND status NOT IN ('creating', 'unkept') AND instr(name_key, ?)"
    return _listed(db, f"{where} {ACTIVE_FIRST}", owner_id, *scope, search_key(containing))


def count_owned(db: Connection, server_id: int, owner_id: int) -> int:
    """In all of a server's campaigns."""
    query = (
        "SELECT count(*) FROM characters WHERE owner_id = ? AND server_id = ? AND status != "
        "'unkept'"
    )
    return int(db.execute(query, (owner_id, server_id)).fetchone()[0])


def owned_elsewhere(db: Connection, scope: Scope, owner_id: int) -> list[tuple[int, Listing]]:
    """A member's finished characters in the server's other campaigns, each with its campaign."""
    rows = db.execute(
        f"{_LISTING.replace('SELECT', 'SELECT campaign,', 1)} WHERE owner_id = ? AND server_id = ?"
        f" AND campaign != ? AND {IS_FINISHED} {ACTIVE_FIRST}",
        (owner_id, *scope),
    )
    return [(campaign, Listing._make(columns)) for campaign, *columns in rows]


def named(db: Connection, scope: Scope, prefix: str, *, with_npcs: bool) -> list[Listing]:
    """The first 25 of the campaign's characters whose names start that way."""
    where = (
        f"server_id = ? AND campaign = ? AND {IS_FINISHED} AND name_key BETWEEN ? AND ? AND (? OR "
        "origin != 'npc')"
        " ORDER BY name_key LIMIT 25"
    )
    key = search_key(prefix)
    return _listed(db, where, *scope, key, key + "\U0010ffff", with_npcs)


def player_ids(db: Connection, scope: Scope, limit: int) -> list[int]:
    """Members who have a character in play, NPCs aside."""
    query = (
        f"SELECT DISTINCT owner_id FROM characters WHERE server_id = ? AND campaign = ?"
        f" AND {IS_FINISHED} AND status = 'ready' AND origin != 'npc' LIMIT ?"
    )
    return [owner_id for (owner_id,) in db.execute(query, (*scope, limit))]


def count_npcs(db: Connection, scope: Scope) -> int:
    query = f"SELECT count(*) FROM characters WHERE {OWNED_BY}"
    return int(db.execute(query, (THE_GMS, *scope)).fetchone()[0])


_AT_WORK = (
    "server_id = ? AND campaign = ? AND status = 'creating'"
    " AND NOT EXISTS (SELECT 1 FROM requests WHERE character_id = characters.id)"
)


def at_work(db: Connection, scope: Scope, limit: int, offset: int) -> list[Listing]:
    """Characters in creation whose next move is the player's, most recently touched first."""
    where = f"{_AT_WORK} ORDER BY last_step_at DESC, id DESC LIMIT ? OFFSET ?"
    return _listed(db, where, *scope, limit, offset)


def count_at_work(db: Connection, scope: Scope) -> int:
    query = f"SELECT count(*) FROM characters WHERE {_AT_WORK}"
    return int(db.execute(query, scope).fetchone()[0])
