"""The part of the tour that makes a second campaign, and a club's server at its fullest.

`python -m benchmarks.campaign_tour` times the screens that grow with a club.
"""

import json
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.databases import SERVER, build
from bot.store import campaigns, files
from bot.store.campaigns import Settings
from rules import limits
from tests.process import payloads
from tests.process.bot_process import running
from tests.process.player import GM_ID, Player
from tests.samples import adventurer

_PARTY = 5000
_ROUNDS = 25


async def second_table(me):
    """On a server of its own, so that the rest of the tour is timed with one campaign."""
    home, me.guild_id = me.guild_id, (10_000 + me.id) << 22
    await me.stand_in.dispatch(0, "GUILD_CREATE", payloads.guild(me.guild_id))
    await me.see(me.upload(json.dumps(adventurer(name="Rover")).encode()), "Approve")
    await me.press("Approve", "Index card", GM_ID)
    await me.run("campaign create", gm_id=GM_ID, name="Frostmarch", copy="Main")
    await me.suggest("campaign move", "character", "")
    await me.run("campaign move", "Approve", character="Rover")
    await me.press("Approve", "Index card", GM_ID)
    await me.run("campaign show", "Refresh")
    await me.press("Refresh", "Refresh")
    await me.pick("Open a sheet", 0, then="Index card")
    await me.run("gm setup", "Campaign", gm_id=GM_ID)
    await me.press("Campaign", "Rename", GM_ID)
    await me.press("Rename", "Archive", GM_ID, name="The North")
    await me.press("Archive", "Reopen", GM_ID)
    await me.press("Back", "Set up another", GM_ID)
    await me.pick("Set up another", 0, then="Campaign", gm_id=GM_ID)
    await me.press("Campaign", "Play in this channel", GM_ID)
    await me.press("Play in this channel", "Give up a channel", GM_ID)
    await me.pick("Give up a channel", 0, then="Rename", gm_id=GM_ID)
    me.guild_id = home


async def _time_screens(path):
    times = defaultdict(list)
    async with running(path) as bot:
        await bot.says("Ready:")
        me = Player(bot.stand_in, 50, pause=0.004)
        for _ in range(_ROUNDS):
            for name in ("campaign show", "gm setup", "gm queue"):
                await me.run(name, gm_id=GM_ID)
                times[name].append(me.exchanges[-1].latency * 1000)
        assert "ERROR" not in bot.output, bot.output
    return {name: median(samples) for name, samples in times.items()}


async def fullest_club():
    for count, party in ((1, 8), (limits.CAMPAIGNS, _PARTY)):
        with TemporaryDirectory(dir=Path.cwd(), prefix=".bench-") as folder:
            path = Path(folder, "muster.db")
            build(path, party, party)
            with closing(files.connect(path)) as db, db:
                db.execute("BEGIN")
                for number in range(1, count):
                    made = campaigns.add(db, SERVER, f"Table {number}", Settings())
                    campaigns.name_gms(db, made.scope, {number: f"GM {number}"})
            for name, milliseconds in (await _time_screens(path)).items():
                print(f"campaigns: {count:<4} party: {party:<5} /{name:<14}{milliseconds:6.1f} ms")


if __name__ == "__main__":
    uvloop.run(fullest_club())
