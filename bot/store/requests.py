"""The GMs' queue."""

from sqlite3 import Connection
from typing import Literal, NamedTuple

from bot.store.campaigns import Scope
from bot.store.characters import Record
from rules.characters.proposals import Proposal
from rules.history.events import Detail

Kind = Literal["creation", "change", "import", "move"]


class Request(NamedTuple):
    id: int
    character_id: int
    kind: Kind
    title: str
    # For a change, its `Proposal` as JSON.
    action: str
    asked_at: int
    # Where the player was working.
    channel_id: int
    owner_id: int
    owner_name: str
    character_name: str
    # Whose GMs decide it.
    campaign: int
    server_id: int

    @property
    def proposal(self) -> Proposal:
        return Proposal.model_validate_json(self.action)

    @property
    def asked_for(self) -> list[Detail]:
        return self.proposal.asked_for if self.action else [Detail("asked_for", self.title)]

    @property
    def subject(self) -> str:
        """What its reviews show."""
        return f"request:{self.id}"


def _select(db: Connection, where: str, *parameters: object) -> list[Request]:
    rows = db.execute(
        "SELECT r.id, character_id, kind, title, action, asked_at, channel_id,"
        " owner_id, owner_name, name, r.campaign, r.server_id"
        f" FROM requests r JOIN characters c ON c.id = character_id WHERE {where}",
        parameters,
    )
    return list(map(Request._make, rows))


def get(db: Connection, server_id: int, request_id: int) -> Request | None:
    return next(iter(_select(db, "r.id = ? AND r.server_id = ?", request_id, server_id)), None)


def for_character(db: Connection, record: Record) -> list[Request]:
    return _select(db, "character_id = ?", record.id)


def from_member(db: Connection, user_id: int) -> list[Request]:
    return _select(db, "owner_id = ?", user_id)


def from_member_in(db: Connection, server_id: int, user_id: int) -> list[Request]:
    return _select(db, "owner_id = ? AND c.server_id = ? ORDER BY r.id", user_id, server_id)


def next_after(db: Connection, scope: Scope, request_id: int) -> Request | None:
    """After the newest, the oldest again."""
    where = "r.server_id = ? AND r.campaign = ? ORDER BY r.id <= ?, r.id LIMIT 1"
    return next(iter(_select(db, where, *scope, request_id)), None)


def oldest_first(db: Connection, scope: Scope, limit: int, offset: int) -> list[Request]:
    return _select(
        db,
        "r.server_id = ? AND r.campaign = ? ORDER BY r.id LIMIT ? OFFSET ?",
        *scope,
        limit,
        offset,
    )


def count(db: Connection, scope: Scope) -> int:
    query = "SELECT count(*) FROM requests WHERE server_id = ? AND campaign = ?"
    return int(db.execute(query, scope).fetchone()[0])


def add(
    db: Connection,
    record: Record,
    kind: Kind,
    title: str,
    channel_id: int,
    at: int,
    action: str = "",
    decided_in: Scope | None = None,
) -> Request:
    cursor = db.execute(
        "INSERT INTO requests (server_id, campaign, character_id, kind, title, action, asked_at,"
        " channel_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (*(decided_in or record.scope), record.id, kind, title, action, at, channel_id),
    )
    return _select(db, "r.id = ?", cursor.lastrowid)[0]


def remove(db: Connection, request: Request) -> None:
    db.execute("DELETE FROM requests WHERE id = ?", (request.id,))
