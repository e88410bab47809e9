"""Crowds of players against a bot that is killed, or a Discord that misbehaves."""

import asyncio
import re
import signal
from collections import Counter, defaultdict
from contextlib import closing
from random import Random

from pydantic import TypeAdapter

from bot.store import files
from bot.ui.embeds import lines_text
from rules.events import Event
from tests.discord_limits import check_request
from tests.process.bot_process import running
from tests.process.payloads import EPHEMERAL
from tests.process.player import Player
from tests.process.stand_in import TOKEN, failure
from tests.screens import FLOWS, markup_of

_EVENT = TypeAdapter(Event)


def dice_lines(markup):
    return [line for line in markup.splitlines() if "🎲" in line]


def audit(bot, players):
    """Hold what every player saw against the database. Returns how many rolls were checked."""
    assert bot.query("SELECT id FROM characters WHERE status = 'creating'") == []
    assert bot.query("SELECT id FROM requests") == []
    finishers = bot.query("SELECT DISTINCT owner_id FROM characters WHERE status = 'ready'")
    assert {owner for (owner,) in finishers} == {player.id for player in players}
    with closing(files.connect(bot.database)) as db:
        assert files.integrity(db) == "ok"

    by_character, by_owner, titles = defaultdict(set), defaultdict(set), Counter()
    rows = bot.query("SELECT id, owner_id, event FROM events JOIN characters ON id = character_id")
    for character_id, owner_id, stored in rows:
        event = _EVENT.validate_json(stored)
        titles[character_id, event.title] += 1
        by_character[character_id].update(dice_lines(lines_text(event.lines)))
        by_owner[owner_id].update(dice_lines(lines_text(event.lines)))
    assert set(titles.values()) == {1}, "a step happened twice"

    checked = 0
    for player in players:
        for message in player.channel.feed:
            shown = dice_lines(markup_of(message))
            assert by_owner[player.id].issuperset(shown), "a roll was shown and not stored"
            checked += len(shown)
        acted = Counter()
        for exchange in player.exchanges:
            step = re.match(r"act:(\d+):(\d+)", exchange.payload["data"].get("custom_id", ""))
            public = [m for m in exchange.shown if not m["flags"] & EPHEMERAL]
            if step and public:
                acted[step[0]] += 1
                assert by_character[int(step[1])].issuperset(dice_lines(markup_of(public[0])))
        assert set(acted.values()) <= {1}, "one click acted twice"
    assert TOKEN not in bot.output
    assert "secret" not in bot.output
    return checked


async def _crowd(bot, size, seed, storm):
    """Players make characters for as long as the storm lasts, and finish the one in hand."""
    players = [Player(bot.stand_in, 100 + number) for number in range(size)]
    raging = asyncio.create_task(storm)

    async def play(player):
        random = Random(f"{seed}/{player.id}")
        await player.persevere(*random.choice(FLOWS), random)
        while not raging.done():
            await player.persevere(*random.choice(FLOWS), random)

    await asyncio.gather(raging, *map(play, players))
    exchanges = [exchange for player in players for exchange in player.exchanges]
    return {
        "players": size,
        "interactions": len(exchanges),
        "unanswered": sum(exchange.answered_at is None for exchange in exchanges),
        "rolls shown and found stored": audit(bot, players),
        "characters": bot.query("SELECT count(*) FROM characters")[0][0],
        "errors logged": bot.output.count(" ERROR bot."),
    }


async def kill_storm(database, kills, size, seed):
    random = Random(seed)
    async with running(database) as bot:

        async def storm():
            for _ in range(kills):
                await asyncio.sleep(random.uniform(0, 0.4))
                await bot.stop(signal.SIGKILL)
                await bot.start()

        return {"kills": kills} | await _crowd(bot, size, seed, storm())


async def fault_storm(database, seconds, size, seed):
    """One request in 25 fails, in one of five ways, and the gateway is dropped now and then."""
    random, faults, broken_limits = Random(seed), Counter(), []

    async def interfere(method, path):
        if random.random() >= 0.04:
            return None
        status, code = random.choice([(429, 0), (500, 0), (403, 50013), (404, 10062), (404, 10008)])
        faults["requests failed"] += 1
        faults["interactions voided by Discord"] += code == 10062 and path.endswith("/callback")
        return failure(status, code)

    def inspect(path, body):
        try:
            check_request(path, body)
        except AssertionError:
            broken_limits.append(body)

    async with running(database) as bot:

        async def storm():
            bot.stand_in.interfere, bot.stand_in.inspect = interfere, inspect
            for _ in range(max(seconds // 10, 1)):
                await asyncio.sleep(min(seconds, 10) / 2)
                await bot.stand_in.drop_gateway()
                faults["gateway drops"] += 1
                await asyncio.sleep(min(seconds, 10) / 2)
            bot.stand_in.interfere = None

        figures = await _crowd(bot, size, seed, storm())
        assert not broken_limits
        return dict(faults) | figures
