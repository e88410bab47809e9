import argparse
import gc
import sys
import time
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from benchmarks import summary
from benchmarks.parts import PARTS, Run


def main():
    parts = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser(prog="make bench")
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--quick", action="store_true", help="only check that the parts run")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    # A collection in the driver would be timed as a slow answer.
    gc.set_threshold(200_000)
    rows, failed = [], []
    # Beside the project, since the system's temporary folder may not be on a real disk.
    with TemporaryDirectory(dir=".", prefix=".bench-") as folder:
        run = Run(Path(folder).resolve(), options.quick)
        for name in options.parts:
            print(f"\n== {name}", flush=True)
            started = time.monotonic()
            try:
                rows += uvloop.run(parts[name](run))
            except Exception:
                # The other parts' minutes are still worth having.
                traceback.print_exc()
                failed.append(name)
            print(f"({time.monotonic() - started:.0f} s)", flush=True)
    heading = "Not for publishing: sizes are cut down" if options.quick else "docs/performance.md"
    print(f"\n== {heading}\n\n{summary.markdown(rows)}")
    if run.capacity.keys() == {"rate", "busy_mb", "cache_mb"}:
        print(f"\n{summary.estimate(**run.capacity)}")
    if failed:
        sys.exit(f"These parts failed: {', '.join(failed)}")


main()
