"""Resident memory, child processes included."""

import asyncio

import psutil

from benchmarks.measures import baseline, muster, recording_of, rush
from bot.workers import IDLE_SECONDS
from tests.process import payloads
from tests.process.player import Player, control

_CHANNELS, _ROLES = 40, 20


async def _dither(player, clicks):
    """Open a creation session, and then change one's mind."""
    screen = await player.play_until("Spacer", "night-tripper")
    while len(player.exchanges) < clicks:
        chosen = control(screen, "Spacer") or control(screen, "Back")
        screen = await player.screen_after(player.click(screen, chosen))
    return player


async def _grind(bot, sessions):
    """Resident megabytes after each fifth of the run. Every session takes ten clicks."""
    sizes = []
    for first in range(0, sessions, 50):
        players = [Player(bot.stand_in, 1000 + first + n, name="grind") for n in range(50)]
        await asyncio.gather(*(_dither(player, 11) for player in players))
        bot.stand_in.exchanges.clear()
        bot.stand_in.channels.clear()
        if (first + 50) % (sessions // 5) == 0:
            sizes.append(_megabytes(bot))
    return sizes, recording_of(players[:1])


def _megabytes(bot):
    process = psutil.Process(bot.process.pid)
    return sum(p.memory_info().rss for p in (process, *process.children(recursive=True))) / 1e6


async def _use_every_upload(bot):
    for number, (server_id, game_id) in enumerate(bot.query("SELECT server_id, game FROM games")):
        player = Player(bot.stand_in, 500_000 + number, server_id)
        screen = await player.screen_after(player.command("newchar", game=game_id))
        for _ in range(2):
            screen = await player.forward(screen)


async def in_use(database, sessions):
    """{when: [megabytes]}. Muster has first loaded every uploaded game."""
    async with muster(database) as real:
        await _use_every_upload(real)
        sizes, recording = await _grind(real, sessions)
        await rush(real, 100_000)
        drawing = _megabytes(real)
        # The floor takes its turn while the typesetter is waiting to leave.
        rest = asyncio.create_task(asyncio.sleep(IDLE_SECONDS + 2))
        async with baseline(database.parent, recording) as floor:
            floor_sizes, _ = await _grind(floor, sessions)
        await rest
        rested = _megabytes(real)
    return {
        "floor": floor_sizes,
        "muster": sizes,
        "drawing cards": [drawing],
        "after cards": [rested],
    }


def _furnished(guild_id):
    """Each channel has a topic, and rights of its own for two roles."""
    guild = payloads.guild(guild_id)
    guild["roles"] += [
        {"id": str(guild_id + n), "name": f"Role {n}", "permissions": "1024", "colors": {}}
        for n in range(1, _ROLES)
    ]
    overwrites = [
        {"id": role["id"], "type": 0, "allow": "1024", "deny": "2048"}
        for role in guild["roles"][:2]
    ]
    guild["channels"] = [
        {
            "id": str(guild_id + _ROLES + n),
            "type": 0,
            "name": f"channel-{n}",
            "topic": f"What channel {n} is for, in a sentence.",
            "position": n,
            "permission_overwrites": overwrites,
        }
        for n in range(_CHANNELS)
    ]
    return guild


async def server_cache(database, thousands):
    """Megabytes for each 1,000 servers that the bot joins, after a first thousand."""
    sizes = []
    async with muster(database) as bot:
        for first in range(0, 1000 * (thousands + 1), 100):
            for number in range(first, first + 100):
                await bot.stand_in.dispatch(0, "GUILD_CREATE", _furnished((2 + number) << 22))
            # Events are read in order, so an answer means that those have been taken in.
            await Player(bot.stand_in, 1).run("help")
            sizes.append(_megabytes(bot))
    return (sizes[-1] - sizes[9]) / thousands
