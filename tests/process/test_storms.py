"""Short versions of `make soak`, and proof that its checks can fail."""

from contextlib import contextmanager
from copy import deepcopy

import pytest

from tests.process import audit
from tests.process.storms import UNEVEN, fault_storm, kill_storm
from tests.screens import controls_of, markup_of


async def test_nothing_is_lost_or_repeated_when_the_bot_is_killed(bot):
    _, figures = await kill_storm(bot, kills=4, size=12, seed=1)
    assert figures["unanswered"] > 0, "no kill caught a click in flight"
    assert figures["rolls shown and found stored"] > 50
    assert figures["requests and decisions announced once"] > 5


async def test_everyone_finishes_while_discord_is_slow_and_misbehaves(bot):
    _, figures = await fault_storm(bot, seconds=4, size=10, seed=1, delay=UNEVEN)
    assert figures["requests failed"] > 0
    assert figures["requests and decisions announced once"] > 0


@contextmanager
def caught(complaint, messages):
    """Tamper with a channel's messages, expect the complaint, and put them back."""
    before = deepcopy(messages)
    with pytest.raises(AssertionError, match=complaint):
        yield messages
    messages.clear()
    messages.update(before)


async def test_each_check_fails_on_the_fault_that_it_is_for(bot):
    players, _ = await kill_storm(bot, kills=1, size=6, seed=1)
    channel = next(p.channel for p in players if any(map(audit.is_review, p.channel.feed)))
    card, ping = (next(filter(kind, channel.feed)) for kind in (audit.is_review, audit.is_ping))
    for message, what in ((card, "request"), (ping, "decision")):
        with caught(f"a {what} was never announced", channel.created) as created:
            del created[message["id"]]
            audit.each_was_announced_once(bot, players)
        with caught(f"a {what} was announced twice", channel.created) as created:
            created["again"] = message
            audit.each_was_announced_once(bot, players)
    with caught("a card ended stale", channel.messages) as messages:
        messages[card["id"]] = card
        audit.reviews_are_closed(bot, players)
    with caught("a panel ended stale", channel.messages) as messages:
        messages.update(channel.created)
        audit.pressed_panels_moved_on(players)

    crew_channel = bot.stand_in.channels[10_000]
    panel = next(m for m in crew_channel.feed if controls_of(m) and "Members" in markup_of(m))
    ((crew_id,),) = bot.query("SELECT id FROM crews")
    audit.crew_panel_is_current(bot, crew_channel, panel["id"], crew_id)
    with caught("a crew’s panel ended stale", crew_channel.messages) as messages:
        messages[panel["id"]]["content"] = "user1"
        audit.crew_panel_is_current(bot, crew_channel, panel["id"], crew_id)

    bot.output += "2027-01-01 12:00:00,000 ERROR asyncio: Task exception was never retrieved"
    with pytest.raises(AssertionError, match="errors were logged"):
        audit.log_is_clean(bot)
