"""`prune` takes a server only when it neither has the bot nor uses it."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli import prune
from bot.errors import HostError
from bot.presence import Presence
from bot.store import files, servers
from bot.store.database import Database

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.sql"
GUILD = SimpleNamespace(id=1, name="Table")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "muster.db"


@pytest.fixture
async def database(path):
    opened = await Database.open(path)
    yield opened
    await opened.close()


def departed(database):
    return [departure.id for departure in database.read(servers.departures)]


async def test_a_server_that_never_had_the_bot_user_is_kept_while_in_use(database, monkeypatch):
    await Presence(database).used(1, None)
    await Presence(database).reconcile([])
    assert departed(database) == []
    long_ago = time.time() - (servers.QUIET_DAYS + 1) * 86400
    monkeypatch.setattr(servers, "time", SimpleNamespace(time=lambda: long_ago))
    await Presence(database).used(1, None)
    assert departed(database) == [1]


async def test_a_click_mends_a_join_that_was_not_saved(database, monkeypatch):
    presence = Presence(database)
    await presence.joined(GUILD)
    await presence.used(1, GUILD)
    await presence.left(1)
    with monkeypatch.context() as patch:
        patch.setattr(servers, "mark_joined", lambda db, *_: db.execute("disk full"))
        await presence.joined(GUILD)
        await presence.used(1, GUILD)
    assert departed(database) == [1]
    await presence.used(1, GUILD)
    assert departed(database) == []


async def test_clicks_write_nothing_where_the_bot_is_and_once_where_it_is_not(database):
    presence = Presence(database)
    await presence.joined(GUILD)
    before = await database.write(lambda db: db.total_changes)
    for _ in range(5):
        await presence.used(1, GUILD)
        await presence.used(2, None)
    assert await database.write(lambda db: db.total_changes) == before + 1


async def test_prune_covers_any_table_with_a_server_id_and_empties_the_log(database, path):
    def fill(db):
        db.execute("CREATE TABLE later (id INTEGER PRIMARY KEY, server_id, text)")
        db.execute("CREATE TABLE latest (server_id, later_id REFERENCES later)")
        for server_id in (1, 2):
            servers.mark_joined(db, server_id, "Table")
            db.execute("INSERT INTO later VALUES (?1, ?1, 'secret ' || ?1)", (server_id,))
            db.execute("INSERT INTO latest VALUES (?1, ?1)", (server_id,))
        servers.mark_left(db, 1)

    await database.write(fill)
    prune.run(path, delete=True)
    assert path.with_name("muster.db-wal").stat().st_size == 0
    assert (b"secret 1" in path.read_bytes(), b"secret 2" in path.read_bytes()) == (False, True)
    assert database.read(lambda db: db.execute("SELECT * FROM latest").fetchall()) == [(2, 2)]


def test_an_upgrade_spares_servers_that_the_first_release_took_for_gone(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(FORMAT_1.read_text(encoding="utf-8"))
        db.execute("UPDATE events SET at = strftime('%s', 'now')")
        db.execute("UPDATE servers SET name = 'Used since', left_at = 5")
        db.execute("INSERT INTO servers (id, name, left_at) VALUES (1, '', 5), (2, 'Gone', 5)")
    with pytest.raises(HostError, match="older Muster"):
        prune.run(path, delete=True)
    files.prepare(path)
    with files.opened(path) as db:
        assert [departure.name for departure in servers.departures(db)] == ["Gone"]
