"""How long the largest portraits hold up everyone else: `python -m benchmarks.portraits`.

The figures are those of `benchmarks.stalls`.
"""

import asyncio
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import uvloop
from PIL import Image

from benchmarks import stalls
from bot.store import files, portraits
from rules import limits
from tests.pictures import photo, saved
from tests.process.bot_process import running
from tests.process.player import SUBMIT, Player
from tests.samples import tripper

PAINTER, COLLECTOR = 102, 103


def _uploads():
    """Each file, and the title of the answer that it should get."""
    noise = Image.frombytes("RGB", (2640, 2640), Random(1).randbytes(2640 * 2640 * 3))
    kept, refused = "Portrait of", "That didn’t work"
    return {
        "12 megapixel JPEG": (photo((4032, 3024)), kept),
        "64 megapixel JPEG": (photo((9248, 6936)), kept),
        "20 MB PNG of noise": (saved(noise, "PNG", compress_level=0), kept),
        "25 megapixel PNG, transparent": (saved(Image.new("RGBA", (5000, 5000)), "PNG"), kept),
        "25 megapixel WebP": (photo((5000, 5000), "WEBP", method=0), kept),
        "400 megapixel PNG": (saved(Image.new("1", (20_000, 20_000)), "PNG"), refused),
        "20 MB of zeros": (bytes(limits.PORTRAIT_UPLOAD_BYTES), refused),
    }


def _build(path):
    files.prepare(path)
    with closing(files.connect(path)) as db, db:
        db.execute("BEGIN")
        for owner_id in (stalls.BYSTANDER, PAINTER):
            stalls._add(db, owner_id, tripper())
        for number in range(limits.CHARACTERS_PER_MEMBER):
            image = Random(number).randbytes(limits.PORTRAIT_KEPT_BYTES)
            portraits.save(db, stalls._add(db, COLLECTOR, tripper()), image)


async def _in_pieces(content, size=2**16):
    for start in range(0, len(content), size):
        yield content[start : start + size]
        await asyncio.sleep(0)


async def _upload(me, content, title):
    await me.run("character edit", "Gear")
    message = me.newest("Gear")[0]
    controls = [control for row in message["components"] for control in row["components"]]
    button = next(control for control in controls if "portrait…" in control["label"])
    opened = await me.answer_to(await me.click(message, button))
    # Sent in pieces, or the stand-in would itself hold up the clicks that it is timing.
    me.stand_in.files["picture"] = _in_pieces(content)
    url = f"http://127.0.0.1:{me.stand_in.port}/attachments/picture"
    file = {"id": "9", "filename": "picture", "size": len(content), "url": url, "proxy_url": url}
    box = {"type": 19, "custom_id": "file", "values": ["9"]}
    form = {"custom_id": opened.modal["custom_id"], "components": [{"type": 18, "component": box}]}
    sent = await me.send(SUBMIT, form | {"resolved": {"attachments": {"9": file}}}, message)
    assert await me.until(lambda: any(shown["embeds"] for shown in sent.shown), 60)
    assert sent.shown[-1]["embeds"][0]["title"].startswith(title), sent.shown[-1]


async def main(rounds=3):
    uploads, figures = _uploads(), {}
    for _ in range(rounds):
        with TemporaryDirectory(dir=Path.cwd(), prefix=".bench-") as folder:
            _build(path := Path(folder, "muster.db"))
            async with running(path, stalls.WATCHED) as bot:
                stalls._take_large_uploads(bot.stand_in)
                await bot.says("Ready:")
                painter, collector = Player(bot.stand_in, PAINTER), Player(bot.stand_in, COLLECTOR)
                acts = {name: partial(_upload, painter, *file) for name, file in uploads.items()}
                acts["/mydata, 500 portraits"] = partial(stalls._download, collector)
                acts["erase 500 portraits"] = partial(stalls._erase, bot, collector)
                for name, act in acts.items():
                    figures.setdefault(name, []).append(await stalls._measure(bot, act))
                assert "ERROR" not in bot.output, bot.output
    print(f"{'':<32} gap ms  worst  cpu ms  other's click ms  seconds")
    for name, rows in figures.items():
        gap, cpu, click, seconds, _ = map(median, zip(*rows, strict=True))
        print(f"{name:<32}{gap:7.0f}{max(rows)[0]:7.0f}{cpu:8.0f}{click:18.0f}{seconds:9.2f}")


if __name__ == "__main__":
    uvloop.run(main())
