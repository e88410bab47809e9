import pytest

from tests.process.bot_process import running


@pytest.fixture
async def bot(tmp_path):
    async with running(tmp_path / "muster.db") as process:
        yield process
