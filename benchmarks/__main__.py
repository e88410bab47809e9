import argparse
import gc
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

import uvloop

from benchmarks import databases, measures
from benchmarks.stalls import stalls

GROUPS = {"saved click": "click act", "/sheet": "/sheet", "autocomplete": "autocomplete"}


def pooled(samples, prefix):
    return median(
        ms for label, times in samples.items() if label.startswith(prefix) for ms in times
    )


async def lone(paths):
    samples = await measures.lone_interactions(paths, rounds=25)
    print(f"{'median ms':<34} muster  floor  ratio  usual | 100,000  ratio | crowded  floor")
    common = sorted(set.intersection(*(set(by_label) for by_label in samples.values())))
    rows = [
        (name.upper(), {n: pooled(s, p) for n, s in samples.items()}) for name, p in GROUPS.items()
    ]
    rows += [(label, {n: median(s[label]) for n, s in samples.items()}) for label in common]
    for label, ms in rows:
        small, floor, large = ms["small"], ms["floor"], ms["large"]
        print(
            f"{label:<34}{small:7.2f}{floor:7.2f}{small / floor:7.2f}{ms['usual']:7.2f} |"
            f"{large:8.2f}{large / small:7.2f} |{ms['crowded']:8.2f}{ms['crowded floor']:7.2f}"
        )
    print(f"one synced commit alone: {await measures.bare_commit(paths['small'], 500):.2f} ms")


async def delayed(paths):
    print("mean round trips until the next control, with Discord 120 ms away")
    trips = await measures.round_trips(paths["small"], delay=0.06, players=60)
    creation = [
        n for label, counts in trips.items() if "," in label or "decision" in label for n in counts
    ]
    for label, counts in {**trips, "ALL CREATION": creation}.items():
        print(f"{label:<34}{fmean(counts):5.2f} of {len(counts)}")


async def rush(paths):
    figures = await measures.throughput(paths["large"], rounds=7)
    for name, (rate, slowest, cards) in figures.items():
        ratio = rate / figures["floor"][0]
        print(
            f"{name:<7}{rate:6.0f}/s  {ratio:.2f}x  slowest {slowest:.2f} s  last card "
            f"{cards:.1f} s"
        )


async def memory(paths):
    sizes = await measures.memory(paths["small"], sessions=10_000)
    for name, row in sizes.items():
        print(
            f"{name:<14}", *(f"{mb:5.0f}" for mb in row), f"MB  {row[-1] / sizes['floor'][-1]:.2f}x"
        )


async def cards(paths):
    without, during, each = await measures.clicks_during_cards(paths["large"], rounds=15)
    print(f"p99 {without:.2f} ms without, {during:.2f} ms with, {during / without:.2f}x")
    print(f"{each:.0f} ms a card")


async def start(paths):
    times = await measures.start_up(paths["large"], rounds=7)
    for moment, real, floor in zip(("first answer", "ready"), *times.values(), strict=True):
        print(f"{moment:<13}{real:.2f} s  floor {floor:.2f} s  {real / floor:.2f}x")


async def generate(paths):
    for options, seconds in measures.command_line(rounds=3).items():
        print(f"muster generate {options:<40}{seconds:.2f} s")


def main():
    parts = {
        part.__name__: part
        for part in (lone, delayed, rush, stalls, memory, cards, start, generate)
    }
    parser = argparse.ArgumentParser(prog="make bench")
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    chosen = [parts[name] for name in parser.parse_args().parts]
    # Beside the project, since the system's temporary folder may not be on a real disk.
    with TemporaryDirectory(dir=".", prefix=".bench-") as folder:
        paths = {
            name: Path(folder, f"{name}.db").resolve() for name in ("small", "large", "crowded")
        }
        databases.build(paths["small"], 100, 100)
        databases.build(paths["large"], 100_000, 5_000)
        databases.build(paths["crowded"], 100, 100, crowded=True)
        # A collection in the driver would be timed as a slow answer.
        gc.set_threshold(200_000)
        for part in chosen:
            print(f"\n== {part.__name__}", flush=True)
            uvloop.run(part(paths))


main()
