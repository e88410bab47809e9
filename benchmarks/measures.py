"""Each function takes one measure, from the real process and its baselines in the same run."""

import asyncio
import json
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks import games
from benchmarks.tour import tour
from benchmarks.tourist import Tourist, label_of
from bot.store import files, meta
from tests.process.bot_process import MUSTER, running
from tests.process.player import GM_ID, Player, control
from tests.screens import FLOWS, forward_button

BASELINE = str(Path(__file__).with_name("baseline.py"))
TIMED = (sys.executable, str(Path(__file__).with_name("timed.py")), "run")
# discord.py uses these if it finds them, and a stock install has none.
SPEED_EXTRAS = "orjson aiodns brotli zstandard"
# The pause lets the bot finish with the last interaction, so that each is timed alone.
TOURIST = {"name": "tour", "pause": 0.004}


def recording_of(players):
    exchanges = (exchange for player in players for exchange in player.exchanges)
    return {e.payload["token"].partition(".")[2]: e.requests for e in exchanges}


@asynccontextmanager
async def muster(database, *command):
    with TemporaryDirectory(dir=database.parent) as folder:
        copy = Path(shutil.copy(database, folder))
        subprocess.run(["sync", copy], check=True)  # noqa: ASYNC221
        async with running(copy, *command) as bot:
            await bot.says("Ready:")
            yield bot
            assert "ERROR" not in bot.output, bot.output


@asynccontextmanager
async def baseline(scratch, recording, *flags):
    with TemporaryDirectory(dir=scratch) as folder:
        Path(folder, "recording.json").write_text(json.dumps(recording))  # noqa: ASYNC240
        command = (sys.executable, BASELINE, *flags)
        async with running(Path(folder, "unused"), command, STAND_IN_HIDES=SPEED_EXTRAS) as bot:
            await bot.says("Ready:")
            yield bot


async def lone_interactions(databases, seconds):
    """Milliseconds to the first response: {bot: {interaction: [samples]}}.

    The bots take turns at the tour, until a round ends with that many seconds gone.
    """
    async with AsyncExitStack() as stack:
        bots = {name: await stack.enter_async_context(muster(db)) for name, db in databases.items()}
        recordings = {
            name: recording_of([await tour(Tourist(bot.stand_in, 50, **TOURIST))])
            for name, bot in bots.items()
        }
        scratch = databases["small"].parent
        for name, source, *flags in (
            ("floor", "small"),
            ("usual", "small", "--usual"),
            ("crowded floor", "crowded"),
        ):
            bots[name] = await stack.enter_async_context(
                baseline(scratch, recordings[source], *flags)
            )
        samples = {name: defaultdict(list) for name in bots}
        ends_at, user_id = time.monotonic() + seconds, 100
        while time.monotonic() < ends_at:
            user_id += 1
            for name, bot in bots.items():
                tourist = Tourist(bot.stand_in, user_id, **TOURIST)
                try:
                    await tour(tourist)
                except AssertionError as error:
                    print(f"A tour of {name} lost its way, and is left out: {error}"[:500])
                    continue
                for exchange in tourist.exchanges:
                    samples[name][label_of(exchange)].append(exchange.latency * 1000)
        return samples


async def stages_of_a_click(database, characters):
    """Median milliseconds for each stage of the saved clicks that make one request."""
    async with muster(database, TIMED) as bot:
        players = [Player(bot.stand_in, 100 + n, pause=0.004) for n in range(characters)]
        for number, player in enumerate(players):
            await player.finish(*FLOWS[number % len(FLOWS)])
        printed = dict(re.findall(r"^stages (\d+) (.*)$", bot.output, re.MULTILINE))
    times = defaultdict(list)
    for exchange in (exchange for player in players for exchange in player.exchanges):
        stages = printed.get(exchange.payload["id"])
        if stages and label_of(exchange).startswith("click act") and len(exchange.requests) == 1:
            stages, whole = json.loads(stages), exchange.latency * 1000
            stages["receiving, sending and the stand-in"] = whole - sum(stages.values())
            for stage, ms in (stages | {"all of it": whole}).items():
                times[stage].append(ms)
    return {stage: median(samples) for stage, samples in times.items()}


async def large_game(database, rounds):
    """Median milliseconds in a 256 kB game, with a restart before each round's first use."""
    times = defaultdict(list)
    async with muster(database) as bot:
        gm, started = Tourist(bot.stand_in, GM_ID), time.perf_counter()
        await gm.upload_game(games.largest())
        times["upload, until the verdict"].append((time.perf_counter() - started) * 1000)
        await gm.press("Offer it", gm_id=GM_ID)
        for number in range(rounds):
            await bot.stop()
            await bot.start()
            players = [Player(bot.stand_in, 100 + 10 * number + n, pause=0.004) for n in range(10)]
            for player in players:
                await player.finish(games.LARGEST)
            first, *rest = (exchange for player in players for exchange in player.exchanges)
            times["first use after a start"].append(first.latency * 1000)
            for exchange in rest:
                times[label_of(exchange)].append(exchange.latency * 1000)
    return {label: median(samples) for label, samples in times.items()}


async def round_trips(database, delay, players):
    """{what: [round trips until the player's next control shows]}, with that delay each way."""
    trips = defaultdict(list)

    def note(what, player):
        trips[what].append((time.perf_counter() - player.exchanges[-1].sent_at) / (2 * delay))

    async def create(player, game, method):
        screen = await player.screen_after(player.command("newchar", game=game, method=method))
        while not control(screen, "Index card"):
            by = "a GM's decision" if control(screen, "Send back") else f"{game}, {method}"
            gm_id = GM_ID if control(screen, "Send back") else None
            after = await player.screen_after(
                player.click(screen, forward_button(screen), gm_id=gm_id)
            )
            if getattr(after, "modal", None):
                note(by, player)
                after = await player.screen_after(player.submit(after))
            # A step that ends in a GM's card has no next control for the player.
            note("a card for the GM" if control(after, "Send back") else by, player)
            screen = after
        await player.card_on(screen)

    async def play(number):
        player, (game, method) = Player(bot.stand_in, 100 + number), FLOWS[number % len(FLOWS)]
        # One at a time would take minutes, and all at once would time the processor.
        await asyncio.sleep(number * 0.137)
        await create(player, game, method)
        if game == FLOWS[0][0]:
            await player.pick("Make a check", 0, then="Reroll")
            note("a check from the sheet", player)
            await player.press("Reroll")
            note("a reroll", player)

    async with muster(database) as bot:
        bot.stand_in.delay = (delay, delay)
        await asyncio.gather(*map(play, range(players)))
    return dict(sorted(trips.items()))


async def bare_commit(database, rounds):
    """Milliseconds for the disk to make one tiny change durable, with no bot around it."""
    with closing(files.connect(database)) as db:
        times = []
        for number in range(rounds):
            await asyncio.sleep(0.004)
            started = time.perf_counter()
            meta.put(db, "probe", str(number))
            times.append((time.perf_counter() - started) * 1000)
    return median(times)


async def rush(bot, first_id):
    """200 players each make a character, look at it and make three checks, with no pauses."""
    players = [Player(bot.stand_in, first_id + n, name=str(n)) for n in range(200)]

    async def play(number, player):
        await player.play_until("Index card", *FLOWS[number % 3])
        await player.answer_to(await player.type_into("sheet", "character", ""))
        await player.answer_to(await player.command("sheet"))
        for _ in range(3):
            await player.answer_to(await player.command("check", skill="Strength"))

    started = time.perf_counter()
    await asyncio.gather(*map(play, range(200), players))
    elapsed = time.perf_counter() - started
    for player in players:
        assert await player.until(lambda p=player: p.channel.pictured, 60)
    latencies = [exchange.latency for player in players for exchange in player.exchanges]
    figures = len(latencies) / elapsed, max(latencies), time.perf_counter() - started
    bot.stand_in.exchanges.clear()
    bot.stand_in.channels.clear()
    return players, figures


async def throughput(database, rounds):
    """{bot: (interactions a second, slowest answer, seconds until the last card)}."""
    async with muster(database) as real:
        recording = recording_of((await rush(real, 1000))[0])
        async with (
            baseline(database.parent, recording) as floor,
            baseline(database.parent, recording, "--usual") as usual,
        ):
            runs = defaultdict(list)
            for number in range(rounds):
                for name, bot in (("muster", real), ("floor", floor), ("usual", usual)):
                    runs[name].append((await rush(bot, 2000 + 200 * number))[1])
    columns = {name: list(zip(*figures, strict=True)) for name, figures in runs.items()}
    return {name: (median(c[0]), max(c[1]), median(c[2])) for name, c in columns.items()}


async def clicks_during_cards(database, rounds):
    """99th percentiles in milliseconds, without cards and with, and the time for one card."""
    async with muster(database) as bot:
        clicker, printer = Player(bot.stand_in, 1), Player(bot.stand_in, 2)
        screen = await clicker.play_until("Spacer", "night-tripper")
        latencies, card_times = defaultdict(list), []

        async def click_while(kind, going_on):
            nonlocal screen
            while going_on():
                chosen = control(screen, "Spacer") or control(screen, "Back")
                screen = await clicker.screen_after(clicker.click(screen, chosen))
                latencies[kind].append(clicker.exchanges[-1].latency * 1000)
                await asyncio.sleep(0.002)

        ids = bot.query(
            "SELECT id FROM characters WHERE server_id = ? AND status = 'ready'", 1 << 22
        )
        for number in range(rounds + 1):
            started = time.perf_counter()
            cards = [
                await printer.command("character export", character=f"id:{i}", format="png")
                for (i,) in ids[20 * number :][:20]
            ]
            # The first burst loads the fonts.
            kind = "with" if number else "warm-up"
            await click_while(kind, lambda c=cards: not all(card.shown for card in c))
            card_times.append((time.perf_counter() - started) * 1000 / 20)
            await click_while("without", lambda: len(latencies["without"]) < len(latencies["with"]))
    without, during = (quantiles(latencies[kind], n=100)[98] for kind in ("without", "with"))
    return without, during, median(card_times)


async def start_up(database, rounds):
    """Seconds from spawning: {bot: (to the first answer, to `on_ready`)}."""
    async with muster(database) as real:
        player = Player(real.stand_in, 1)
        await player.answer_to(await player.command("help"))
        async with baseline(database.parent, recording_of([player])) as floor:
            runs = defaultdict(list)
            for _ in range(rounds):
                for name, bot in (("muster", real), ("floor", floor)):
                    await bot.stop(signal.SIGKILL)
                    bot.output, started = "", time.perf_counter()
                    await bot.start()
                    player = Player(bot.stand_in, 1)
                    answered = (await player.answer_to(await player.command("help"))).answered_at
                    await bot.says("Ready:")
                    runs[name].append((answered - started, time.perf_counter() - started))
    return {name: tuple(map(median, zip(*times, strict=True))) for name, times in runs.items()}


def command_line(rounds):
    """Median seconds for each command."""
    times = defaultdict(list)
    for _ in range(rounds):
        for options in (
            "night-tripper",
            "night-tripper --count 5000",
            "night-tripper --count 100 --terms 15",
            "d100 --count 5000",
            "d100 --png .",
            "d100 --count 50 --png .",
            "d100 --count 50 --pdf .",
        ):
            with TemporaryDirectory() as folder:
                started = time.perf_counter()
                command = [MUSTER, "generate", *options.split(), "--json"]
                subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
                times[options].append(time.perf_counter() - started)
    return {options: median(seconds) for options, seconds in times.items()}
