"""The long runs behind `make soak`. Any fault raises. It prints docs/reliability.md's table."""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.process.bot_process import running
from tests.process.storms import UNEVEN, fault_storm, kill_storm

_FAULTS = ["kills", "requests failed", "answers lost", "gateway drops"]


async def run(storm, *arguments):
    with TemporaryDirectory() as folder:
        async with running(Path(folder, "muster.db")) as bot:
            _, figures = await storm(bot, *arguments)
            return figures


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kills", type=int, default=40)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--players", type=int, default=50)
    options = parser.parse_args()
    columns = {}
    for name, storm, length in (
        ("Kills", kill_storm, options.kills),
        ("Faults", fault_storm, options.seconds),
    ):
        for title, delay in ((name, (0, 0)), (f"{name}, delayed", UNEVEN)):
            print(f"{title}…", file=sys.stderr, flush=True)
            columns[title] = asyncio.run(run(storm, length, options.players, options.seed, delay))
    print("| |", " | ".join(columns), "|")
    print("|---" + "|--:" * len(columns) + "|")
    for row in dict.fromkeys([*_FAULTS, *columns["Kills"]]):
        cells = (f"{figures.get(row, 0):,}" for figures in columns.values())
        print("|", row.capitalize(), "|", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
