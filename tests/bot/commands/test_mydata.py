"""The download, importing it again, and deleting everything."""

import asyncio
import gzip
import json
import random
import re
from pathlib import Path

import pytest

from bot.commands import mydata
from bot.store import characters, history, personal
from bot.store.campaigns import Scope
from rules import limits
from rules.history.events import Detail, Event
from rules.refusal import Refusal
from tests.bot.commands.test_newchar import ask_for_skills
from tests.game_files import delve, offer
from tests.samples import adventurer, tripper

MENU = "Characters to import"


async def download(person):
    await person.slash("mydata")
    outcome = await person.press("Download")
    attachment, content = await outcome.file()
    return outcome, (attachment.filename, content)


async def lengthen_history(table, person, events, gm=None):
    def job(db):
        record, noise = characters.active(db, Scope(table.guild.id), person.id), random.Random(1)
        for _ in range(events):
            event = Event(
                "edit", details=[Detail("added", "Gear", after=noise.randbytes(100).hex())]
            )
            history.append(db, record, history.LoggedEvent(0, gm and gm.id, gm and "Morgan", event))

    await table.env.bot.database.write(job)


def format_1_download(*rows):
    """As the first release wrote it: rows of the database, with the stored state in each."""
    characters = [{"id": 1, "status": "ready", "origin": "made", "undo": ""} | row for row in rows]
    document = {"user_id": "7", "characters": characters, "history": [{"event": {}}] * 3}
    return json.dumps(document, ensure_ascii=False, indent=2)


@pytest.mark.parametrize(("events", "filename"), [(0, "json"), (500, "json.gz")])
async def test_a_download_brings_characters_back_after_deleting_all(table, events, filename):
    await table.ada.bring(tripper(name="Søren", notes='says "characters": []'))
    await table.ada.bring(adventurer())
    await lengthen_history(table, table.ada, events)
    before = [await table.ada.exported(character=name) for name in ("Søren", "Mira")]
    await table.ada.slash("newchar", game="night-tripper")
    _, file = await download(table.ada)
    assert file[0] == f"muster-data.{filename}"
    stored = json.loads(gzip.decompress(file[1]) if events else file[1])
    assert [row["character"] for row in stored["characters"] if "character" in row] == before
    assert (stored["complete"], len(stored["history"])) == (True, events + 4)
    await table.ada.press("Delete everything")
    await table.ada.press("Delete everything", about="every server")

    assert (await table.ada.slash("character import", file=file)).private
    assert table.ada.options(MENU) == ["Søren", "Mira"]
    await table.restart()
    await table.ada.pick(MENU, "Søren", "Mira")
    for name in ("Søren", "Mira"):
        await table.gm.press("Approve", about=name)
    assert [await table.ada.exported(character=name) for name in ("Søren", "Mira")] == before


async def test_a_download_says_each_event_in_words(table):
    await table.ada.bring(adventurer())
    table.dice.script(3, 4)
    await table.gm.slash("track", what="HP", change="-2d6 fire", character="Mira")
    for person, section in ((table.ada, "history"), (table.gm, "acts_as_gm")):
        _, (_, content) = await download(person)
        latest = json.loads(content)[section][-1]["text"]
        assert re.fullmatch(r"HP -7\. HP: 2d6 \[3, 4\] = 7, \d+ → \d+\. For: fire", latest)


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: gzip.compress(json.dumps(json.loads(text)).encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: json.dumps(json.loads(text), sort_keys=True).encode("utf-16"),
    ],
    ids=["plain", "gzip", "notepad", "reordered"],
)
async def test_a_download_of_the_first_release_imports(table, saved):
    text = format_1_download(
        {"state": tripper(name="Zoë", last_throw={"serial": 1})},
        {"state": adventurer(), "origin": "npc"},
        {"state": adventurer(name="Unkept"), "status": "offered"},
        {"state": {"step": "group"}, "status": "creating"},
        {"state": tripper(name="Edited", strength=9)},
    )
    question = await table.ada.slash("character import", file=("muster-data.json", saved(text)))
    assert "1 character can’t be imported\nEdited: strength" in question
    assert table.ada.options(MENU) == ["Zoë", "Mira"]
    assert "NPC" in table.ada.find(MENU)[1]["options"][1]["description"]
    await table.ada.pick(MENU, "Zoë")
    assert table.ada.options(MENU) == ["Mira"]
    await table.ada.press("Done")
    assert table.query("SELECT * FROM import_choices") == []
    assert "Zoë" in await table.gm.press("Approve")
    assert table.query("SELECT name FROM characters") == [("Zoë",)]


async def test_every_finished_character_in_a_recorded_download_can_be_taken(table):
    content = (Path(__file__).parents[2] / "fixtures/format-1-mydata.json").read_bytes()
    rows = json.loads(content)["characters"]
    finished = [row["name"] for row in rows if row["status"] not in ("creating", "offered")]
    await table.ada.slash("character import", file=("muster-data.json", content))
    assert finished
    for name in finished:
        assert "Imported from a file" in await table.ada.pick(MENU, name)
    assert [name for (name,) in table.query("SELECT name FROM characters")] == finished


async def test_any_of_many_characters_can_be_taken_and_an_old_menu_takes_none(table):
    many = format_1_download(*({"state": tripper(name=f"Hand {n}")} for n in range(30)))
    await table.ada.slash("character import", file=("a.json", many.encode()))
    await table.ada.press("Page")
    assert "Imported from a file" in await table.ada.pick(MENU, "Hand 29")
    message, menu = table.ada.find(MENU)
    await table.ada.slash("character import", file=("b.json", many.encode()))
    await table.ada.actor.select(message, ["25"], custom_id=menu["custom_id"])
    assert table.query("SELECT name FROM characters") == [("Hand 29",)]


async def test_characters_waiting_to_be_chosen_are_in_a_download_and_limited(table, monkeypatch):
    file = ("a.json", format_1_download({"state": tripper()}).encode())
    await table.ada.slash("character import", file=file)
    _, (_, content) = await download(table.ada)
    assert json.loads(content)["import_choices"][0]["character"]["name"] == "Vale"
    monkeypatch.setattr(limits, "IMPORT_CHOICES_BYTES", 100)
    assert "more characters than" in await table.ada.slash("character import", file=file)


async def test_a_pick_that_does_not_fit_takes_nothing_and_can_be_made_again(table, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_MEMBER", 1)
    text = format_1_download({"state": tripper()}, {"state": adventurer()})
    await table.ada.slash("character import", file=("a.json", text.encode()))
    assert (await table.ada.pick(MENU, "Vale", "Mira")).refused
    assert "Imported from a file" in await table.ada.pick(MENU, "Vale")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (format_1_download().encode(), "no character that is finished"),
        (format_1_download({"state": 3}).encode(), "no character that can be imported"),
        (format_1_download({"state": tripper()}).encode()[:200], "damaged"),
        (gzip.compress(format_1_download({"state": tripper()}).encode())[:-30], "damaged"),
        (gzip.compress(b" " * 20_000_000), "over 1 MB"),
        (format_1_download(*[{}] * 2001).encode(), "more characters than I can read"),
        (json.dumps(tripper(gear=["x"] * 5000)).encode(), "gear: This has 5,000 entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_wrong_download_is_refused_with_its_cause(table, content, cause):
    assert cause in await table.ada.slash("character import", file=("data", content))


async def test_a_download_too_large_for_discord_keeps_the_characters_and_says_so(
    table, monkeypatch
):
    monkeypatch.setattr(limits, "DOWNLOAD_BYTES", 300_000)
    await table.ada.bring(tripper())
    await lengthen_history(table, table.ada, 3000)
    outcome, (_, content) = await download(table.ada)
    assert "It is not complete" in outcome
    assert len(content) <= 300_000
    stored = json.loads(gzip.decompress(content))
    assert (stored["complete"], stored["characters"][0]["character"]["name"]) == (False, "Vale")


async def test_a_member_has_one_download_made_at_a_time(table):
    def make(person):
        member = personal.Member(person.id, None)
        return mydata._make_file(table.env.bot.database, member, 10**6, compressed=False)

    first, second, others = await asyncio.gather(
        make(table.ada), make(table.ada), make(table.ben), return_exceptions=True
    )
    assert isinstance(second, Refusal)
    assert all(json.loads(made.content)["complete"] for made in (first, others))
    assert await make(table.ada) == first


def bytes_on_disk(table):
    return b"".join(file.read_bytes() for file in table.path.parent.glob("muster.db*"))


async def erasing_done(table):
    await table.env.bot.database._eraser


@pytest.mark.parametrize("events", [0, 1200])
async def test_deleted_text_leaves_the_database_and_its_log_while_the_bot_runs(table, events):
    await table.ada.bring(tripper(name="Kept"))
    await table.gm.bring(tripper(name="Xylander", notes="poisoned the duke"))
    await lengthen_history(table, table.gm, events)
    await lengthen_history(table, table.ada, events, gm=table.gm)
    await ask_for_skills(table.gm, "Quixote")
    _, file = await download(table.gm)
    await table.gm.slash("character import", file=file)
    traces = (b"Xylander", b"poisoned", b"Quixote", b"Morgan")
    assert all(text in bytes_on_disk(table) for text in traces)
    await table.gm.press("Delete everything")
    await table.gm.press("Delete everything", about="every server")
    await erasing_done(table)
    assert [text for text in traces if text in bytes_on_disk(table)] == []
    assert table.query("SELECT name FROM characters") == [("Kept",)]
    assert table.query("SELECT count(*) FROM events") == [(events + 2,)]


async def test_a_deleted_character_leaves_the_log_too(table):
    await table.ada.bring(tripper(notes="poisoned the duke"))
    await table.ada.slash("character edit")
    assert (await table.ada.fill("Gear and notes", gear="x" * 200)).refused
    await table.ada.slash("character delete", character="Vale")
    await table.ada.press("Delete")
    await erasing_done(table)
    assert b"poisoned" not in bytes_on_disk(table)


async def test_a_deletion_cut_short_is_finished_at_the_next_start(table, monkeypatch):
    await table.ada.bring(tripper())
    await lengthen_history(table, table.ada, 1200)
    monkeypatch.setattr(table.env.bot.database, "finish_erasing", lambda: None)
    await table.ada.slash("mydata")
    await table.ada.press("Delete everything")
    assert "few moments" in await table.ada.press("Delete everything", about="every server")
    assert (await table.ada.slash("sheet")).refused
    await table.ada.bring(adventurer())
    await table.restart()
    await erasing_done(table)
    assert table.query("SELECT name FROM characters") == [("Mira",)]
    assert b"Old throw" not in bytes_on_disk(table)


async def test_a_download_has_a_character_as_it_is_in_its_games_new_version(table):
    await offer(table.gm, delve())
    await table.ada.make("delve", name="Wren")
    await offer(table.gm, delve(more="[lists.loot]\nfree = true"))
    _, file = await download(table.ada)
    assert json.loads(file[1])["characters"][0]["character"] == await table.ada.exported()
    await table.ada.slash("character import", file=file)
    assert table.ada.options(MENU) == ["Wren"]
