"""The numbered steps from an empty file to today's format.

A step is `NNNN_name.sql`, or `NNNN_name.py` with a function `upgrade(db)`.
"""

import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

Migration = Callable[[sqlite3.Connection], None]


def run_script(db: sqlite3.Connection, script: str) -> None:
    """Like `executescript`, which can't be used here because it commits first."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
    db.execute(statement)


def _run_file(file: Path, db: sqlite3.Connection) -> None:
    if file.suffix == ".sql":
        run_script(db, file.read_text(encoding="utf-8"))
    else:
        import_module(f"{__name__}.{file.stem}").upgrade(db)


def listed() -> list[Migration]:
    """The step at index n takes a database from format n to n + 1."""
    numbered = sorted(Path(__file__).parent.glob("[0-9]*"))
    return [partial(_run_file, file) for file in numbered if file.suffix in (".sql", ".py")]


def apply(db: sqlite3.Connection, steps: Sequence[Migration]) -> None:
    """Run steps inside the caller's transaction, which none of them is allowed to end."""
    db.set_authorizer(_no_transactions)
    try:
        for step in steps:
            step(db)
    finally:
        db.set_authorizer(None)


def _no_transactions(action: int, *_: str | None) -> int:
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK
