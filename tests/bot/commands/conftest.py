import pytest

from tests.samples import adventurer


@pytest.fixture
async def fight(table):
    await table.ada.bring(adventurer())
    await table.gm.slash("fight")
    await table.ada.press("Join", about="A fight begins")
    return table
