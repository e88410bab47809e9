"""`/gm games`: downloading, uploading and removing, and playing what was uploaded."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.commands.gm.games import upload as uploads
from bot.store import servers
from bot.workers import Worker
from rules.games import built_in
from tests.bot.commands.playing import seen_by
from tests.bot.commands.test_gm import open_setup
from tests.game_files import EXAMPLES, delve, fantasy, install, offer, remove, upload


async def downloaded(gm, title):
    await gm.slash("gm games")
    attachment, content = await (await gm.pick("Download a game", title)).file()
    return attachment.filename, content


async def test_a_file_is_offered_only_once_the_gm_has_seen_a_sample(table):
    checked = await upload(table.gm, delve())
    assert checked.private
    for shown in ("A sample character", "None of 100 died", "STR 10.", "Delve is ready to offer"):
        assert shown in checked
    assert "no game called" in await table.ada.slash("newchar", game="delve")
    first, second = await table.gm.press_twice("Offer it")
    assert "Delve is on offer" in first
    assert "Already in use" in second
    assert await table.ada.suggestions("newchar", "game", "DEL") == {"Delve": "delve"}
    assert "Delve" in (await table.ada.slash("newchar")).labels


async def test_a_game_downloads_exactly_as_it_was_written(table):
    from_notepad = b"\xef\xbb\xbf# Mine\r\n" + delve().replace(b"\n", b"\r\n")
    await offer(table.gm, from_notepad)
    assert await downloaded(table.gm, "Delve") == ("delve.toml", from_notepad)
    assert await downloaded(table.gm, "d100") == ("d100.toml", built_in.source("d100"))


async def test_only_a_gm_can_upload_offer_or_remove(table):
    assert "Only a GM" in await upload(table.ada, delve())
    await offer(table.gm, delve())
    await upload(table.gm, delve("other", "Other"))
    await table.gm.slash("gm games")
    assert "any fight in it ends" in await table.gm.pick("Remove a game", "Delve")
    await table.configure(gm_role_id=None)
    for label in ("Offer it", "Discard", "Remove it"):
        assert "Only a GM" in await table.gm.press(label)


async def test_a_board_follows_a_new_version_and_its_fight_ends_for_good_with_the_game(table):
    await offer(table.gm, delve())
    await table.gm.slash("fight", game="delve")
    assert "Rat joined" in await table.gm.fill("Add foes", foes="Rat, hp 3")
    await offer(table.gm, delve(more='[fight]\ninitiative = "2d6"'))
    assert "Initiative: 2d6" in seen_by(table.ben)
    await remove(table.gm, "Delve")
    assert "This fight is over" in seen_by(table.ben)
    await offer(table.gm, delve())
    assert "Rat" not in await table.gm.slash("fight", game="delve")


async def test_every_mistake_is_shown_and_many_come_as_a_file(table):
    few = await upload(table.gm, delve().replace(b'max = "STR"', b'max = "STRR"'))
    assert "1 mistake" in few
    assert "Did you mean STR?" in few
    wrong = "".join(f'[derived.d{n}]\nformula = "nothing{n}"\n' for n in range(15))
    many = await upload(table.gm, delve(more=wrong))
    assert many.private
    assert "15 mistakes" in many
    assert "nothing14" in (await many.file())[1].decode()
    assert table.query("SELECT * FROM games") == []


async def test_a_file_that_is_too_big_or_too_slow_is_refused(table, monkeypatch):
    assert "a game can be 256" in await upload(table.gm, b"#" * 256_001)
    monkeypatch.setattr(uploads, "_WORKER", Worker(0.001))
    assert "couldn’t play that file through" in await upload(table.gm, delve())


async def test_another_games_id_or_title_is_refused_with_the_fix(table):
    unchanged = await upload(table.gm, built_in.source("d100"))
    assert 'id = "my-game"' in unchanged
    assert 'title = "My Game"' in unchanged
    await upload(table.admin, delve("deep", "DELVE"))
    await offer(table.gm, delve())
    assert 'use its id: id = "delve"' in await table.admin.press("Offer it")


async def test_no_server_sees_anothers_games(table):
    await offer(table.gm, delve())
    far = await table.elsewhere(table.gm)
    assert "Delve" not in await far.slash("gm games")
    assert (await far.slash("newchar", game="delve")).refused
    assert await far.suggestions("rules", "topic", "spells") == {}
    await offer(far, delve())
    await remove(far, "Delve")
    assert not (await table.ada.slash("newchar", game="delve")).refused


@pytest.mark.parametrize(
    "typed", ["night-tripper", "Night Tripper", " NIGHT_tripper", "nig", "trip"]
)
async def test_a_game_is_found_as_people_type_it(table, typed):
    assert "Roll Strength and Agility" in (await table.ada.slash("newchar", game=typed)).labels


async def test_a_method_is_found_as_people_type_it(table):
    assert "Use roll or point-buy" in await table.ada.slash("newchar", game="d100", method="x")
    for typed in ("Point Buy", "point", "point_buy"):
        assert "Point-buy" in await table.gm.slash("gm npc", game="D1", method=typed)


async def test_removing_the_only_game_on_offer_brings_back_the_built_in_ones(table):
    await offer(table.gm, delve())
    await open_setup(table.gm, "Games")
    await table.gm.pick("Games on offer", "Delve")
    await table.gm.slash("gm games")
    question = await table.gm.pick("Remove a game", "Delve")
    assert "Night Tripper and d100 will be switched on" in question
    assert (await question.file())[1] == delve()
    _, again = await table.gm.press_twice("Remove it")
    assert "removed already" in again
    assert len((await table.ada.slash("newchar")).labels) == 3
    assert table.query("SELECT * FROM games") == []


async def test_a_removed_games_characters_play_on_but_none_can_be_added(table):
    await offer(table.gm, delve())
    await table.ada.make("delve")
    await table.ben.slash("newchar", game="delve")
    await table.gm.slash("gm npc", game="delve")
    await remove(table.gm, "Delve")
    await offer(table.gm, delve("delve-2", "Delve Deeper"))
    await table.restart()
    assert "Kept" in await table.gm.press("Keep")
    assert "PDF to print" in (await table.ben.make("delve")).labels
    assert "Undo" in (await table.ada.slash("track", what="HP", change="-1")).labels
    assert "Sleep" in await table.ada.slash("rules", topic="spells")
    assert "removed that game" in await table.ada.slash("newchar", game="delve")
    file = ("c.json", json.dumps(await table.ada.exported()).encode())
    assert "A GM can add a game" in await table.ben.slash("character import", file=file)
    await table.ada.slash("mydata")
    _, content = await (await table.ada.press("Download")).file()
    assert json.loads(content)["characters"][0]["character"]["game"] == "delve"


async def test_pruning_a_server_deletes_its_games(table):
    await install(table, delve())
    await table.env.bot.database.write(lambda db: servers.mark_left(db, table.guild.id))
    with closing(sqlite3.connect(table.path)) as db:
        assert servers.prune(db, table.guild.id)
    assert table.query("SELECT * FROM games") == []


async def test_a_files_text_stays_text(table):
    title = "**@everyone** [a](b) <@1> ../#x"
    await table.configure(threads=True)
    source = delve(title=title, spells=("__u__ <@&2>", "`#import`", "||x||"))
    shown = [await upload(table.gm, source), await table.gm.press("Offer it")]
    shown += [await table.gm.slash(name) for name in ("gm games", "gm setup")]
    shown += [await table.gm.press("Games"), await table.ada.slash("newchar")]
    shown += [await table.ada.slash("rules", topic="spells")]
    shown += [await table.gm.slash("gm npc", game="delve"), await remove(table.gm, "**")]
    for outcome in shown:
        assert outcome.pinged == []
        for embed in (embed for message in outcome.messages for embed in message["embeds"]):
            fields = [text for f in embed.get("fields", []) for text in (f["name"], f["value"])]
            rendered = " ".join([embed.get("title", ""), embed.get("description", ""), *fields])
            assert not any(live in rendered for live in ("[a](b)", "<@", "__u__", "||x||"))
    await table.gm.press("Keep")
    name = next(iter((await table.gm.suggestions("sheet", "character")).values()))
    card = await table.gm.slash("character export", character=name, format="png")
    assert (await card.file())[1].startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("source", "game_id", "tracker", "score", "topic"),
    [
        (EXAMPLES[0].read_bytes(), "barrow-and-bell", "Grit", "Brawn", "Trade"),
        (EXAMPLES[1].read_bytes(), "skyward", "HP", "Might", "Checks"),
        (fantasy(), "errant", "Grace", "Riding", "Siegecraft"),
    ],
    ids=["old school", "d20", "lifepath"],
)
async def test_an_uploaded_game_works_in_every_command(
    table, source, game_id, tracker, score, topic
):
    ada = table.ada
    await offer(table.gm, source)
    await ada.make(game_id, name="Isolde")
    await table.restart()
    assert tracker in await ada.slash("sheet")
    assert score in await ada.slash("check", skill=score)
    assert tracker in await ada.slash("track", what=tracker, change="-1")
    assert tracker in await ada.slash("rest")
    edit = await ada.slash("character edit")
    assert "Isolde II" in await ada.fill(edit.labels[0], name="Isolde II")
    assert "🎲" in await ada.slash("character history")
    assert topic in await ada.slash("rules", topic=topic)
    for file_format, start in (("png", b"\x89PNG"), ("pdf", b"%PDF"), ("markdown", b"# Isolde")):
        _, content = await (await ada.slash("character export", format=file_format)).file()
        assert content.startswith(start)
    exported = await ada.exported()
    await table.ben.bring(exported)
    assert await table.ben.exported() == exported
    await ada.slash("crew")
    assert "Isolde II" in await ada.fill("Form a", name="The Company")
    assert "3 to choose from" in await table.gm.slash("gm npc", game=game_id, count=3)
    await table.gm.pick("Hand this one", table.ben.actor)
    await table.gm.press("Hand over")
    await table.ben.press("Switch to this one")
    assert "Pre-made by a GM" in await table.ben.slash("sheet")


async def test_a_game_with_no_summary_is_listed_with_the_others_and_credited(table):
    await offer(table.gm, delve())
    assert "Delve\nOne of this server’s own games." in await table.ada.slash("newchar")
    assert "own games are credited in /rules" in await table.ada.slash("help")
    await table.ada.slash("rules")
    assert "Delve is by its GM." in await table.ada.pick("Choose a game", "Delve")


async def test_a_tables_row_is_chosen_by_button_and_what_it_gives_is_shown_first(table):
    rows = '["Hedgerow", { text = "Granary", items = ["Sack"] }]'
    steps = f'steps = [{{ kind = "table", title = "Home", choose = "either", rows = {rows} }}]'
    await offer(table.gm, f'id = "mice"\ntitle = "Mice"\n{steps}'.encode())
    asked = await table.ada.slash("newchar", game="mice")
    assert "To choose from\nHedgerow\nGranary · Sack" in asked
    assert "Gear · Sack" in await table.ada.press("Granary")
