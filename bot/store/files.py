"""The database as a file: creating, migrating, checking and copying it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import HostError
from bot.store import migrations

APPLICATION_ID = int.from_bytes(b"MSTR")
OWNER_ONLY = 0o600
MIGRATIONS = migrations.listed()


def connect(path: Path, *, timeout: float = 30) -> sqlite3.Connection:
    """Open a database that exists. Callers begin and end their own transactions."""
    db = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode=rw",
        uri=True,
        timeout=timeout,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        # FULL syncs the log at every commit, so a commit survives a power cut.
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY"
        )
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise HostError(f"Can't use the database {path}: {reason}.") from error


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """An existing database, for a job at the command line."""
    with explained(path):
        if not path.exists():
            raise HostError(f"There is no database at {path}. `muster run` creates it.")
        with closing(connect(path)) as db:
            format_of(db, path)
            yield db


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """The file's format number, if it is one that this release can open."""
    (application_id,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application_id != APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise HostError(f"{path} is not a Muster database. Set MUSTER_DATABASE to another file.")
    if version > len(MIGRATIONS):
        raise HostError(
            f"{path} is from a newer Muster (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}) and was left untouched. Upgrade Muster, or restore a backup."
        )
    return int(version)


def prepare(path: Path) -> None:
    """Create the database, or bring it up to date after backing it up."""
    with explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(OWNER_ONLY)
    with opened(path) as db:
        version = format_of(db, path)
        path.chmod(OWNER_ONLY)
        db.execute("PRAGMA journal_mode = WAL")
        if 0 < version < len(MIGRATIONS):
            back_up(db, path.with_name(f"{path.name}.format-{version}.{time.time_ns()}.bak"))
        if version < len(MIGRATIONS):
            _migrate(db, version)


def _migrate(db: sqlite3.Connection, version: int) -> None:
    """All steps share one transaction, so a failure leaves a file that the old release opens."""
    # Otherwise rebuilding a table would delete the rows that refer to it.
    db.execute("PRAGMA foreign_keys = OFF")
    with db:
        db.execute("BEGIN IMMEDIATE")
        migrations.apply(db, MIGRATIONS[version:])
        if db.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.IntegrityError("a row refers to one that is missing")
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def back_up(db: sqlite3.Connection, target: Path) -> None:
    """Write a consistent copy, even while the bot runs. It never overwrites a file."""
    try:
        target.touch(OWNER_ONLY, exist_ok=False)
    except OSError as error:
        raise HostError(f"Can't create {target}: {error.strerror}.") from error
    try:
        with closing(connect(target)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
    except BaseException:
        target.unlink()
        raise


def integrity(db: sqlite3.Connection) -> str:
    """`ok`, or the first fault found."""
    if db.execute("PRAGMA foreign_key_check").fetchone():
        return "a row refers to one that is missing"
    return str(db.execute("PRAGMA integrity_check(1)").fetchone()[0])
