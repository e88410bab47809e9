"""A campaign's mark and a form's header both have to fit in an id's 100 characters.

`check_id` holds every id of every test to that. These draw the longest that there can be.
"""

import pytest

from bot.interactions.custom_ids import CustomId
from bot.store import ids
from tests.club import open_club, set_up
from tests.game_files import crowded, fantasy, install
from tests.screens import controls_of
from tests.table import open_table

LAST_MILLISECOND = 10**12 - 10**6


@pytest.fixture
async def robin(tmp_path, monkeypatch):
    """The GM of a campaign that is made in 2056, when ids are at their longest."""
    monkeypatch.setattr(ids, "floor", lambda: LAST_MILLISECOND)
    async with open_table(tmp_path / "muster.db") as table:
        club = await open_club(table)
        await table.env.bot.database.write(ids.skip_used)
        yield club.robin


async def switch_on(gm, source, title):
    await install(gm.table, source)
    await set_up(gm, "Games")
    await gm.pick("Games on offer", title)


def test_the_longest_header_has_36_characters():
    assert len(CustomId("", 2**63 - 1, "f" * 8).with_header(99990)) == 36


@pytest.mark.parametrize("list_id", ["s" * 12, "s" * 40])
async def test_a_gms_forms_fit_with_a_games_longest_ids(robin, list_id):
    await switch_on(robin, crowded(1).replace(b"spells_" + b"s" * 33, list_id.encode()), "Game 01")
    assert all(len(c["custom_id"].partition("~")[0]) == 9 for c in controls_of(robin.latest))
    await set_up(robin, "House rules")
    await robin.pick("Change a house rule", "Rule 1")
    assert "Try again…" in (await robin.fill("Set Rule 1", number="0")).labels
    await robin.slash("gm library")
    await robin.fill("Add", list="\n".join(f"Spell {number}" for number in range(300)))
    await robin.press("‹")
    await robin.pick("Rename or remove", "Ward")
    assert not (await robin.fill("Rename…", name="Shield")).refused
    await robin.slash("newchar")
    await robin.make_on()
    edits = await robin.slash("character edit")
    for label in (label for label in edits.labels if label.endswith("…")):
        await robin.press(label)


async def test_a_lifepath_fits_with_the_longest_names(robin):
    source = fantasy()
    for name in ("Knight", "Riding", "Siegecraft", "Letters", "Engineer", "Drifter"):
        source = source.replace(name.encode(), name.ljust(40, "x").encode())
    await switch_on(robin, source, "Errant")
    await robin.slash("newchar")
    await robin.press("Roll")
    await robin.press("Knight")
    assert "PDF to print" in (await robin.make_on()).labels


async def test_forms_on_a_public_panel_fit(robin):
    await robin.slash("newchar", game="d100", method="point-buy")
    for _ in range(30):
        shown = [c.get("label", "") for c in controls_of(robin.latest)]
        for label in (label for label in shown if label.endswith("…")):
            await robin.press(label)
        if "PDF to print" in (await robin.forward()).labels:
            return
    raise AssertionError("the forward buttons never finished")
