"""Everything stored about one person, on every server, as far as they may read it."""

import json
from base64 import b64encode
from collections.abc import AsyncGenerator, Callable
from sqlite3 import Connection, Row
from typing import NamedTuple

import aiosqlite

from bot.pacing import Pacer
from bot.store import history, import_choices
from rules.characters.character import Character
from rules.characters.exports import exported
from rules.characters.versions import moved_to
from rules.games.game import Game
from rules.history.plain import in_one_line

GameAt = Callable[[str, int], Game]

# Text about an NPC, or in another player's notes, is a GM's to read only while they are one.
_RUN_BY_THEM = "IN (SELECT value FROM json_each(:campaigns))"
_IS_GM_THERE = f"(c.server_id IS :server AND c.campaign {_RUN_BY_THEM})"
_IS_GM_OF_BOTH = f"({_IS_GM_THERE} AND c.first_campaign {_RUN_BY_THEM})"
_THEIRS = f"c.owner_id = :user AND (c.origin != 'npc' OR {_IS_GM_THERE})"
_JSON_COLUMNS = ("event", "fields")
# Read only to make other values from.
_NOT_GIVEN = ("state", "packed", "game_version", "latest_version", "of_game")
_ROWS_PER_READ = 25
# The event beside it is whole, and a long one said twice would fill the file.
_LONGEST_TEXT = 1000


class Member(NamedTuple):
    """The member whose data it is."""

    user: int
    # Roles come only with an interaction, so only on its server can they be known to be a GM.
    server: int | None
    # The ids of the campaigns there that they run, as a JSON list.
    campaigns: str = "[]"


class Counts(NamedTuple):
    characters: int
    events: int
    acts_as_gm: int
    portraits: int


def counts(db: Connection, member: Member) -> Counts:
    query = f"""
        SELECT
            count(*) FILTER (WHERE c.status != 'unkept' AND {_THEIRS}),
            total((SELECT max(number) FROM events WHERE character_id = c.id)),
            (SELECT count(*) FROM events WHERE gm_id = :user),
            total(c.id IN (SELECT character_id FROM portraits))
        FROM characters c WHERE c.owner_id = :user"""
    return Counts._make(map(int, db.execute(query, member._asdict()).fetchone()))


def _as_json(row: Row, **more: str) -> str:
    """A row as an object. What is stored as JSON, and `more`, go in without being parsed."""
    values = {}
    for column, value in zip(row.keys(), row, strict=True):
        if column in _JSON_COLUMNS and value is not None:
            more[column] = value
        elif column not in _NOT_GIVEN:
            # Discord's ids are too large for many JSON readers' numbers.
            values[column] = str(value) if column.endswith("_id") and value is not None else value
    embedded = "".join(f', "{key}": {text}' for key, text in more.items())
    return f"{json.dumps(values, ensure_ascii=False)[:-1]}{embedded}}}"


def _character_as_json(row: Row, game_at: GameAt) -> str:
    if row["status"] == "creating":
        return _as_json(row, draft=row["state"])
    character = Character.load(game_at(row["game"], row["game_version"]), row["state"])
    # As a sheet does, or an import would hold the old version's character to the new one's rules.
    if row["latest_version"] not in (None, row["game_version"]):
        character = moved_to(game_at(row["game"], row["latest_version"]), character) or character
    return _as_json(row, character=json.dumps(exported(character), ensure_ascii=False))


def _event_as_json(row: Row, game_at: GameAt) -> str:
    text = None
    if row["event"]:
        game = game_at(row["of_game"], row["game_version"])
        text = in_one_line(history.parsed(row["event"]), game)
        text = text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"
    return _as_json(row, text=json.dumps(text, ensure_ascii=False))


def _portrait_as_json(row: Row, _: GameAt) -> str:
    image = f"data:image/webp;base64,{b64encode(row['image']).decode()}"
    return json.dumps({"character_id": str(row["character_id"]), "image": image})


class _Section(NamedTuple):
    query: str
    as_json: Callable[[Row, GameAt], str] = lambda row, _: _as_json(row)
    rows_per_read: int = _ROWS_PER_READ


# Characters come first: an import reads no further, and a file that is too large is cut at its end.
_SECTIONS = {
    "characters": _Section(
        "SELECT id, server_id, campaign, owner_name, game, status, origin, crew_id, state,"
        " game_version, (SELECT version FROM games g WHERE g.server_id = c.server_id"
        "  AND g.status IN ('current', 'removed') AND g.game = c.game) AS latest_version"
        f" FROM characters c WHERE {_THEIRS}",
        _character_as_json,
    ),
    "requests": _Section(
        f"SELECT r.* FROM characters c JOIN requests r ON character_id = c.id WHERE {_THEIRS}"
    ),
    "unsent_requests": _Section(
        "SELECT u.* FROM characters c JOIN unsent_requests u ON character_id = c.id"
        f" WHERE {_THEIRS}"
    ),
    "named_as_gm": _Section("SELECT * FROM campaign_gms WHERE user_id = :user"),
    "active_npcs": _Section("SELECT * FROM active_npcs WHERE user_id = :user"),
    "attempts": _Section("SELECT * FROM attempts WHERE user_id = :user"),
    "refused_forms": _Section(
        "SELECT f.server_id, form, fields FROM refused_forms f"
        " LEFT JOIN characters c ON c.id = character_id"
        f" WHERE user_id = :user AND (c.id IS NULL OR {_IS_GM_THERE} OR {_THEIRS})"
    ),
    "import_choices": _Section(
        "SELECT server_id, packed FROM import_choices WHERE user_id = :user",
        lambda row, _: _as_json(row, character=import_choices.unpack(row["packed"])),
    ),
    "history": _Section(
        "SELECT character_id, at, gm_id, gm_name, event, game AS of_game, game_version"
        " FROM characters c JOIN events ON character_id = c.id"
        f" WHERE {_THEIRS} AND (readers != 'gms' OR {_IS_GM_OF_BOTH})",
        _event_as_json,
    ),
    "acts_as_gm": _Section(
        f"SELECT character_id, at, gm_name, CASE WHEN readers = 'everyone'"
        f" OR (readers = 'owner' AND {_IS_GM_THERE}) OR {_IS_GM_OF_BOTH}"
        " THEN event END AS event, game AS of_game, game_version"
        " FROM events JOIN characters c ON c.id = character_id"
        " WHERE gm_id = :user AND c.status != 'erased'",
        _event_as_json,
    ),
    "portraits": _Section(
        "SELECT character_id, image FROM characters c JOIN portraits ON character_id = c.id"
        f" WHERE {_THEIRS}",
        _portrait_as_json,
        rows_per_read=2,
    ),
}


async def stream(
    db: aiosqlite.Connection, member: Member, game_at: GameAt
) -> AsyncGenerator[tuple[str, list[str]], None]:
    """Each section's name with a few of its rows as JSON, again and again, and then with none."""
    db.row_factory, pacer = Row, Pacer()
    for name, (query, as_json, rows_per_read) in _SECTIONS.items():
        async with db.execute(query, member._asdict()) as cursor:
            while rows := await cursor.fetchmany(rows_per_read):
                written = []
                for row in rows:
                    written.append(as_json(row, game_at))
                    # Any row may have had to load a large game.
                    await pacer.pause_if_due()
                yield name, written
        yield name, []
