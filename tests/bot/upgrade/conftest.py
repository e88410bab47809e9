import logging
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from bot.store import files
from tests.fixtures import released
from tests.fixtures.released import SERVER_ID
from tests.table import Person, open_table


@pytest.fixture(scope="session")
def upgraded(tmp_path_factory):
    """A connection to each format's database after the upgrade, for tests that only read."""
    paths = {v: released.restore(v, tmp_path_factory.mktemp("up") / "db") for v in released.FORMATS}
    for path in paths.values():
        files.prepare(path)
    connections = {version: sqlite3.connect(path) for version, path in paths.items()}
    yield connections
    for db in connections.values():
        db.close()


@pytest.fixture
def changes():
    """SQL for a test to run on the released database before it is upgraded."""
    return ""


@pytest.fixture
async def table(tmp_path, caplog, version, changes):
    """The bot on a released database, with `member(id)` for the people who used it."""
    path = released.restore(version, tmp_path / "muster.db")
    with closing(sqlite3.connect(path)) as db:
        db.executescript(changes)
    async with open_table(path, server_id=SERVER_ID) as opened:
        members = {}

        def member(user_id):
            if user_id not in members:
                with patch.object(opened.env.backend, "snowflake", return_value=user_id):
                    user = opened.env.create_user(f"Member {user_id}")
                members[user_id] = Person(opened, opened.guild.add_member(user), opened.channel)
            return members[user_id]

        opened.member, opened.seen = member, released.seen_by_users(version)
        yield opened
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR], caplog.text
