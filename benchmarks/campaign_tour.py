"""The part of the tour that makes a second campaign, and a club's server at its fullest."""

import json
from collections import defaultdict
from contextlib import closing
from statistics import median

from benchmarks.databases import SERVER, build
from bot.store import campaigns, files
from bot.store.campaigns import CampaignSettings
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
    await me.suggest("campaign create", "copy", "")
    await me.run("campaign create", gm_id=GM_ID, name="Frostmarch", copy="Main")
    await me.suggest("campaign move", "character", "")
    await me.run("campaign move", "Approve", character="Rover")
    with me.as_gm():
        await me.use_hidden("move.page:{0}:0", beside="move!")
    await me.press("Approve", "Index card", GM_ID)
    await me.run("campaign show", "Refresh")
    await me.use_hidden("party:{0}:0", beside="party.refresh")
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
    with me.as_gm():
        await me.choose("setup.channels", me.channel_id)
        await me.run("gm setup")
        await me.use_hidden("setup.others:0", beside="setup.other")
        await me.press("GMs")
        await me.choose("setup.named", me.id)
        await me.use_hidden("setup.named!", beside="setup.named")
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


async def fullest_club(folder):
    """Median milliseconds for the screens that grow with a club, when it has most campaigns."""
    build(path := folder / "club.db", _PARTY, _PARTY)
    with closing(files.connect(path)) as db, db:
        db.execute("BEGIN")
        for number in range(1, limits.CAMPAIGNS):
            made = campaigns.add(db, SERVER, f"Table {number}", CampaignSettings())
            campaigns.name_gms(db, made.scope, {number: f"GM {number}"})
    return await _time_screens(path)
