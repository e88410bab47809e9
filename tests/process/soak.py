"""The long runs behind `make soak`. Any fault found raises."""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.process.storms import fault_storm, kill_storm


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=120)
    options = parser.parse_args()
    for storm, length in ((kill_storm, options.kills), (fault_storm, options.seconds)):
        with TemporaryDirectory() as folder:
            figures = asyncio.run(storm(Path(folder, "muster.db"), length, 50, options.seed))
        print(storm.__name__, *(f"{name}: {n:,}" for name, n in figures.items()), sep="\n  ")


if __name__ == "__main__":
    main()
