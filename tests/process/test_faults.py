import asyncio
import re
import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.process.payloads import EPHEMERAL
from tests.process.player import Player, control, is_bad_news
from tests.process.stand_in import TOKEN, failure
from tests.screens import forward_button, markup_of

ROLL = "Roll Strength"


async def all_answered(player, sendings):
    exchanges = await asyncio.gather(*sendings)
    return [await player.answer_to(exchange) for exchange in exchanges]


async def test_the_same_click_twenty_times_at_once_acts_once(bot):
    player = Player(bot.stand_in, 1)
    panel = await player.play_until(ROLL, "night-tripper")
    answers = await all_answered(
        player, [player.click(panel, forward_button(panel)) for _ in range(20)]
    )
    assert sorted(answer.answered_with for answer in answers) == [4] * 19 + [7]
    assert len({answer.shown[0]["embeds"][0]["description"] for answer in answers}) == 1
    assert len(bot.query("SELECT * FROM events")) == 1


async def test_of_two_gms_at_once_one_wins_and_the_other_is_told(bot):
    player = Player(bot.stand_in, 1)
    card = await player.play_until("Grant", "d100")
    clicks = [player.click(card, control(card, "Grant"), gm_id=gm_id) for gm_id in (7, 8)]
    won, lost = await all_answered(player, clicks)
    assert (won.answered_with, lost.answered_with) == (7, 4)
    assert "By **user7**" in markup_of(lost.shown[0])
    assert bot.query("SELECT gm_id FROM events WHERE gm_id") == [(7,)]


async def test_newchar_twice_at_once_starts_one_character(bot):
    player = Player(bot.stand_in, 1)
    answers = await all_answered(
        player, [player.command("newchar", game="night-tripper") for _ in range(2)]
    )
    assert len({forward_button(answer.shown[0])["custom_id"] for answer in answers}) == 1
    assert len(bot.query("SELECT * FROM characters")) == 1


REFUSALS = [(429, 0), (500, 0), (403, 50013), (404, 10062), (404, 10008)]


def refuse_once(bot, route, status, code):
    async def fail_once(method, path):
        if path.startswith(route):
            bot.stand_in.interfere = None
            return failure(status, code)
        return None

    bot.stand_in.interfere = fail_once


@pytest.mark.parametrize(("status", "code"), REFUSALS)
async def test_a_refused_follow_up_still_gets_the_sheet_shown(bot, status, code):
    player = Player(bot.stand_in, 1)
    panel = await player.play_until("Skip", "night-tripper")
    refuse_once(bot, "/webhooks", status, code)
    assert control(await player.screen_after(player.click(panel, control(panel, "Skip"))), "Index")
    assert bot.stand_in.interfere is None


@pytest.mark.parametrize(("status", "code"), REFUSALS)
async def test_a_refused_answer_still_gets_the_roll_and_the_next_step_shown(bot, status, code):
    player = Player(bot.stand_in, 1)
    panel = await player.play_until(ROLL, "night-tripper")
    refuse_once(bot, "/interactions", status, code)
    assert control(await player.forward(panel), "Spacer")
    assert bot.stand_in.interfere is None
    assert sum("🎲" in markup_of(message) for message in player.channel.feed) == 1


async def test_a_form_that_discord_refuses_is_explained(bot):
    player = Player(bot.stand_in, 1)
    panel = await player.play_until("Name and concept", "d100")
    refusals = [failure(403, 50013)]

    async def fail_once(method, path):
        return refusals.pop() if refusals else None

    bot.stand_in.interfere = fail_once
    answer = await player.answer_to(await player.click(panel, forward_button(panel)))
    assert "couldn’t open that form" in answer.shown[0]["content"]


async def test_a_click_made_while_the_gateway_is_down_arrives_on_resuming(bot):
    player = Player(bot.stand_in, 1)
    panel = await player.play_until(ROLL, "night-tripper")
    await bot.stand_in.drop_gateway()
    assert control(await player.forward(panel), "Spacer")


async def test_a_database_locked_for_five_seconds_delays_a_click_but_keeps_it(bot):
    player, reader = Player(bot.stand_in, 1), Player(bot.stand_in, 2)
    panel = await player.play_until(ROLL, "night-tripper")
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN EXCLUSIVE")
        playing = asyncio.create_task(player.forward(panel))
        starting = asyncio.create_task(
            reader.screen_after(reader.command("newchar", game="night-tripper"))
        )
        assert (await reader.answer_to(await reader.command("rules"))).answered_with == 4
        await asyncio.sleep(5)
        assert "Still working" in player.channel.feed[-1]["content"]
        assert "Still working" in reader.channel.feed[-1]["content"]
    assert control(await playing, "Spacer")
    assert not (await starting)["flags"] & EPHEMERAL


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's prlimit")
async def test_a_full_disk_saves_nothing_shows_no_dice_and_the_bot_carries_on(bot):
    player = Player(bot.stand_in, 1)
    panel = await player.play_until(ROLL, "night-tripper")
    before = bot.query("SELECT * FROM characters")
    log_size = bot.database.with_name("muster.db-wal").stat().st_size
    process = psutil.Process(bot.process.pid)
    # Room for part of a commit, so that the write fails halfway.
    process.rlimit(psutil.RLIMIT_FSIZE, (log_size + 5000, psutil.RLIM_INFINITY))
    apology = await player.forward(panel)
    assert is_bad_news(apology)
    assert apology["flags"] & EPHEMERAL
    await bot.says(re.search(r"`(\w+)`", apology["content"])[1])
    assert (bot.query("SELECT * FROM characters"), bot.query("SELECT * FROM events")) == (
        before,
        [],
    )
    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
    assert control(await player.forward(panel), "Spacer")


async def test_an_unexpected_error_gets_a_private_apology_with_a_reference_in_the_log(bot):
    player = Player(bot.stand_in, 1)
    panel = await player.play_until(ROLL, "night-tripper")
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE characters SET state = 'damaged'")
    for apology in (await player.forward(panel), await player.screen_after(player.command("gone"))):
        assert apology["flags"] & EPHEMERAL
        await bot.says(re.search(r"`(\w+)`", apology["content"])[1])
    assert TOKEN not in bot.output
    assert "secret" not in bot.output
    assert await Player(bot.stand_in, 2).play_until("Index card", "d100")
