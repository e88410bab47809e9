import pytest

from bot import prompt_cache
from rules.creation import machine


@pytest.fixture
def worked_out(monkeypatch):
    """The titles of the prompts that have been worked out."""
    titles, prompt = [], machine.prompt

    def noting(draft, library):
        titles.append((asked := prompt(draft, library)).title)
        return asked

    monkeypatch.setattr(machine, "prompt", noting)
    return titles


async def at_the_groups(player):
    await player.slash("newchar", game="night-tripper")
    await player.press("Roll")


async def test_a_click_works_out_only_the_prompt_that_it_leads_to(table, worked_out):
    await at_the_groups(table.ada)
    worked_out.clear()
    assert "Free skill" in await table.ada.press("Spacer")
    assert worked_out == ["Free skill"]


async def test_a_prompt_that_was_forgotten_is_worked_out_again(table, worked_out):
    await at_the_groups(table.ada)
    prompt_cache._prompts.clear()
    worked_out.clear()
    assert "Free skill" in await table.ada.press("Spacer")
    assert worked_out == ["Skill group", "Free skill"]


async def test_what_a_gm_has_hidden_since_it_was_offered_is_refused(table):
    await at_the_groups(table.ada)
    await table.gm.slash("gm library")
    await table.gm.pick("Rename or remove", "Spacer")
    await table.gm.press("Hide")
    late = await table.ada.press("Spacer")
    assert "this press did nothing" in late
    assert "Soldier" in late.labels
    assert "Spacer" not in late.labels
