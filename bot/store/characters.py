"""Characters, from the first click of creation onwards."""

from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any, Literal

from bot.store import active_npcs, games, ids
from bot.store.campaigns import Scope
from rules.characters.character import Character, Fate
from rules.characters.sheets import summary_of
from rules.characters.versions import moved_to
from rules.creation.draft import Draft
from rules.games.game import BUILT_IN, Game
from rules.parsing.names import search_key

# `unkept` is an NPC that nobody has kept yet, and `pending` an import that awaits a GM.
Status = Literal["creating", "unkept", "pending"] | Fate
Origin = Literal["made", "imported", "npc", "premade"]
FINISHED = ("ready", "dead", "retired")
# The owner of every kept NPC, which is the campaign's and so outlasts any one GM.
THE_GMS = -1

# Spelled as in the partial index on names, so that SQLite can use it.
IS_FINISHED = "status IN ('ready', 'dead', 'retired')"
_RECORD = (
    "SELECT id, server_id, owner_id, owner_name, game, status, origin, revision, name, crew_id,"
    " state, undo, (SELECT image FROM portraits WHERE character_id = characters.id), campaign,"
    " first_campaign, game_version FROM characters"
)
OWNED_BY = "owner_id = ? AND server_id = ? AND campaign = ?"
ACTIVE_FIRST = "ORDER BY activated DESC, id DESC"


@dataclass(slots=True)
class Record:
    id: int
    server_id: int
    owner_id: int
    owner_name: str
    game_id: str
    status: Status
    origin: Origin
    revision: int
    name: str
    crew_id: int | None
    state: str
    undo: str
    portrait: bytes | None
    campaign: int
    first_campaign: int
    game: Game
    # Whether its game has a later version, in which it would not be legal.
    is_left_behind: bool = False
    # Before this transaction changed it.
    state_as_read: str = field(init=False)

    def __post_init__(self) -> None:
        self.state_as_read = self.state

    @property
    def scope(self) -> Scope:
        return Scope(self.server_id, self.campaign)

    def draft(self) -> Draft:
        return Draft.load(self.game, self.state)

    def character(self) -> Character:
        return Character.load(self.game, self.state)


def _record(db: Connection, row: tuple[Any, ...]) -> Record:
    """A finished character moves to its game's latest version as it is read, if it is legal there.

    The move is stored with its next change, so an upload need not go through every character.
    """
    *columns, version = row
    record = Record(*columns, games.at_version(db, row[4], version))  # type: ignore[call-arg]
    if version == BUILT_IN or record.status == "creating":
        return record
    latest = games.latest_version(db, record.server_id, record.game_id)
    if latest and latest != version:
        if moved := moved_to(games.at_version(db, record.game_id, latest), record.character()):
            record.game, record.state, record.undo = moved.game, moved.stored(), ""
        else:
            record.is_left_behind = True
    return record


def _one(db: Connection, where: str, *parameters: object) -> Record | None:
    row = db.execute(f"{_RECORD} WHERE {where}", parameters).fetchone()
    return _record(db, row) if row else None


def get(db: Connection, server_id: int, character_id: int) -> Record | None:
    return _one(db, "id = ? AND server_id = ?", character_id, server_id)


def in_creation(db: Connection, scope: Scope, owner_id: int) -> Record | None:
    return _one(db, f"{OWNED_BY} AND status = 'creating'", owner_id, *scope)


def active(db: Connection, scope: Scope, owner_id: int) -> Record | None:
    """The one of their own that they last finished or switched to.

    One that dies or retires stays active, so that the next `/track` can't hit someone else. One
    that never lived to play is active only until the next attempt begins.
    """
    where, mine = f"{OWNED_BY} AND {IS_FINISHED}", (owner_id, *scope)
    if record := _one(db, f"{where} AND activated {ACTIVE_FIRST} LIMIT 1", *mine):
        return record
    if in_creation(db, scope, owner_id):
        where += " AND status != 'dead'"
    return _one(db, f"{where} {ACTIVE_FIRST} LIMIT 1", *mine)


# The first test of the status lets SQLite use the index on names.
_IN_PLAY = (
    f"server_id = ? AND campaign = ? AND {IS_FINISHED}"
    " AND status = 'ready' AND (origin = 'npc') = ?"
)


def in_play(db: Connection, scope: Scope, limit: int, offset: int, *, npcs: bool) -> list[Record]:
    query = f"{_RECORD} WHERE {_IN_PLAY} ORDER BY name_key, id LIMIT ? OFFSET ?"
    return [_record(db, row) for row in db.execute(query, (*scope, npcs, limit, offset)).fetchall()]


def count_in_play(db: Connection, scope: Scope, *, npcs: bool) -> int:
    query = f"SELECT count(*) FROM characters WHERE {_IN_PLAY}"
    return int(db.execute(query, (*scope, npcs)).fetchone()[0])


def in_crew(db: Connection, crew_id: int) -> list[Record]:
    return [_record(db, row) for row in db.execute(f"{_RECORD} WHERE crew_id = ?", (crew_id,))]


def in_crews_or_fights(db: Connection, owner_id: int, limit: int) -> list[Record]:
    """A member's, on every server, from the newest."""
    query = (
        f"{_RECORD} WHERE owner_id = ? AND (crew_id OR EXISTS (SELECT 1 FROM fighters"
        " WHERE character_id = characters.id)) ORDER BY id DESC LIMIT ?"
    )
    return [_record(db, row) for row in db.execute(query, (owner_id, limit)).fetchall()]


def unkept(db: Connection, scope: Scope, gm_id: int, first: int, last: int) -> list[Record]:
    query = f"{_RECORD} WHERE id BETWEEN ? AND ? AND +{OWNED_BY} AND status = 'unkept' ORDER BY id"
    return [_record(db, row) for row in db.execute(query, (first, last, gm_id, *scope)).fetchall()]


def add(
    db: Connection,
    scope: Scope,
    owner_id: int,
    owner_name: str,
    game: Game,
    status: Status,
    origin: Origin,
) -> Record:
    """A new row, for `save_draft` or `save` to fill in the same transaction."""
    row = (scope.server_id, owner_id, owner_name, game.id, status, origin)
    cursor = db.execute(
        "INSERT INTO characters (server_id, owner_id, owner_name, game, status, origin,"
        " campaign, first_campaign, game_version, state) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, '')",
        (*row, scope.campaign, scope.campaign, game.version),
    )
    assert cursor.lastrowid is not None
    return Record(
        cursor.lastrowid, *row, 0, "", None, "", "", None, scope.campaign, scope.campaign, game
    )


def save_draft(db: Connection, record: Record, draft: Draft, step: str, at: int, undo: str) -> None:
    record.revision = ids.after(record.revision)
    record.name, record.state, record.undo = draft.name, draft.stored(), undo
    db.execute(
        "UPDATE characters SET revision = ?, name = ?, summary = ?, last_step_at = ?, state = ?,"
        " undo = ? WHERE id = ?",
        (record.revision, record.name, step, at, record.state, undo, record.id),
    )


def save(
    db: Connection,
    record: Record,
    character: Character,
    *,
    undoable: bool = False,
    status: Status | None = None,
) -> None:
    """Store a finished character. Any save ends the chance to undo the one before it."""
    record.revision = ids.after(record.revision)
    record.undo = record.state if undoable else ""
    record.name, record.state = character.name, character.stored()
    record.status = status or character.fate
    db.execute(
        "UPDATE characters SET revision = ?, status = ?, name = ?, name_key = ?, summary = ?,"
        " state = ?, undo = ?, game_version = ? WHERE id = ?",
        (
            *(record.revision, record.status, record.name, search_key(record.name)),
            *(summary_of(character), record.state, record.undo, character.game.version, record.id),
        ),
    )


def save_check(db: Connection, record: Record, character: Character) -> None:
    """Store the latest check. It changes nothing on the sheet, so the last Undo still works."""
    record.state = character.stored()
    db.execute(
        "UPDATE characters SET state = ?, undo = ?, game_version = ? WHERE id = ?",
        (record.state, record.undo, character.game.version, record.id),
    )


def activate(db: Connection, record: Record) -> None:
    active_npcs.clear(db, record.scope, record.owner_id)
    _put_first(db, record)


def put_second(db: Connection, record: Record, first: Record) -> None:
    """Make it next in line, leaving the active character as it is."""
    _put_first(db, record)
    _put_first(db, first)


def _put_first(db: Connection, record: Record) -> None:
    db.execute(
        "UPDATE characters SET activated ="
        f" (SELECT max(activated) + 1 FROM characters WHERE {OWNED_BY}) WHERE id = ?",
        (record.owner_id, *record.scope, record.id),
    )


def transfer(db: Connection, record: Record, owner_id: int, name: str, origin: Origin) -> None:
    record.owner_id, record.owner_name, record.origin = owner_id, name, origin
    db.execute(
        "UPDATE characters SET owner_id = ?, owner_name = ?, origin = ? WHERE id = ?",
        (owner_id, name, origin, record.id),
    )


def move(db: Connection, record: Record, scope: Scope) -> None:
    record.campaign = scope.campaign
    query = "UPDATE characters SET campaign = ?, activated = 0 WHERE id = ?"
    db.execute(query, (scope.campaign, record.id))


def set_crew(db: Connection, record: Record, crew_id: int | None) -> None:
    record.crew_id = crew_id
    db.execute("UPDATE characters SET crew_id = ? WHERE id = ?", (crew_id, record.id))


def delete(db: Connection, record: Record) -> None:
    db.execute("DELETE FROM characters WHERE id = ?", (record.id,))


def drop_old_unkept(db: Connection, scope: Scope, gm_id: int, keep: int) -> None:
    db.execute(
        f"DELETE FROM characters WHERE id IN (SELECT id FROM characters WHERE {OWNED_BY}"
        " AND status = 'unkept' ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (gm_id, *scope, keep),
    )
