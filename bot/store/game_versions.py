"""The life of an uploaded file: tried, offered, replaced or removed, and at last deleted."""

import hashlib
import json
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import campaigns, characters, games, ids, library, servers
from bot.store.campaigns import Scope
from rules import limits
from rules.characters.sheets import summary_of
from rules.games.built_in import BUILT_IN_GAMES
from rules.games.game import Game
from rules.parsing.names import search_key
from rules.refusal import Refusal

# Of a row of `games`, in any version. An NPC that nobody has kept can't be deleted, so it is none.
_HAS_CHARACTERS = (
    "EXISTS (SELECT 1 FROM games used JOIN characters"
    " ON game_version = used.version AND game_version != 0 AND characters.status != 'unkept'"
    " WHERE used.server_id = games.server_id AND used.game = games.game)"
)


class Usage(NamedTuple):
    finished: int
    in_the_making: int


def version_of(server_id: int, source: bytes) -> int:
    """A hash of what it holds, so that no cached copy and no old button can mean another."""
    digest = hashlib.blake2b(b"%d:%b" % (server_id, source), digest_size=8).digest()
    return int.from_bytes(digest) >> 2 | 1


def require_place(held: games.ServerGames, game: Game) -> None:
    """Refuse a game that could be taken for another, or that the server has no room for."""
    clashes = []
    if game.id in BUILT_IN_GAMES:
        clashes.append(
            f"“{game.id}” is the id of a built-in game. Give yours another, at the top of the "
            'file: id = "my-game"'
        )
    for game_id, title in held.titles.items():
        is_other = game_id != game.id or game_id in BUILT_IN_GAMES
        if is_other and search_key(title) == search_key(game.title):
            fix = 'Give yours another title, at the top of the file: title = "My Game"'
            if game_id not in BUILT_IN_GAMES:
                fix += f'\nOr, to replace that game, use its id: id = "{game_id}"'
            clashes.append(f"There is already a game called {title}. {fix}")
    if clashes:
        raise Refusal("\n".join(clashes))
    own = held.uploaded
    if game.id not in own and len(own) >= limits.GAMES_PER_SERVER:
        raise Refusal(
            f"A server can have {limits.GAMES_PER_SERVER} games of its own. Remove one with "
            "/gm games first."
        )


def add_trial(
    db: Connection, server_id: int, game: Game, source: bytes, document: str, topics: str
) -> None:
    """Store a checked file, or one that is stored already, as waiting to be offered."""
    servers.ensure(db, server_id)
    db.execute(
        "INSERT INTO games (version, server_id, game, title, status, tried_at, offers, topics,"
        " document, source) VALUES (?, ?, ?, ?, 'old', ?, ?, ?, ?, ?)"
        " ON CONFLICT (version) DO UPDATE SET tried_at = excluded.tried_at",
        (
            *(game.version, server_id, game.id, game.title, ids.floor()),
            *(json.dumps(games.offers_of(game)), topics, document, source),
        ),
    )
    sweep(db, server_id)


def trial(db: Connection, server_id: int, version: int) -> Game | None:
    query = "SELECT game FROM games WHERE server_id = ? AND version = ? AND tried_at IS NOT NULL"
    row = db.execute(query, (server_id, version)).fetchone()
    return games.at_version(db, row[0], version) if row else None


def is_current(db: Connection, server_id: int, version: int) -> bool:
    query = "SELECT 1 FROM games WHERE server_id = ? AND version = ? AND status = 'current'"
    return db.execute(query, (server_id, version)).fetchone() is not None


def end_trial(db: Connection, server_id: int, version: int) -> None:
    query = "UPDATE games SET tried_at = NULL WHERE server_id = ? AND version = ?"
    db.execute(query, (server_id, version))
    sweep(db, server_id)


def keeper(db: Connection, server_id: int, game_id: str) -> Scope | None:
    """The campaign that first offered it. A removed game has one while it has characters."""
    query = (
        "SELECT campaign FROM games WHERE server_id = ? AND game = ?"
        f" AND (status = 'current' OR status = 'removed' AND {_HAS_CHARACTERS})"
    )
    row = db.execute(query, (server_id, game_id)).fetchone()
    return Scope(server_id, row[0]) if row else None


def make_current(db: Connection, scope: Scope, game: Game) -> None:
    server_id, campaign = keeper(db, scope.server_id, game.id) or scope
    db.execute(
        "UPDATE games SET status = iif(version = :version, 'current', 'old'), campaign = :campaign"
        " WHERE server_id = :server AND game = :game AND (status != 'old' OR version = :version)",
        {"version": game.version, "server": server_id, "campaign": campaign, "game": game.id},
    )
    end_trial(db, server_id, game.version)


def remove(db: Connection, server_id: int, version: int) -> None:
    query = "UPDATE games SET status = 'removed' WHERE server_id = ? AND version = ?"
    db.execute(query, (server_id, version))
    sweep(db, server_id)


def count(db: Connection, server_id: int) -> int:
    query = "SELECT count(*) FROM games WHERE server_id = ?"
    return int(db.execute(query, (server_id,)).fetchone()[0])


def sweep(db: Connection, server_id: int) -> None:
    """Forget removed games that have no characters, and delete versions that nothing needs."""
    db.execute(
        "UPDATE games SET tried_at = NULL WHERE version IN (SELECT version FROM games"
        " WHERE server_id = ? AND tried_at IS NOT NULL ORDER BY tried_at DESC LIMIT -1 OFFSET ?)",
        (server_id, limits.GAME_TRIALS),
    )
    # A removed version is where its game's older characters have moved to, without storing it.
    forgotten = db.execute(
        "UPDATE games SET status = 'old' WHERE server_id = ? AND status = 'removed'"
        f" AND NOT {_HAS_CHARACTERS} RETURNING game",
        (server_id,),
    ).fetchall()
    for (game_id,) in forgotten:
        library.forget_game(db, server_id, game_id)
        for campaign in campaigns.on_server(db, server_id):
            campaigns.save(db, campaign._replace(settings=campaign.settings.without_game(game_id)))
    db.execute(
        "DELETE FROM games WHERE server_id = ? AND status = 'old' AND tried_at IS NULL AND NOT"
        " EXISTS (SELECT 1 FROM characters WHERE game_version = version AND game_version != 0)",
        (server_id,),
    )


_OF_GAME = (
    "game_version != 0 AND game_version IN"
    " (SELECT version FROM games WHERE server_id = ? AND game = ?)"
)


def usage(db: Connection, server_id: int, game_id: str) -> Usage:
    query = (
        "SELECT count(*) FILTER (WHERE status IN ('ready', 'dead', 'retired', 'pending')),"
        f" count(*) FILTER (WHERE status = 'creating') FROM characters WHERE {_OF_GAME}"
    )
    return Usage._make(db.execute(query, (server_id, game_id)).fetchone())


def finished_in(db: Connection, server_id: int, game_id: str) -> list[tuple[int, int]]:
    """Each character's id and stored version."""
    query = (
        f"SELECT id, game_version FROM characters WHERE {_OF_GAME} AND status != 'creating'"
        " ORDER BY game_version, id"
    )
    return db.execute(query, (server_id, game_id)).fetchall()


def store_move(db: Connection, server_id: int, character_id: int) -> None:
    """Make lasting the move to a later version that reading a character makes."""
    if record := characters.get(db, server_id, character_id):
        db.execute(
            "UPDATE characters SET game_version = ?, state = ?, undo = ?, summary = ? WHERE id = ?",
            (
                *(record.game.version, record.state, record.undo),
                *(summary_of(record.character()), record.id),
            ),
        )
