"""Each part of `make bench` prints its figures in full, and returns its rows of the summary."""

from contextlib import closing
from fnmatch import fnmatch
from functools import cached_property
from statistics import fmean, median

from benchmarks import databases, games, measures
from benchmarks.campaign_tour import fullest_club
from benchmarks.memory import in_use, server_cache
from benchmarks.stalls import of_each_input
from benchmarks.summary import Figure, compared
from bot.store import files
from rules import limits

MS, MB, SECONDS = "{:.2f} ms", "{:.0f} MB", "{:.2f} s"
# Each pooled row: a pattern for the labels that it takes in, and its target.
POOLS = {
    "A saved click": ("click act *", 2),
    "`/sheet`": ("/sheet", 1.5),
    "`/roll`": ("/roll", 1.5),
    "Autocomplete": ("autocomplete *", 1.5),
    "A check from the sheet": ("click check", None),
    "A click in a fight": ("click fight.*", None),
    "`/gm npc`": ("/gm npc", None),
    "Every interaction of the tour": ("*", None),
}


class Run:
    """Its databases are built when they are first needed."""

    def __init__(self, folder, quick):
        self.folder, self.quick = folder, quick
        # What the estimate of how far one process goes is made from.
        self.capacity = {}

    def size(self, full, quick):
        return quick if self.quick else full

    def _built(self, name, *sizes, **options):
        databases.build(path := self.folder / f"{name}.db", *sizes, **options)
        return path

    @cached_property
    def small(self):
        return self._built("small", 100, 100)

    @cached_property
    def large(self):
        sizes = self.size((100_000, 5_000), (500, 500))
        return self._built("large", *sizes, uploaded=self.size(games.UPLOADED, 60))

    @cached_property
    def crowded(self):
        return self._built("crowded", 100, 100, crowded=True)


def _pooled(samples, pattern):
    return {
        bot: median(ms for label, times in timed.items() if fnmatch(label, pattern) for ms in times)
        for bot, timed in samples.items()
    }


async def lone(run):
    paths = {"small": run.small, "large": run.large, "crowded": run.crowded}
    samples = await measures.lone_interactions(paths, seconds=run.size(100, 1))
    common = sorted(set.intersection(*(set(timed) for timed in samples.values())))
    each = {label: {bot: median(s[label]) for bot, s in samples.items()} for label in common}
    pools = {name: _pooled(samples, pattern) for name, (pattern, _) in POOLS.items()}
    print(f"{'median ms':<34} muster  floor  ratio  usual | 100,000  ratio | crowded  floor")
    for label, ms in (pools | each).items():
        small, floor, large = ms["small"], ms["floor"], ms["large"]
        print(
            f"{label:<34}{small:7.2f}{floor:7.2f}{small / floor:7.2f}{ms['usual']:7.2f} |"
            f"{large:8.2f}{large / small:7.2f} |{ms['crowded']:8.2f}{ms['crowded floor']:7.2f}"
        )
    print(f"{len(each)} kinds of interaction, in {len(samples['small']['/help'])} rounds")
    rows = [
        compared(f"{name}, median", pools[name]["small"], pools[name]["floor"], MS, most=most)
        for name, (_, most) in POOLS.items()
    ]
    click, grown = pools["A saved click"], "with 100,000 characters and 1,000 games"
    worst = max(pools, key=lambda name: pools[name]["large"] / pools[name]["small"])
    slowest = max(each, key=lambda label: each[label]["crowded"])

    def at_scale(measure, ms):
        return compared(measure, ms["large"], ms["small"], MS, against="100 and none:", most=1.2)

    return [
        *rows,
        at_scale(f"A saved click, {grown}", click),
        at_scale(f"The pooled row that grows most there: {worst}", pools[worst]),
        compared(
            "A saved click, against the usual way",
            click["small"],
            click["usual"],
            MS,
            against="Usual",
        ),
        compared(
            "A saved click on the crowded server", click["crowded"], click["crowded floor"], MS
        ),
        Figure(f"The slowest there: `{slowest}`", MS.format(each[slowest]["crowded"])),
        Figure("One synced commit alone", MS.format(await measures.bare_commit(run.small, 300))),
    ]


async def profile(run):
    times = await measures.stages_of_a_click(run.small, characters=run.size(45, 9))
    rows = [Figure(f"A saved click: {stage}", MS.format(ms)) for stage, ms in times.items()]
    print(*rows, sep="\n")
    return rows


async def delayed(run):
    print("mean round trips until the next control, with Discord 120 ms away")
    trips = await measures.round_trips(run.small, delay=0.06, players=run.size(60, 6))
    for label, counts in trips.items():
        print(f"{label:<34}{fmean(counts):5.2f} of {len(counts)}")
    creation = fmean(
        n for label, counts in trips.items() if "," in label or "decision" in label for n in counts
    )
    measure = "Round trips until a player’s next control, mean"
    return [Figure(measure, f"{creation:.2f}", target="At most 1.1", is_met=creation <= 1.1)]


async def stalls(run):
    figures = await of_each_input(run.folder / "stalls.db", rounds=run.size(3, 1))
    print(f"{'':<42} gap ms  cpu ms  other's click ms  seconds    MB")
    for name, (gap, cpu, click, seconds, megabytes) in figures.items():
        print(f"{name:<42}{gap:7.0f}{cpu:8.0f}{click:18.0f}{seconds:9.2f}{megabytes:6.0f}")
    worst = max(figures, key=lambda name: figures[name].gap_ms)
    gap, waited = figures[worst].gap_ms, max(stall.others_click_ms for stall in figures.values())
    measure = f"Longest that one interaction holds up the others ({worst})"
    return [
        Figure(measure, f"{gap:.0f} ms", target="At most 50 ms", is_met=gap <= 50),
        Figure("Another member’s slowest change during the largest inputs", f"{waited:.0f} ms"),
    ]


async def game(run):
    times = await measures.large_game(run.small, rounds=run.size(3, 1))
    for label, ms in times.items():
        print(f"{label:<34}{ms:8.2f} ms")
    clicks = [label for label in times if label.startswith("click act")]
    return [
        Figure(
            "A 256 kB game: upload, until the verdict",
            f"{times['upload, until the verdict']:.0f} ms",
        ),
        Figure("Its first use after a start", f"{times['first use after a start']:.0f} ms"),
        Figure("Its slowest kind of click", MS.format(max(times[label] for label in clicks))),
    ]


async def club(run):
    times = await fullest_club(run.folder)
    where = f"among {limits.CAMPAIGNS} campaigns and 5,000 characters"
    rows = [Figure(f"`/{name}` {where}", MS.format(ms)) for name, ms in times.items()]
    print(*rows, sep="\n")
    return rows


async def rush(run):
    figures = await measures.throughput(run.large, rounds=run.size(3, 1))
    for name, (rate, slowest, last) in figures.items():
        print(f"{name:<7}{rate:6.0f}/s  slowest {slowest:.2f} s  last card {last:.1f} s")
    (rate, slowest, last), floor = figures["muster"], figures["floor"]
    run.capacity["rate"] = rate
    return [
        compared("200 players at once", rate, floor[0], "{:,.0f} a second", least=0.9),
        compared("200 players at once: the slowest answer", slowest, floor[1], SECONDS),
        compared("200 players at once: the last index card", last, floor[2], SECONDS),
    ]


async def memory(run):
    sizes = await in_use(run.large, sessions=run.size(2_000, 250))
    for name, row in sizes.items():
        print(f"{name:<14}", *(f"{megabytes:5.0f}" for megabytes in row), "MB")
    floor, run.capacity["busy_mb"] = sizes["floor"][-1], sizes["drawing cards"][-1]
    measure = "Memory with 100,000 characters and 1,000 games"
    return [
        compared(measure, sizes["muster"][-1], floor, MB, most=2),
        compared("Memory while 200 cards are drawn", sizes["drawing cards"][-1], floor, MB),
        compared("Memory once the typesetter has left", sizes["after cards"][-1], floor, MB),
    ]


async def servers(run):
    megabytes = run.capacity["cache_mb"] = await server_cache(run.small, thousands=run.size(4, 1))
    print(f"{megabytes:.1f} MB for each 1,000 servers")
    with closing(files.connect(run.large)) as db:
        (count,) = db.execute("SELECT count(*) FROM characters").fetchone()
        (uploads,) = db.execute(
            "SELECT sum(length(source) + length(document)) FROM games"
        ).fetchone()
    each = (run.large.stat().st_size - uploads) / count
    return [
        Figure("discord.py’s cache, for each 1,000 servers", MB.format(megabytes)),
        Figure("The database, for each character", f"{each / 1e3:.1f} kB"),
    ]


async def cards(run):
    without, during, each = await measures.clicks_during_cards(run.large, rounds=run.size(6, 1))
    print(f"p99 {without:.2f} ms without, {during:.2f} ms with; {each:.0f} ms a card")
    measure = "Clicks while 20 cards are drawn, 99th percentile"
    return [
        compared(measure, during, without, MS, against="Without:"),
        Figure("One index card", f"{each:.0f} ms"),
    ]


async def start(run):
    times = await measures.start_up(run.large, rounds=run.size(3, 1))
    moments = ("Start to the first answer", "Start to ready")
    rows = [compared(*figures, SECONDS) for figures in zip(moments, *times.values(), strict=True)]
    print(*rows, sep="\n")
    return rows


async def generate(run):
    times = measures.command_line(rounds=1)
    rows = [Figure(f"`muster generate {name}`", SECONDS.format(s)) for name, s in times.items()]
    print(*rows, sep="\n")
    return rows


PARTS = (delayed, stalls, lone, profile, game, club, rush, memory, servers, cards, start, generate)
