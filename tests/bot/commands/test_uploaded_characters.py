"""A character of an uploaded game, on a GM's card, on its sheet and in lists."""

from tests.game_files import delve, install

APPROVE = '[[steps]]\nkind = "approve"\n'


async def test_what_follows_an_approval_by_itself_is_not_the_gms_doing(table):
    await install(table, delve(more=APPROVE + '[[steps]]\nkind = "give"\nitems = ["{1d6} nails"]'))
    await table.ada.slash("newchar", game="delve")
    while "Sent to the GM" not in await table.ada.forward():
        pass
    approved = await table.gm.press("Approve")
    assert "nails" in approved
    assert approved.text.count("By Morgan") == 1
    await table.ada.make_on()
    assert (await table.ada.slash("character history")).text.count("By Morgan") == 1
    assert "1 decision as a GM" in await table.gm.slash("mydata")
