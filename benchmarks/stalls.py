"""How long one member's largest inputs hold up everyone else.

For each input it gives the longest gap between ticks of the real bot's event loop, the processor
time that the loop used in a gap (which other programs don't inflate), and the slowest answer to
another member who saves a change over and over meanwhile.
"""

import asyncio
import re
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks import large_inputs
from benchmarks.large_inputs import BYSTANDER
from benchmarks.measures import muster
from rules import limits
from tests.process.player import Player

WATCHED = (sys.executable, str(Path(__file__).with_name("watched.py")), "run")


class Stall(NamedTuple):
    gap_ms: float
    cpu_ms: float
    others_click_ms: float
    seconds: float
    megabytes: float


def _take_large_uploads(stand_in):
    """aiohttp stops at 1 MB unless told otherwise, and Discord at 10."""
    read = stand_in._body
    stand_in._body = lambda request: read(request.clone(client_max_size=limits.DOWNLOAD_BYTES))


async def _measure(bot, act):
    bystander, process = Player(bot.stand_in, BYSTANDER), psutil.Process(bot.process.pid)
    already, began, memory = len(bot.output), time.perf_counter(), 0
    acting = asyncio.ensure_future(act())
    while not acting.done():
        await bystander.run("track", what="credits", change="+1")
        memory = max(memory, process.memory_info().rss)
        await asyncio.sleep(0.005)
    await acting
    seconds = time.perf_counter() - began
    await asyncio.sleep(0.1)
    gaps = re.findall(r"^stall (\S+) (\S+)$", bot.output[already:], re.MULTILINE) or [(0, 0)]
    gap, cpu = (max(map(float, column)) for column in zip(*gaps, strict=True))
    return gap, cpu, max(e.latency for e in bystander.exchanges) * 1000, seconds, memory / 1e6


async def of_each_input(path, rounds):
    """The median of each figure, over rounds that each start afresh."""
    large_inputs.build(path)
    figures = defaultdict(list)
    for _ in range(rounds):
        async with muster(path, WATCHED) as bot:
            _take_large_uploads(bot.stand_in)
            for name, act in large_inputs.acts(bot).items():
                figures[name].append(await _measure(bot, act))
    return {name: Stall(*map(median, zip(*rows, strict=True))) for name, rows in figures.items()}
