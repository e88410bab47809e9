"""The largest things that one member can send or have stored, for `benchmarks.stalls`."""

import asyncio
import gzip
import json
from contextlib import closing
from functools import cache, partial
from random import Random

from PIL import Image

from benchmarks import games
from benchmarks.databases import SERVER
from benchmarks.tourist import Tourist
from bot.store import characters, files, history, library, portraits
from bot.store.campaigns import Scope
from rules import limits
from rules.dice import Dice
from rules.history.events import Event
from rules.library import Entry
from rules.play import rolling
from tests.pictures import photo, saved
from tests.process.player import GM_ID, is_bad_news
from tests.samples import largest_tripper, longest, read_character, tripper

EVENTS = 100_000
BYSTANDER, VETERAN, COLLECTOR, IMPORTER, HEIR, PAINTER, CURATOR, READER = range(101, 109)
_GAMES_SERVER = 2 << 22
_ROLLS = {
    "the most dice": "20x 50d1000",
    "rerolled, exploded and kept": "30x 18d6r<2!kh9",
    "the longest sum": "30x " + "+".join(["d6"] * 32 + ["1"] * 48),
    "the deepest brackets": "30x " + "+".join(["(" * 9 + "1d6" + ")" * 9] * 8),
    "a long mistake": "1d6+" * 49 + "*",
}


def _add(db, owner_id, document, origin="made"):
    character = read_character(json.dumps(document).encode())
    record = characters.add(db, Scope(SERVER), owner_id, "Ada", character.game, "ready", origin)
    characters.save(db, record, character)
    characters.activate(db, record)
    return record


def _log(db, record, gm_id=None):
    dice, character = Dice(Random(1)), record.character()
    events = [rolling.check(character, next(iter(character.skills)), dice) for _ in range(100)]
    for at, event in enumerate(events * (EVENTS // 100)):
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
        _add(db, PAINTER, tripper())
        for number in range(limits.CHARACTERS_PER_MEMBER):
            image = Random(number).randbytes(limits.PORTRAIT_KEPT_BYTES)
            portraits.save(db, _add(db, CURATOR, tripper()), image)
        catalogue = games.installer(games.largest())(db, _GAMES_SERVER).catalogue("spells")
        room = limits.LIBRARY_ENTRIES - len(catalogue.built_in)
        entries = [Entry.named(f"Charm {n}", "It does what it says. " * 4) for n in range(room)]
        library.put(db, Scope(_GAMES_SERVER), catalogue, entries)


async def _paint(me, content, refused):
    assert is_bad_news(shown := await me.upload_portrait(content)) == refused, shown


async def _fight(gm):
    with gm.as_gm():
        await gm.run("fight", game="d100")
        await gm.use("fight.foes", foes="30 bandits, skill 55, hp 20")
        await gm.press("Start", "Next turn")
        await gm.press("End", "Undo")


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


@cache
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


@cache
def _pictures():
    """Each file, and whether it is to be refused."""
    noise = Image.frombytes("RGB", (2640, 2640), Random(1).randbytes(2640 * 2640 * 3))
    return {
        "12 megapixel JPEG": (photo((4032, 3024)), False),
        "64 megapixel JPEG": (photo((9248, 6936)), False),
        "20 MB PNG of noise": (saved(noise, "PNG", compress_level=0), False),
        "25 megapixel PNG, transparent": (saved(Image.new("RGBA", (5000, 5000)), "PNG"), False),
        "25 megapixel WebP": (photo((5000, 5000), "WEBP", method=0), False),
        "400 megapixel PNG": (saved(Image.new("1", (20_000, 20_000)), "PNG"), True),
        "20 MB of zeros": (bytes(limits.PORTRAIT_UPLOAD_BYTES), True),
    }


def acts(bot):
    """What to do, by name and in order."""
    veteran, collector, importer, heir, painter, curator, gm = (
        Tourist(bot.stand_in, user_id)
        for user_id in (VETERAN, COLLECTOR, IMPORTER, HEIR, PAINTER, CURATOR, GM_ID)
    )
    reader, new_version = Tourist(bot.stand_in, READER, _GAMES_SERVER), games.largest(1)
    uploads = {
        f"import: {name}": lambda file=file: _upload(importer, *file)
        for name, file in _files().items()
    }
    return {
        "nothing, for a second": lambda: asyncio.sleep(1),
        "the first /newchar": lambda: heir.play_until("Grant", "d100"),
        "the first /rules": lambda: heir.run("rules", topic="survival"),
        "the first /roll": lambda: heir.run("roll", dice="1d6"),
        **{f"/roll: {n}": partial(heir.run, "roll", dice=dice) for n, dice in _ROLLS.items()},
        "256 kB game: first use": lambda: reader.run("newchar", game=games.LARGEST),
        "256 kB game: a character": lambda: reader.finish(games.LARGEST),
        "256 kB game: /rules": lambda: reader.run("rules", topic="spell of ash"),
        "256 kB game: upload": lambda: reader.upload_game(new_version),
        "256 kB game: offer, 1,000 entries": lambda: reader.press("Use this", gm_id=GM_ID),
        "a fight of 30": lambda: _fight(gm),
        **{f"portrait: {n}": partial(_paint, painter, *file) for n, file in _pictures().items()},
        "/mydata, 500 portraits": lambda: _download(curator),
        "erase 500 portraits": lambda: _erase(bot, curator),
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
