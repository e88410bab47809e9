"""The database as a file: creating, migrating, checking and copying it."""

import errno
import logging
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import HostError
from bot.store import ids, migrations

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"MSTR")
OWNER_ONLY = 0o600
MIGRATIONS = migrations.listed()


def connect(path: Path, *, timeout: float = 30, access: str = "mode=rw") -> sqlite3.Connection:
    """Open a database that exists. Callers begin and end their own transactions."""
    db = sqlite3.connect(
        f"{path.absolute().as_uri()}?{access}",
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
        raise HostError(f"Can't use the database {path}: {_reason(error)}.") from error


def _reason(error: OSError | sqlite3.Error) -> object:
    return error.strerror if isinstance(error, OSError) else error


@contextmanager
def opened(path: Path, *, read_only: bool = False) -> Iterator[sqlite3.Connection]:
    """An existing database, for a job at the command line."""
    with explained(path):
        if not path.exists():
            raise HostError(f"There is no database at {path}. `muster run` creates it.")
        with closing(connect(path, access=_reading(path) if read_only else "mode=rw")) as db:
            format_of(db, path)
            yield db


def _reading(path: Path) -> str:
    """Even a read-only connection creates a log, unless it is told that none is in use."""
    has_log = any(Path(f"{path}-{kind}").exists() for kind in ("wal", "journal"))
    return "mode=ro" if has_log else "immutable=1"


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
            _upgrade(db, path, version)
        elif version == 0:
            _migrate(db, version)
        with db:
            db.execute("BEGIN IMMEDIATE")
            ids.skip_used(db)


def _upgrade(db: sqlite3.Connection, path: Path, version: int) -> None:
    log.info("Backing up the database, and upgrading it from format %d", version)
    backup = path.with_name(f"{path.name}.format-{version}.{time.time_ns()}.bak")
    try:
        back_up(db, backup)
        _migrate(db, version)
    except BaseException:
        # A service is restarted after each failure, and would fill the disk with identical copies.
        if format_of(db, path) == version:
            backup.unlink(missing_ok=True)
        raise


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
    """Write a consistent copy, even while the bot runs. It takes its name only once it is whole."""
    try:
        _require_free(target)
        handle, name = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
        os.close(handle)
        try:
            with closing(connect(Path(name))) as copy:
                db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            _require_free(target)
            Path(name).rename(target)
        finally:
            Path(name).unlink(missing_ok=True)
        _sync_folder(target.parent)
    except (OSError, sqlite3.Error) as error:
        raise HostError(f"Can't create {target}: {_reason(error)}.") from error


def _require_free(target: Path) -> None:
    if os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, "File exists")


def _sync_folder(folder: Path) -> None:
    """A new name survives a power cut only once its folder is synced."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def empty_log(db: sqlite3.Connection) -> bool:
    """Move the log into the database and cut it to nothing, unless a reader is in the way."""
    is_busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy


def integrity(db: sqlite3.Connection) -> str:
    """`ok`, or the first fault found."""
    if db.execute("PRAGMA foreign_key_check").fetchone():
        return "a row refers to one that is missing"
    return str(db.execute("PRAGMA integrity_check(1)").fetchone()[0])
