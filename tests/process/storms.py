"""Crowds of players against a bot that is killed, or a Discord that misbehaves."""

import asyncio
import signal
import time
from collections import Counter
from random import Random

from tests.discord_limits import check_request
from tests.process import audit
from tests.process.player import Player, control
from tests.process.stand_in import HANG_UP, failure
from tests.screens import FLOWS, controls_of

# Seconds each way, chosen afresh for every request, so that requests pass each other.
UNEVEN = (0.1, 0.3)
_CREW_SIZE = 4
_ANY_ROUTE = [(429, 0), (500, 0), (503, 0)]
# A channel that answers like this can't be posted in at all, which has tests of its own.
_TOKEN_ROUTES = [(403, 50013), (404, 10062), (404, 10008)]


async def eventually(check, *arguments, seconds=60):
    """Wait for a check to pass, as what is owed may still be on its way."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return check(*arguments)
        except AssertionError:
            if time.monotonic() > deadline:
                raise
        await asyncio.sleep(0.1)


class Crew:
    """Members who share one panel, and press its Join and Leave at nearly the same moment."""

    def __init__(self, bot, first_id):
        self.bot = bot
        self.members = [Player(bot.stand_in, first_id + n) for n in range(_CREW_SIZE)]
        self.channel = self.members[0].channel

    async def form(self):
        await asyncio.gather(*(member.finish("d100") for member in self.members))
        founder = self.members[0]
        await founder.run("crew", "Form a crew")
        await founder.press("Form a crew", "Disband", name=f"Crew {founder.id}")
        self.panel, join = founder.newest("Join")
        self.id = int(join["custom_id"].rpartition(":")[2])
        for member in self.members:
            member.channel_id, member.channel = founder.channel_id, founder.channel
        return self

    async def jostle(self, random, seconds=60):
        async def press(member):
            await asyncio.sleep(random.uniform(0, 0.05))
            chosen = control(self.panel, random.choice(["Join", "Leave"]))
            exchange = await member.click(self.panel, chosen)
            await member.until(lambda: exchange.answered_at, 3.5)

        await self.bot.stand_in.online.wait()
        await asyncio.gather(*map(press, self.members))
        # Time for an overtaken edit to land, which the next round would otherwise hide.
        await asyncio.sleep(0.1 + 2 * self.bot.stand_in.delay[1])
        place = (self.channel, self.panel["id"], self.id)
        await eventually(audit.crew_panel_is_current, self.bot, *place, seconds=seconds)


async def _refresh_leftovers(player):
    """A kill or /newchar can leave an old panel behind, and one press must bring it up to date."""
    pressed = 0
    for message in list(filter(audit.is_public, player.channel.messages.values())):
        for old in [c for c in controls_of(message) if audit.step_of(c["custom_id"])][:1]:
            await player.click(message, old)
            assert await player.until(
                lambda m=message, old=old: old not in controls_of(player.channel.messages[m["id"]])
            ), "a panel stayed stale when it was pressed"
            pressed += 1
    return pressed


async def _crowd(bot, size, seed, delay, storm):
    """Players make characters for as long as the storm lasts, and finish the one in hand."""
    audit.watch_requests(bot)
    players = [Player(bot.stand_in, 100 + number) for number in range(size)]
    crews = [await Crew(bot, 10_000 + 10 * n).form() for n in range(max(size // 12, 1))]
    bot.stand_in.delay = delay
    raging = asyncio.create_task(storm())

    async def play(player):
        random = Random(f"{seed}/{player.id}")
        unfinished = "SELECT 1 FROM characters WHERE owner_id = ? AND status = 'creating'"
        while True:
            await player.persevere(*random.choice(FLOWS), random)
            if raging.done():
                # A sheet that came late can pass for the end of the character begun since.
                await player.until(lambda: player.exchanges[-1].answered_at, 3.5)
                if not bot.query(unfinished, player.id):
                    return

    async def jostle(crew):
        random, rounds = Random(f"{seed}/crew {crew.id}"), 0
        while not raging.done():
            await crew.jostle(random)
            rounds += 1
        return rounds

    jostling = asyncio.gather(*map(jostle, crews))
    await asyncio.gather(raging, jostling, *map(play, players))
    exchanges = [exchange for player in players for exchange in player.exchanges]
    await eventually(audit.reviews_are_closed, bot, players)
    audit.everyone_finished(bot, players)
    return players, {
        "interactions": len(exchanges),
        "unanswered": sum(exchange.answered_at is None for exchange in exchanges),
        "characters": sum(n for (n,) in bot.query("SELECT count(*) FROM characters"))
        - _CREW_SIZE * len(crews),
        "rolls shown and found stored": audit.rolls_were_stored(bot, players),
        "requests and decisions announced once": audit.each_was_announced_once(bot, players),
        "scrambles for a crew’s panel": sum(jostling.result()),
    }


async def _tidy_up(bot, players):
    refreshed = sum(await asyncio.gather(*map(_refresh_leftovers, players)))
    audit.log_is_clean(bot)
    return {"old panels refreshed by a press": refreshed}


async def kill_storm(bot, kills, size, seed, delay=(0, 0)):
    """Returns the players, and the run's figures."""
    random = Random(seed)

    async def storm():
        for _ in range(kills):
            await asyncio.sleep(random.uniform(0, 0.4 + 8 * delay[1]))
            await bot.stop(signal.SIGKILL)
            await bot.start()

    players, figures = await _crowd(bot, size, seed, delay, storm)
    return players, {"kills": kills} | figures | await _tidy_up(bot, players)


async def fault_storm(bot, seconds, size, seed, delay=(0, 0)):
    """One request in 25 fails, one in 50 works and loses its answer, and the gateway drops."""
    random, faults, broken_limits = Random(seed), Counter(), []
    stand_in = bot.stand_in

    async def interfere(method, path):
        if random.random() >= 0.04:
            return None
        faults["requests failed"] += 1
        kinds = _ANY_ROUTE if path.startswith("/channels") else _ANY_ROUTE + _TOKEN_ROUTES
        return failure(*random.choice(kinds))

    async def afterwards(method, path):
        if random.random() >= 0.02:
            return None
        faults["answers lost"] += 1
        return random.choice([failure(502), HANG_UP])

    def inspect(path, body):
        try:
            check_request(path, body)
        except AssertionError:
            broken_limits.append(body)

    async def storm():
        stand_in.interfere, stand_in.afterwards, stand_in.inspect = interfere, afterwards, inspect
        for _ in range(max(seconds // 10, 1)):
            await asyncio.sleep(min(seconds, 10) / 2)
            await stand_in.drop_gateway()
            faults["gateway drops"] += 1
            await asyncio.sleep(min(seconds, 10) / 2)
        stand_in.interfere = stand_in.afterwards = None

    players, figures = await _crowd(bot, size, seed, delay, storm)
    assert not broken_limits
    await eventually(audit.pressed_panels_moved_on, players)
    return players, dict(faults) | figures | await _tidy_up(bot, players)
