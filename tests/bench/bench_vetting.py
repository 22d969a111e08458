"""Time `klondike vet` as a user runs it, start-up included, each run on a new library."""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    parent_megabytes: float
    parent_cpu_seconds: float


def vet(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "klondike", "vet", "--json", *map(str, arguments)]
        started = time.perf_counter()
        parent = psutil.Popen(
            [*command, "--db", Path(folder, "library.db")],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        memory = cpu = 0
        while parent.poll() is None:
            with suppress(psutil.Error):
                memory = max(memory, parent.memory_info().rss)
                cpu = sum(parent.cpu_times()[:2])
            time.sleep(0.05)
        seconds = time.perf_counter() - started
        if parent.returncode:
            sys.exit(parent.stderr.read())
    return Cost(seconds, memory / 2**20, cpu)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scaling-deals", type=int, default=20_000)
    parser.add_argument("--memory-deals", type=int, nargs=2, default=[10_000, 100_000])
    options = parser.parse_args()

    vet("--deals", 1)  # compiles the search, if this is its first use
    for draw in (1, 3):
        cost = vet("--keep", 600, "--draw", draw, "--jobs", 2)
        print(f"600 winnable deals in Draw {draw}, two workers: {cost.seconds:.1f} s", flush=True)

    deals = options.scaling_deals
    one, two = (vet("--deals", f"1-{deals}", "--draw", 3, "--jobs", jobs) for jobs in (1, 2))
    print(
        f"{deals:,} deals in Draw 3: one worker {one.seconds:.1f} s, two {two.seconds:.1f} s "
        f"({deals / two.seconds:,.0f} a second), {one.seconds / two.seconds:.2f} times as fast; "
        f"the parent used {two.parent_cpu_seconds:.1f} s of CPU",
        flush=True,
    )

    for deals in options.memory_deals:
        # A small budget saves time, and gives the parent the most results a second to deal with.
        cost = vet("--deals", f"1-{deals}", "--budget", 1000, "--jobs", 2)
        print(f"Parent's peak memory over {deals:,} deals: {cost.parent_megabytes:.1f} MB")


if __name__ == "__main__":
    main()
