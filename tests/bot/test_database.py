"""Waiting for a lock, and the size of SQLite's log."""

import asyncio
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.store import meta
from bot.store.database import Database


@pytest.fixture
async def database(tmp_path):
    opened = await Database.open(tmp_path / "muster.db")
    await opened._eraser
    yield opened
    await opened.close()


def put(database, key, value="1"):
    return database.write(lambda db: meta.put(db, key, value))


async def test_each_write_waits_its_own_30_seconds_for_a_lock(database, tmp_path, monkeypatch):
    now = 0
    monkeypatch.setattr("bot.store.database.time", SimpleNamespace(monotonic=lambda: now))
    with closing(sqlite3.connect(tmp_path / "muster.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        first = put(database, "first")
        await asyncio.sleep(0)
        now = 1
        second = put(database, "second")
        now = 20
        third = put(database, "third")
        now = 31
        for waited_enough in (first, second):
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                await asyncio.wait_for(waited_enough, 5)
    await third
    stored = database.read(lambda db: [meta.get(db, key) for key in ("first", "second", "third")])
    assert stored == [None, None, "1"]


async def test_the_log_shrinks_after_another_programs_large_transaction(database, tmp_path):
    log = tmp_path / "muster.db-wal"
    with closing(sqlite3.connect(tmp_path / "muster.db")) as other, other:
        meta.put(other, "large", "x" * 12_000_000)
    assert log.stat().st_size > 12_000_000
    await put(database, "next")
    assert log.stat().st_size < 9_000_000


async def test_the_log_is_emptied_once_a_long_read_ends(database, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.store.database._ERASING_RETRY_SECONDS", 0.01)
    log = tmp_path / "muster.db-wal"
    await put(database, "key", "secret")
    async with database.snapshot() as reading:
        await reading.execute_fetchall("SELECT * FROM meta")
        await put(database, "key", "")
        database.finish_erasing()
        await put(database, "others", "are not held up")
        assert b"secret" in log.read_bytes()
    await database._eraser
    assert log.stat().st_size == 0
