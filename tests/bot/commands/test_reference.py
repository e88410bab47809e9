import json

from tests.bot.commands.test_gm import open_catalogue
from tests.bot.commands.test_newchar import ask_for_skills
from tests.samples import tripper


async def test_help_is_one_private_screen(table):
    outcome = await table.ada.slash("help")
    assert outcome.private
    assert "/newchar" in outcome
    assert "Chris P Wolf" in outcome
    assert len(outcome.text) < 800


async def test_every_topic_opens_from_autocomplete_and_from_the_menus(table):
    topics = await table.ada.suggestions("rules", "topic")
    assert len(topics) == 25
    for label, value in topics.items():
        assert label.split(" (")[0] in await table.ada.slash("rules", topic=value)
    assert "11–13 · Betrayal" in await table.ada.pick("Night Tripper", "Downfalls")


async def test_rules_finds_a_skill_by_name_as_this_server_lists_it(table):
    assert "Comes with · Medical kit" in await table.ada.slash("rules", topic="medic (night")
    await open_catalogue(table.gm, "d100 skills")
    await table.gm.fill("Add", list="Beekeeping: hives and honey")
    assert "hives and honey" in await table.ada.slash("rules", topic="beekeep")
    await table.gm.pick("Rename or remove", "Barter")
    await table.gm.press("Hide")
    assert await table.ada.suggestions("rules", "topic", "barter") == {}


async def test_rules_leaves_out_what_is_switched_off(table):
    everything = await table.ada.suggestions("rules", "topic")
    await table.configure(withheld=["night-tripper/roll", "d100/point-buy"])
    left = await table.ada.suggestions("rules", "topic")
    assert {label for label in everything if "(d100)" in label} - set(left) == {"Point-buy (d100)"}
    assert not any("Night Tripper" in label for label in left)
    assert (await table.ada.slash("rules", topic="downfalls")).refused


async def test_a_topic_of_two_games_means_that_of_your_own_character(table):
    assert "could be" in await table.ada.slash("rules", topic="house rules")
    await table.ada.bring(tripper())
    assert "A 9 gives" in await table.ada.slash("rules", topic="house rules")


async def test_the_survival_table_covers_ten_terms(table):
    outcome = await table.ada.slash("rules", topic="survival")
    for row in ("91.7% · 1 term,", "70.6% · 4 terms", "45.0% · 8 terms", "10 terms"):
        assert row in outcome


async def test_mydata_downloads_everything_from_every_server_and_nobody_elses(table):
    await table.ada.bring(tripper(name="Here"))
    await table.ben.bring(tripper(name="Not mine"))
    await ask_for_skills(await table.elsewhere(table.ada), "There")
    await table.ada.slash("mydata")
    _, content = await (await table.ada.press("Download")).file()
    stored = json.loads(content)
    assert sorted(
        (row.get("character") or row["draft"])["name"] for row in stored["characters"]
    ) == ["Here", "There"]
    assert (len(stored["history"]), len(stored["requests"])) == (3, 1)
    assert b"Not mine" not in content


async def test_mydata_deletes_every_trace_after_confirming(table):
    await table.ada.make("d100")
    await table.gm.make("night-tripper")
    await ask_for_skills(table.gm)
    await table.gm.fill("Type skills", names="too few")
    await table.gm.slash("mydata")
    await table.gm.press("Delete everything")
    assert table.query("SELECT * FROM characters WHERE owner_id = ?", table.gm.id)
    assert "Withdrawn" in await table.gm.press("Delete everything", about="every server")
    tables = table.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    dump = repr([table.query(f"SELECT * FROM {name}") for (name,) in tables])
    assert str(table.gm.id) not in dump
    assert "Morgan" not in dump
    assert "By a GM" in await table.ada.slash("character history")


async def test_help_lists_a_gms_commands_only_to_a_gm(table):
    assert "/gm npc" in await table.gm.slash("help")
    assert "/gm" not in await table.ada.slash("help")
