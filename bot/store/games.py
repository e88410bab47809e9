"""The games that a server can play: the built-in ones, and every version that its GMs uploaded."""

import json
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from functools import cached_property
from sqlite3 import Connection
from typing import NamedTuple

from bot.ui.text import clip
from rules.games import built_in
from rules.games.built_in import BUILT_IN_GAMES
from rules.games.game import BUILT_IN, Game
from rules.games.loading import restored
from rules.parsing.names import search_key

_CACHE_BYTES = 12_000_000
# However large they are, since one click may need several: each character's version and its next.
_FEWEST_LOADED = 4
_loaded: OrderedDict[int, tuple[Game, int]] = OrderedDict()


class Offer(NamedTuple):
    """One way to make a character. It is enough to list a game without loading it."""

    game_id: str
    game_title: str
    method_id: str
    method_name: str
    title: str
    summary: str
    figures: str
    has_ship: bool

    @property
    def id(self) -> str:
        return f"{self.game_id}/{self.method_id}"


def offers_of(game: Game) -> list[Offer]:
    # So that a button has room for what tells two methods apart.
    short = clip(game.title, 38)
    return [
        Offer(
            game.id,
            game.title,
            method.id,
            method.name,
            game.title if len(game.methods) == 1 else f"{short}, {method.name.lower()}",
            method.summary or game.file.summary,
            method.figures,
            game.file.ship is not None,
        )
        for method in game.methods
    ]


_BUILT_IN_OFFERS = [offer for game in BUILT_IN_GAMES.values() for offer in offers_of(game)]


def _bytes_in_memory(document: str) -> int:
    """Fitted with tracemalloc to games of 2 to 250 kB, once each had made a character."""
    return 50_000 + 20 * len(document)


def remember(game: Game, document: str) -> None:
    _loaded[game.version] = game, _bytes_in_memory(document)
    while (
        len(_loaded) > _FEWEST_LOADED and sum(size for _, size in _loaded.values()) > _CACHE_BYTES
    ):
        _, (oldest, _) = _loaded.popitem(last=False)
        oldest.release()


def at_version(db: Connection, game_id: str, version: int) -> Game:
    if version == BUILT_IN:
        return BUILT_IN_GAMES[game_id]
    if version not in _loaded:
        (document,) = db.execute(
            "SELECT document FROM games WHERE version = ?", (version,)
        ).fetchone()
        remember(restored(document, version), document)
    _loaded.move_to_end(version)
    return _loaded[version][0]


def current_version(db: Connection, server_id: int, game_id: str) -> int | None:
    query = "SELECT version FROM games WHERE server_id = ? AND game = ? AND status = 'current'"
    row = db.execute(query, (server_id, game_id)).fetchone()
    return row[0] if row else None


def latest_version(db: Connection, server_id: int, game_id: str) -> int | None:
    """The one that characters move to: the last to be offered, even if it has been removed."""
    query = (
        "SELECT version FROM games WHERE server_id = ? AND game = ?"
        " AND status IN ('current', 'removed')"
    )
    row = db.execute(query, (server_id, game_id)).fetchone()
    return row[0] if row else None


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

    @cached_property
    def titles(self) -> dict[str, str]:
        return {offer.game_id: offer.game_title for offer in self.offers}

    @property
    def uploaded(self) -> dict[str, str]:
        return {key: title for key, title in self.titles.items() if key not in BUILT_IN_GAMES}

    def source(self, game_id: str) -> bytes:
        """The file, exactly as it was written."""
        if game_id in BUILT_IN_GAMES:
            return built_in.source(game_id)
        query = "SELECT source FROM games WHERE server_id = ? AND game = ? AND status = 'current'"
        return bytes(self._db.execute(query, (self._server_id, game_id)).fetchone()[0])

    def was_removed(self, game_id: str) -> bool:
        query = "SELECT 1 FROM games WHERE server_id = ? AND game = ? AND status = 'removed'"
        return self._db.execute(query, (self._server_id, game_id)).fetchone() is not None

    def with_topic(self, typed: str) -> list[str]:
        """The uploaded games whose `/rules` may have such a topic, the closest match first."""
        rows = self._db.execute(
            "SELECT game FROM games WHERE server_id = :server AND status = 'current' AND ("
            " instr(topics, :key) OR game IN ("
            "  SELECT substr(catalogue, 1, instr(catalogue, '/') - 1)"
            "  FROM library WHERE server_id = :server AND instr(lower(name), :key)))"
            " ORDER BY NOT instr(topics, char(10) || :key || char(10)),"
            " NOT instr(topics, char(10) || :key), title",
            {"server": self._server_id, "key": search_key(typed)},
        )
        return [game_id for (game_id,) in rows]

    def __contains__(self, game_id: object) -> bool:
        return game_id in BUILT_IN_GAMES or game_id in self.titles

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
