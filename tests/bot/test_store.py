import asyncio
import sqlite3
import stat
import time
from contextlib import closing

import pytest

from bot.errors import HostError
from bot.store import files, meta, migrations
from bot.store.database import Database


@pytest.fixture
def path(tmp_path):
    files.prepare(tmp_path / "a #1?" / "muster.db")
    return tmp_path / "a #1?" / "muster.db"


@pytest.fixture
async def database(path):
    opened = await Database.open(path)
    yield opened
    await opened.close()


def pragma(path, name):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"PRAGMA {name}").fetchone()[0]


async def test_every_commit_is_synced_to_disk(database):
    assert await database.write(lambda db: db.execute("PRAGMA synchronous").fetchone()) == (2,)


async def test_a_failed_job_leaves_nothing_and_spares_those_committed_with_it(database):
    def fail(db):
        meta.put(db, "b", "half")
        raise KeyError

    jobs = [lambda db: meta.put(db, "a", "1"), fail, lambda db: meta.put(db, "c", "3")]
    results = await asyncio.gather(*map(database.write, jobs), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), KeyError, type(None)]
    assert database.read(lambda db: [meta.get(db, key) for key in "abc"]) == ["1", None, "3"]


async def test_concurrent_jobs_never_interleave(database):
    def increment(db):
        meta.put(db, "n", str(int(meta.get(db, "n") or 0) + 1))

    await asyncio.gather(*(database.write(increment) for _ in range(300)))
    assert database.read(lambda db: meta.get(db, "n")) == "300"


async def test_a_read_sees_only_what_is_committed_and_cannot_write(database):
    def write_and_peek(db):
        meta.put(db, "a", "1")
        return database.read(lambda reader: meta.get(reader, "a"))

    assert await database.write(write_and_peek) is None
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        database.read(lambda db: meta.put(db, "a", "2"))


def script(text):
    return lambda db: migrations.run_script(db, text)


def test_a_migration_backs_up_first(path, monkeypatch):
    released = len(files.MIGRATIONS)
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, script("CREATE TABLE later (x);")])
    files.prepare(path)
    files.prepare(path)
    (backup,) = path.parent.glob("*.bak")
    assert (pragma(backup, "user_version"), pragma(path, "user_version")) == (
        released,
        released + 1,
    )
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_script_may_hold_triggers_and_semicolons_in_its_text():
    with closing(sqlite3.connect(":memory:")) as db:
        migrations.run_script(
            db,
            """CREATE TABLE a (x); -- one; two
            CREATE TRIGGER t AFTER INSERT ON a BEGIN UPDATE a SET x = x || ';'; END;
            INSERT INTO a VALUES ('b;c') -- the end""",
        )
        assert db.execute("SELECT x FROM a").fetchall() == [("b;c;",)]


@pytest.mark.parametrize(
    "step",
    [
        script("NONSENSE;"),
        script("INSERT INTO events (character_id, number, at, event) VALUES (9, 1, 1, '')"),
        sqlite3.Connection.commit,
        lambda db: db.executescript("SELECT 1"),
    ],
)
def test_a_failed_migration_changes_nothing(path, monkeypatch, step):
    before = pragma(path, "user_version"), pragma(path, "schema_version")
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, script("DROP TABLE meta;"), step])
    with pytest.raises(HostError):
        files.prepare(path)
    assert (pragma(path, "user_version"), pragma(path, "schema_version")) == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [("user_version = 99", "newer Muster"), ("application_id = 1", "not a Muster")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(path, change, cause):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA {change}")
    before = path.read_bytes()
    with pytest.raises(HostError, match=cause):
        files.prepare(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / "notes").write_text("my notes " * 100)
    with pytest.raises(HostError, match="not a database"):
        files.prepare(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "my notes " * 100


def test_no_id_is_used_again_after_a_restore_or_a_fresh_start(path, monkeypatch):
    later = script("CREATE TABLE later (id INTEGER PRIMARY KEY AUTOINCREMENT)")
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, later])

    def run_the_bot():
        time.sleep(0.005)
        files.prepare(path)
        with files.opened(path) as db:
            crew = (
                "INSERT INTO crews (server_id, name, name_key, state) VALUES (1, '', random(), '')"
            )
            return [db.execute(sql).lastrowid for sql in (crew, "INSERT INTO later DEFAULT VALUES")]

    first = run_the_bot()
    backup = path.read_bytes()
    lost = run_the_bot()
    path.write_bytes(backup)
    restored = run_the_bot()
    path.unlink()
    for ids in zip(first, lost, restored, run_the_bot(), strict=True):
        assert ids[0] < ids[1] < ids[2] < ids[3] < 10**12


def test_a_backup_has_no_name_until_it_is_whole(path):
    target = path.with_name("copy.db")

    class Interrupted(sqlite3.Connection):
        def backup(self, copy):
            super().backup(copy)
            assert not target.exists()
            raise KeyboardInterrupt

    with (
        closing(sqlite3.connect(path, factory=Interrupted)) as db,
        pytest.raises(KeyboardInterrupt),
    ):
        files.back_up(db, target)
    assert list(path.parent.glob("copy*")) == []
