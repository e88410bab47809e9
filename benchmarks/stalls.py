"""How long one member's largest inputs hold up everyone else: `python -m benchmarks.stalls`.

For each input it gives the longest gap between ticks of the real bot's event loop, the processor
time that the loop used in a gap (which other programs don't inflate), and the slowest answer to
another member who saves a change over and over meanwhile.
"""

import asyncio
import gzip
import json
import re
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import psutil
import uvloop

from benchmarks.databases import SERVER
from bot.store import characters, files, history
from bot.store.campaigns import Scope
from rules import limits
from rules.dice import Dice
from rules.history.events import Event
from rules.play import rolling
from tests.process.bot_process import running
from tests.process.player import GM_ID, Player, is_bad_news
from tests.samples import largest_tripper, longest, read_character, tripper

WATCHED = (sys.executable, str(Path(__file__).with_name("watched.py")), "run")
EVENTS = 100_000
BYSTANDER, VETERAN, COLLECTOR, IMPORTER, HEIR = range(101, 106)


def _add(db, owner_id, document, origin="made"):
    character = read_character(json.dumps(document).encode())
    record = characters.add(db, Scope(SERVER), owner_id, "Ada", character.game, "ready", origin)
    characters.save(db, record, character)
    characters.activate(db, record)
    return record


def _log(db, record, gm_id=None):
    dice, character = Dice(Random(1)), record.character()
    for at in range(EVENTS):
        event = rolling.check(character, next(iter(character.skills)), dice)
        history.append(db, record, history.LoggedEvent(at, gm_id, gm_id and "Morgan", event))


def build(path):
    files.prepare(path)
    with closing(files.connect(path)) as db, db:
        db.execute("BEGIN")
        _add(db, BYSTANDER, tripper())
        _log(db, _add(db, VETERAN, tripper()))
        for number in range(limits.CHARACTERS_PER_MEMBER):
            _add(
                db, COLLECTOR, largest_tripper() | {"name": longest(limits.NAME, f"Hand {number}")}
            )
        handed = _add(db, HEIR, tripper(), "npc")
        _log(db, handed, GM_ID)
        characters.transfer(db, handed, HEIR, "Ada", "premade")
        history.append(db, handed, history.LoggedEvent(0, None, None, Event("handed", "Handed")))


async def _upload(me, content, refused):
    sent = await me.upload(content)
    assert await me.until(lambda: any(m["embeds"] for m in sent.shown), 60)
    assert is_bad_news(sent.shown[-1]) == refused, sent.shown[-1]


async def _download(me, presses=1):
    await me.run("mydata", "Download")
    sent = [await me.click(*me.newest("Download")) for _ in range(presses)]
    assert await me.until(lambda: all(exchange.shown for exchange in sent), 120)
    assert any("uploaded" in body for exchange in sent for _, body in exchange.requests), sent[
        0
    ].shown


async def _erase(bot, me):
    await me.run("mydata", "Download")
    await me.press("Delete everything", "Cancel")
    await me.press("Delete everything")
    owed = "SELECT 1 FROM erasures UNION SELECT 1 FROM characters WHERE owner_id = 0"
    while bot.query(owed):  # noqa: ASYNC110
        await asyncio.sleep(0.1)


async def _delete(bot, me):
    await me.run("character delete", "Delete", character="Vale")
    await me.press("Delete")
    await _erase(bot, me)


async def _edit(me):
    await me.run("character edit", "Gear")
    await me.press("Gear", notes=longest(limits.NOTES, "new"), gear="\u0301\u0323" * 2000)


def _as_download(rows, events=0):
    stored = [{"status": "ready", "state": row} for row in rows]
    return json.dumps(
        {"user_id": "1", "characters": stored, "history": [tripper()] * events}
    ).encode()


def _noisy(number):
    """Notes that don't compress, so that 800 of these come near the limit on what is stored."""
    return tripper(notes="".join(Random(number).choices([*map(chr, range(33, 127))], k=2000)))


def _files():
    """Each upload, and whether it is to be refused."""
    single = {
        "40,000 combining marks": tripper(notes="a" + "\u0301\u0323" * 20_000),
        "1 MB of notes": tripper(notes="é " * 140_000),
        "24,000 skills": tripper(skills={f"é{number}": "x" for number in range(24_000)}),
        "24,000 keys": {f"é{number}": 1 for number in range(24_000)},
        "200 long keys": tripper(skills={f"{n}" + "\u0301\u0323" * 400: 1 for n in range(200)}),
        "240,000 lists": tripper(more=[[]] * 240_000),
    }
    return {name: (json.dumps(document).encode(), True) for name, document in single.items()} | {
        "the largest character": (json.dumps(largest_tripper()).encode(), False),
        "gzip of 200 MB of spaces": (gzip.compress(b" " * 200_000_000), True),
        "10 MB of accents": (b'"user_id":' + "é".encode() * 5_000_000, True),
        "download, 100,000 events": (gzip.compress(_as_download([tripper()], EVENTS), 1), False),
        "download, 2,000 characters": (_as_download([tripper()] * 2000), False),
        "download, 2 MB compressed": (_as_download(map(_noisy, range(800))), False),
        "download, 500 of the largest": (_as_download([largest_tripper()] * 500), False),
    }


def _inputs(bot):
    veteran, collector, importer, heir, gm = (
        Player(bot.stand_in, user_id) for user_id in (VETERAN, COLLECTOR, IMPORTER, HEIR, GM_ID)
    )
    uploads = {
        f"import: {name}": lambda file=file: _upload(importer, *file)
        for name, file in _files().items()
    }
    return {
        "nothing, for a second": lambda: asyncio.sleep(1),
        **uploads,
        "take five of those": lambda: importer.pick("Characters to", *range(5), then="Approve"),
        "/mydata, 100,000 events": lambda: _download(veteran),
        "the same, pressed five times": lambda: _download(veteran, 5),
        "/mydata, 500 of the largest": lambda: _download(collector),
        "history, 100,000 events": lambda: veteran.run("character history", "Page"),
        "history, 100,000 hidden": lambda: heir.run("character history"),
        "list of 500": lambda: collector.run("character list", "Open a sheet"),
        "suggestions among 500": lambda: collector.suggest("sheet", "character", "h"),
        "500 matching names": lambda: collector.run("sheet", character="hand"),
        "a typo among 500": lambda: collector.run("sheet", character=longest(200, "Hnad")),
        "the largest sheet": lambda: collector.run("sheet", "Notes"),
        "the largest edit": lambda: _edit(collector),
        "ten NPCs of ten terms": lambda: gm.run(
            "gm npc", "Keep", gm_id=GM_ID, game="night-tripper", count=10, terms=10
        ),
        "ten d100 NPCs": lambda: gm.run("gm npc", "Keep", gm_id=GM_ID, game="d100", count=10),
        "erase 100,000 acts as a GM": lambda: _erase(bot, gm),
        "erase 500 of the largest": lambda: _erase(bot, collector),
        "delete, 100,000 events": lambda: _delete(bot, veteran),
    }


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


async def stalls(paths=None, rounds=3):
    """Print the median of each figure, over rounds that each start from a fresh database."""
    figures = {}
    for _ in range(rounds):
        with TemporaryDirectory(dir=Path.cwd(), prefix=".bench-") as folder:
            path = Path(folder, "muster.db")
            build(path)
            async with running(path, WATCHED) as bot:
                _take_large_uploads(bot.stand_in)
                await bot.says("Ready:")
                for name, act in _inputs(bot).items():
                    figures.setdefault(name, []).append(await _measure(bot, act))
                assert "ERROR" not in bot.output, bot.output
    print(f"{'':<38} gap ms  cpu ms  other's click ms  seconds    MB")
    for name, rows in figures.items():
        gap, cpu, click, seconds, memory = map(median, zip(*rows, strict=True))
        print(f"{name:<38}{gap:7.0f}{cpu:8.0f}{click:18.0f}{seconds:9.2f}{memory:6.0f}")


if __name__ == "__main__":
    uvloop.run(stalls())
