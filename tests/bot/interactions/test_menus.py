"""Discord sends nothing for a second pick of the same option until the message is edited."""

from tests.samples import tripper
from tests.table import payload_of


async def picked_and_reset(person, placeholder, choice):
    message, _ = person.find(placeholder)
    before = payload_of(message)
    outcome = await person.pick(placeholder, choice)
    assert outcome.requests[0].json["type"] == 7, "the menu’s message was not edited"
    after, _ = person.find(placeholder, about=before["embeds"][0]["title"])
    assert (after.id, payload_of(after)) == (message.id, before)
    return outcome


async def test_a_menu_that_opens_another_message_can_be_picked_again(table):
    await table.ada.bring(tripper())
    await table.ada.slash("character list")
    for _ in range(2):
        sheet = await picked_and_reset(table.ada, "Open a sheet", "Vale")
        assert sheet.private
        assert "Helm" in sheet


async def test_a_menu_can_be_picked_again_after_a_refusal(table):
    await table.ada.bring(tripper())
    assert (await picked_and_reset(table.ben, "Make a check", "Helm")).refused
