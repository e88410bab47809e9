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


LIFEPATH = b"""
id = "path"
title = "Path"
scores.POW = { range = [3, 20] }
lists.spells = { entries = ["Light", "Sleep", "Ward"], fewest = 1 }

[[steps]]
kind = "table"
title = "Class"
rows = [
    { text = "Mage", offers = ["Ward"], add = { POW = 2 } },
    { text = "Monk", offers = ["Light"] },
]

[[steps]]
kind = "career"
fewest_terms = 1
outcomes = [{ roll = "2", name = "Lost", dies = true }, { roll = "3+", name = "Served" }]
groups = [{ name = "Navy", skills = ["Pilot", "Gunnery"] }]

[[steps]]
kind = "roll"
into = "POW"
dice = "3d6"

[[steps]]
kind = "pick"
list = "spells"
only_offered = true

[[steps]]
kind = "table"
title = "Name"
into = "name"
rows = ["Ash", "Elm"]
"""


async def die_in_the_navy(table):
    await install(table, LIFEPATH)
    table.dice.script(1, 1, 1)
    await table.ada.slash("newchar", game="path")
    while "Start again" not in (await table.ada.forward()).labels:
        pass


async def test_someone_brought_back_gets_what_their_earlier_steps_promised(table):
    await die_in_the_navy(table)
    await install(table, LIFEPATH.replace(b'"Path"', b'"The Path"'))
    await table.gm.slash("character edit", character="Unnamed Navy")
    table.dice.script(4, 4, 4, 1)
    await table.gm.press("Bring back")
    back = await table.ada.exported()
    assert (back["name"], back["POW"], back["spells"]) == ("Ash", 14, ["Ward"])


async def test_nobody_is_brought_back_to_a_sheet_that_refuses_every_edit(table):
    await die_in_the_navy(table)
    await table.ben.bring(await table.ada.exported() | {"name": "Wren"})
    await table.gm.slash("character edit", character="Wren")
    assert "at least 1" in await table.gm.press("Bring back")
    await table.gm.fill("Spell", learn="Light")
    assert "Brought back" in await table.gm.press("Bring back")
