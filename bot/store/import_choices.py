"""The characters in an uploaded download, until the member has chosen among them."""

import zlib
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import servers
from rules.prompts import Option

_OF_UPLOAD = "user_id = ? AND server_id = ? AND upload_id = ?"


class UploadKey(NamedTuple):
    user_id: int
    server_id: int
    upload_id: int


class Importable(NamedTuple):
    name: str
    summary: str
    # The export format, compressed so that storing hundreds is still a short commit.
    packed: bytes

    @classmethod
    def of(cls, name: str, summary: str, exported: str) -> "Importable":
        return cls(name, summary, zlib.compress(exported.encode()))


def unpack(packed: bytes) -> str:
    return zlib.decompress(packed).decode()


def replace(db: Connection, upload: UploadKey, choices: Iterable[Importable]) -> None:
    """A member chooses from one upload at a time on each server."""
    servers.ensure(db, upload.server_id)
    db.execute("DELETE FROM import_choices WHERE user_id = ? AND server_id = ?", upload[:2])
    db.executemany(
        "INSERT INTO import_choices VALUES (?, ?, ?, ?, ?, ?, ?)",
        ((*upload, number, *choice) for number, choice in enumerate(choices)),
    )


def options(db: Connection, upload: UploadKey) -> list[Option]:
    query = f"SELECT number, name, summary FROM import_choices WHERE {_OF_UPLOAD} ORDER BY number"
    return [Option(str(number), *shown) for number, *shown in db.execute(query, upload)]


def take(db: Connection, upload: UploadKey, number: int) -> str | None:
    query = f"DELETE FROM import_choices WHERE {_OF_UPLOAD} AND number = ? RETURNING packed"
    rows = db.execute(query, (*upload, number)).fetchall()
    return unpack(rows[0][0]) if rows else None


def forget(db: Connection, upload: UploadKey) -> None:
    db.execute(f"DELETE FROM import_choices WHERE {_OF_UPLOAD}", upload)
