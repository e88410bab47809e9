"""The games that a server can play: the built-in ones, and every version that its GMs uploaded."""

import hashlib
import json
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from functools import cached_property
from sqlite3 import Connection
from typing import NamedTuple

from rules.games.built_in import BUILT_IN_GAMES
from rules.games.game import BUILT_IN, Game
from rules.games.loading import Loaded, restored

# Counted in bytes of stored JSON. A loaded game takes about twenty times as much memory.
_CACHE_BYTES = 1_000_000
_loaded: OrderedDict[int, tuple[Game, int]] = OrderedDict()


class Offer(NamedTuple):
    """One way to make a character. It is enough to list a game without loading it."""

    game_id: str
    game_title: str
    method_id: str
    title: str
    summary: str
    figures: str
    has_ship: bool

    @property
    def id(self) -> str:
        return f"{self.game_id}/{self.method_id}"


def offers_of(game: Game) -> list[Offer]:
    return [
        Offer(
            game.id,
            game.title,
            method.id,
            game.title if len(game.methods) == 1 else f"{game.title}, {method.name.lower()}",
            method.summary or game.file.summary,
            method.figures,
            game.file.ship is not None,
        )
        for method in game.methods
    ]


_BUILT_IN_OFFERS = [offer for game in BUILT_IN_GAMES.values() for offer in offers_of(game)]


def at_version(db: Connection, game_id: str, version: int) -> Game:
    if version == BUILT_IN:
        return BUILT_IN_GAMES[game_id]
    if version not in _loaded:
        (document,) = db.execute(
            "SELECT document FROM games WHERE version = ?", (version,)
        ).fetchone()
        _loaded[version] = restored(document, version), len(document)
        while len(_loaded) > 1 and sum(size for _, size in _loaded.values()) > _CACHE_BYTES:
            _loaded.popitem(last=False)
    _loaded.move_to_end(version)
    return _loaded[version][0]


def current_version(db: Connection, server_id: int, game_id: str) -> int | None:
    query = "SELECT version FROM games WHERE server_id = ? AND game = ? AND status = 'current'"
    row = db.execute(query, (server_id, game_id)).fetchone()
    return row[0] if row else None


def add_trial(db: Connection, server_id: int, source: bytes, loaded: Loaded) -> int:
    """Store a checked file without offering it yet, and return its version.

    A version is a hash of what it holds, so no cached copy and no old button can mean another.
    """
    digest = hashlib.blake2b(b"%d:%b" % (server_id, source), digest_size=8).digest()
    version, game = int.from_bytes(digest) >> 2 | 1, loaded.game
    db.execute(
        "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, 'trial', ?, ?, ?)",
        (
            version,
            server_id,
            game.id,
            game.title,
            json.dumps(offers_of(game)),
            loaded.document,
            source,
        ),
    )
    return version


def make_current(db: Connection, server_id: int, game_id: str, version: int) -> None:
    withdraw(db, server_id, game_id)
    query = "UPDATE games SET status = 'current' WHERE server_id = ? AND version = ?"
    db.execute(query, (server_id, version))


def withdraw(db: Connection, server_id: int, game_id: str) -> None:
    """Stop offering a game. Its characters still need the version that they have."""
    db.execute(
        "UPDATE games SET status = 'old' WHERE server_id = ? AND game = ? AND status = 'current'",
        (server_id, game_id),
    )


class ServerGames(Mapping[str, Game]):
    """The current version of each, by id. An uploaded one is loaded only when it is asked for."""

    def __init__(self, db: Connection, server_id: int | None) -> None:
        self._db, self._server_id = db, server_id or 0

    @cached_property
    def offers(self) -> list[Offer]:
        rows = self._db.execute(
            "SELECT offers FROM games WHERE server_id = ? AND status = 'current' ORDER BY title",
            (self._server_id,),
        )
        return _BUILT_IN_OFFERS + [
            Offer(*offer) for (stored,) in rows for offer in json.loads(stored)
        ]

    @property
    def titles(self) -> dict[str, str]:
        return {offer.game_id: offer.game_title for offer in self.offers}

    def __getitem__(self, game_id: str) -> Game:
        if game_id in BUILT_IN_GAMES:
            return BUILT_IN_GAMES[game_id]
        if (version := current_version(self._db, self._server_id, game_id)) is None:
            raise KeyError(game_id)
        return at_version(self._db, game_id, version)

    def __iter__(self) -> Iterator[str]:
        return iter(self.titles)

    def __len__(self) -> int:
        return len(self.titles)
