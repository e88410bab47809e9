"""What a reply owes arrives, once and in order, whatever befalls the bot or Discord."""

import asyncio
import signal

import pytest

from tests.process import audit
from tests.process.player import GM_ID, Player, control
from tests.process.stand_in import HANG_UP, failure
from tests.process.storms import Crew, eventually
from tests.screens import controls_of, forward_button, markup_of


def once(route, response, method=None):
    """A hook for the stand-in that gives this response to the next request on a route."""
    responses = [response]

    async def hook(asked_method, path):
        is_it = path.startswith(route) and method in (None, asked_method)
        return responses.pop() if is_it and responses else None

    return hook


def always(route, status, code=0):
    async def hook(method, path):
        return failure(status, code) if path.startswith(route) else None

    return hook


def created(player, kind):
    return list(filter(kind, player.channel.created.values()))


def now(player, message):
    return player.channel.messages[message["id"]]


async def emptied(bot):
    def check():
        assert bot.query("SELECT * FROM outbox") == []

    await eventually(check, seconds=20)


async def about_to_ask(bot):
    """A player, and their open form whose submission goes to a GM."""
    player = Player(bot.stand_in, 1)
    panel = await player.play_until("Name and concept", "d100")
    return player, await player.answer_to(await player.click(panel, forward_button(panel)))


async def restart(bot):
    await bot.stop(signal.SIGKILL)
    bot.stand_in.interfere = bot.stand_in.afterwards = None
    await bot.start()


@pytest.mark.parametrize("hook", ["interfere", "afterwards"])
async def test_a_card_and_its_decision_outlive_a_kill_and_arrive_once(bot, hook):
    """`interfere` loses each request, and `afterwards` only its answer."""
    player, form = await about_to_ask(bot)

    async def killed_during(sending):
        reached = asyncio.Event()

        async def hang(method, path):
            reached.set()
            return failure(502)

        setattr(bot.stand_in, hook, lambda m, p: hang(m, p) if is_held(p) else asyncio.sleep(0))
        await sending
        await reached.wait()
        await restart(bot)
        await emptied(bot)

    def is_held(path):
        return hook == "interfere" or path.startswith("/channels")

    await killed_during(player.submit(form))
    (card,) = created(player, audit.is_review)
    assert "Sent to the GM" in markup_of(now(player, form.payload["message"]))
    await killed_during(player.click(card, control(card, "Grant"), gm_id=GM_ID))
    (ping,) = created(player, audit.is_ping)
    assert control(ping, "Roll skills")
    assert "Skills granted" in markup_of(now(player, card))
    assert bot.query("SELECT * FROM panels") == []


@pytest.mark.parametrize("lost", [502, HANG_UP], ids=["502", "hang-up"])
async def test_a_card_whose_receipt_is_lost_is_not_doubled_or_left_open(bot, lost):
    player, form = await about_to_ask(bot)
    bot.stand_in.afterwards = once("/channels", failure(502) if lost == 502 else lost)
    card = await player.screen_after(player.submit(form))
    # Decided on a copy, before the bot has learned where the card is.
    await player.run("gm queue", "Open the oldest", gm_id=GM_ID)
    await player.press("Open the oldest", "Grant", GM_ID)
    await player.press("Grant", "Roll skills", GM_ID)
    await emptied(bot)
    assert created(player, audit.is_review) == [card]
    assert controls_of(now(player, card)) == []
    assert len(created(player, audit.is_ping)) == 1


async def test_a_card_waits_out_an_outage(bot):
    player, form = await about_to_ask(bot)
    bot.stand_in.interfere = always("/channels", 503)
    await player.submit(form)
    await asyncio.sleep(1.5)
    assert created(player, audit.is_review) == []
    bot.stand_in.interfere = None
    await emptied(bot)
    assert len(created(player, audit.is_review)) == 1


async def test_deleting_ones_data_deletes_what_is_unsent(bot):
    player, form = await about_to_ask(bot)
    bot.stand_in.interfere = always("/channels", 503)
    await player.answer_to(await player.submit(form))
    assert "Hero 1" in str(bot.query("SELECT * FROM outbox"))
    await player.run("mydata", "Delete everything")
    await player.press("Delete everything", "Cancel")
    await player.press("Delete everything")
    assert bot.query("SELECT * FROM outbox") == []
    bot.stand_in.interfere = None
    await asyncio.sleep(1.5)
    assert created(player, audit.is_review) == []


async def test_where_the_bot_cannot_post_it_promises_no_ping_and_the_game_goes_on(bot):
    bot.stand_in.channels[1].is_private = True
    player, form = await about_to_ask(bot)
    card = await player.screen_after(player.submit(form))
    sent = markup_of(now(player, form.payload["message"]))
    assert "can’t ping you. Look for their answer with /newchar" in sent
    assert control(await player.forward(card), "Roll skills")
    await emptied(bot)
    assert bot.stand_in.channel_requests == 0


async def test_a_card_in_an_archived_thread_is_closed_and_nothing_else_is_left_there(bot):
    player = Player(bot.stand_in, 1)
    card = await player.play_until("Grant", "d100")
    before = set(player.channel.messages)
    player.channel.is_archived = True
    elsewhere = Player(bot.stand_in, 1, channel_id=2)
    await elsewhere.run("newchar", "Discard")
    await elsewhere.press("Discard", "Discard it")
    await elsewhere.press("Discard it")
    await emptied(bot)
    assert "Withdrawn" in markup_of(now(player, card))
    assert set(player.channel.messages) == before


async def test_a_deleted_card_is_given_up_on(bot):
    player = Player(bot.stand_in, 1)
    card = await player.play_until("Grant", "d100")
    del player.channel.messages[card["id"]]
    await player.run("newchar", "Grant")
    await player.press("Grant", "Roll skills", GM_ID)
    await emptied(bot)
    assert card["id"] not in player.channel.messages


async def test_a_slow_edit_is_not_overtaken(bot):
    crew = await Crew(bot, 100).form()
    delays = [0.3]

    async def dawdle(method, path):
        await asyncio.sleep(delays.pop() if delays else 0)

    bot.stand_in.interfere = dawdle
    joins = [await m.click(crew.panel, control(crew.panel, "Join")) for m in crew.members[1:]]
    for join in joins:
        await crew.members[0].answer_to(join)
    assert markup_of(crew.channel.messages[crew.panel["id"]]).count("· user") == 4
    audit.crew_panel_is_current(bot, crew.channel, crew.panel["id"], crew.id)


async def test_an_ordinary_click_costs_one_request_and_no_outbox(bot):
    player = Player(bot.stand_in, 1)
    panel = await player.play_until("Spacer", "night-tripper")
    requests = []
    bot.stand_in.inspect = lambda path, body: requests.append(path)
    before = bot.query("SELECT * FROM sqlite_sequence")
    await player.forward(panel)
    await asyncio.sleep(0.1)
    assert len(requests) == 1
    assert bot.query("SELECT * FROM sqlite_sequence") == before


async def test_a_panel_that_a_kill_left_behind_shows_the_roll_at_the_next_press(bot):
    player = Player(bot.stand_in, 1)
    panel = await player.play_until("Roll Strength", "night-tripper")
    bot.stand_in.interfere = always("/interactions", 502)
    await player.click(panel, forward_button(panel))
    while not bot.query("SELECT * FROM events"):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await restart(bot)
    refreshed = await player.forward(panel)
    assert refreshed["id"] == panel["id"]
    assert "🎲" in markup_of(refreshed)
    assert control(refreshed, "Spacer")
    assert len(bot.query("SELECT * FROM events")) == 1


async def test_a_stale_press_refreshes_a_panel_whose_last_edit_still_awaits_its_receipt(bot):
    player, receipt = Player(bot.stand_in, 1), asyncio.Event()
    first = await player.play_until("Roll Strength", "night-tripper")

    async def hold_receipt(method, path):
        bot.stand_in.afterwards = None
        await receipt.wait()

    bot.stand_in.afterwards = hold_receipt
    panel = await player.forward(first)
    copy = await player.screen_after(player.command("newchar"))
    assert control(await player.forward(copy), "Helm")
    await player.click(panel, forward_button(panel))
    await asyncio.sleep(0.2)
    receipt.set()
    assert await player.until(lambda: control(now(player, panel), "Helm"), 3)


async def test_a_message_whose_receipt_is_lost_is_not_put_back_as_it_was(bot):
    player = Player(bot.stand_in, 1)
    bot.stand_in.afterwards = once("/interactions", failure(502))
    panel = await player.play_until("Roll Strength", "night-tripper")
    await player.forward(panel)
    await asyncio.sleep(1.3)
    assert "🎲" in markup_of(now(player, panel))
    assert list(player.channel.created) == [panel["id"]]


@pytest.mark.parametrize("retry", ["taken already", "too late", "no answer"])
async def test_a_file_arrives_though_the_deferrals_receipt_is_lost(bot, retry):
    player = Player(bot.stand_in, 1)
    await player.finish("d100")

    async def lose_receipt(method, path):
        bot.stand_in.afterwards = None
        if retry == "too late":
            bot.stand_in.interfere = always("/interactions", 404, 10062)
            return failure(502)
        if retry == "no answer":
            await asyncio.sleep(30)
        return HANG_UP

    bot.stand_in.afterwards = lose_receipt
    export = await player.command("character export", format="png")
    assert await player.until(lambda: export.shown, 15)
    route, body = export.requests[-1]
    assert (export.answered_with, route) == (5, "edit")
    assert body["uploaded"] > 1000


async def test_a_private_command_that_is_too_late_to_answer_says_so_only_if_it_counted(bot):
    player = Player(bot.stand_in, 1)
    await player.finish("d100")
    seen = len(player.channel.feed)
    bot.stand_in.interfere = always("/interactions", 404, 10062)
    await player.command("character list")
    await player.command("character switch", character="nobody")
    await player.command("character switch", character="Hero")
    await player.until(lambda: player.channel.feed[seen:])
    await asyncio.sleep(0.1)
    (word,) = player.channel.feed[seen:]
    assert word["content"].startswith("<@1> ")
    assert "is saved" in word["content"]
    assert "Hero" not in markup_of(word)
