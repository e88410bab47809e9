import logging
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from bot.store import files
from tests.club import open_club
from tests.process.bot_process import REDIRECT
from tests.table import open_table

# Otherwise each of the many processes that the tests start would compile all of Muster again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A worker at low priority would get too little of a machine that the other tests keep busy.
os.environ |= {"PYTHONPATH": str(REDIRECT), "STAND_IN_KEEPS_PRIORITY": "1"}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More than there are cores, since a third of the suite's time is spent on the bot's timers."""
    return (yield) + 2


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, since that takes longer than many a test."""
    path = tmp_path_factory.mktemp("empty") / "muster.db"
    files.prepare(path)
    return path


@pytest.fixture
async def table(tmp_path, caplog, empty_database):
    """The real bot on a real database file. Any error that it logs fails the test."""
    async with open_table(shutil.copy(empty_database, tmp_path / "muster.db")) as opened:
        yield opened
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert len(errors) == opened.expected_errors, caplog.text


@pytest.fixture
async def club(table):
    """The same, with a second campaign."""
    return await open_club(table)
