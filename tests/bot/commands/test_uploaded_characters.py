"""A character of an uploaded game, on a GM's card, on its sheet and in lists."""

from tests.game_files import delve, install, offer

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


async def test_a_card_with_nothing_to_send_back_says_how_to_turn_it_down(table):
    name = '[[steps]]\nkind = "table"\ntitle = "Name"\nrows = ["Ash", "Elm"]\ninto = "name"\n'
    await install(table, delve(more=name + APPROVE).replace(b"count = 2", b"count = 0"))
    await table.ada.slash("newchar", game="delve")
    await table.ada.forward()
    card = await table.ada.forward()
    assert "Send back…" not in card.labels
    assert "ask Ada to run /newchar and press Discard" in card
    await table.ada.slash("newchar")
    await table.ada.press("Discard")
    assert "Withdrawn" in await table.ada.press("Discard it")

    await table.ben.slash("newchar", game="d100", method="roll")
    card = await table.ben.forward()
    assert "Send back…" in card.labels
    assert "Discard" not in card


async def test_a_sheet_keeps_all_its_scores_together(table):
    twelve = str(["STR", "WIL", *"ABCDEFGHIJ"]).encode()
    await install(table, delve().replace(b'["STR", "WIL"]', twelve))
    await table.ada.make("delve")
    headings = [field["name"] for field in table.ada.latest["embeds"][-1]["fields"]]
    assert headings == ["Stats", "More stats", "Status", "Spells"]


async def test_lists_name_a_game_once_and_by_its_newest_title(table):
    await install(table, delve())
    await table.ada.make("delve")
    await offer(table.gm, delve(title="Barrow"))
    assert (await table.ada.slash("character list")).text.endswith("Vale · active\nBarrow")
    assert list(await table.ada.suggestions("sheet", "character")) == ["Vale · Barrow · Ada"]
    question = await table.ada.slash("character delete", character="Vale")
    assert question.text.count("Barrow") == 1
    _, markdown = await (await table.ada.slash("character export", format="markdown")).file()
    assert markdown.count(b"Barrow") == 1
