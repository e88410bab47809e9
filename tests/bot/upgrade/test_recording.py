import sqlite3
from contextlib import closing

from bot.store import files
from tests.fixtures import record


async def test_todays_format_can_be_recorded_for_the_next_upgrade(tmp_path):
    version, dump, seen = await record.main()
    with closing(sqlite3.connect(path := tmp_path / "m.db")) as db:
        db.executescript(dump)
        assert (files.format_of(db, path), files.integrity(db)) == (version, "ok")
        (stored,) = db.execute("SELECT count(*) FROM characters").fetchone()
    assert stored == len(seen["drafts"] + seen["characters"] + seen["unlisted"]) > 20
