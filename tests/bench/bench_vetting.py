"""Time `klondike vet` as a user runs it, start-up included, each run on a new library."""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

FIRST_DEAL = 7_000_001


class Cost(NamedTuple):
    seconds: float
    parent_megabytes: float
    parent_cpu_seconds: float


def vet(*arguments, db=None):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "klondike", "vet", "--csv", *map(str, arguments)]
        started = time.perf_counter()
        parent = psutil.Popen(
            [*command, "--db", db or Path(folder, "library.db")],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        memory = cpu = 0
        while parent.poll() is None:
            with suppress(psutil.Error):
                memory = max(memory, parent.memory_info().rss)
                cpu = sum(parent.cpu_times()[:2])
            time.sleep(0.02)
        seconds = time.perf_counter() - started
        if parent.returncode:
            sys.exit(parent.stderr.read())
    return Cost(seconds, memory / 2**20, cpu)


def deals(count):
    return "--deals", f"{FIRST_DEAL}-{FIRST_DEAL + count - 1}"


def start_up(_):
    for count, jobs in ((1, 1), (2, 2)):
        seconds = median(vet(*deals(count), "--jobs", jobs).seconds for _ in range(5))
        print(f"Start-up with {jobs} of the workers: {seconds:.2f} s")
    for draw in (1, 3):
        cost = vet("--keep", 600, "--draw", draw, "--jobs", 2)
        print(f"600 winnable deals in Draw {draw}, two workers: {cost.seconds:.1f} s")


def scaling(options):
    count = options.scaling_deals
    one, two = (vet(*deals(count), "--draw", 3, "--jobs", jobs) for jobs in (1, 2))
    print(
        f"{count:,} deals in Draw 3: one worker {one.seconds:.1f} s, two {two.seconds:.1f} s "
        f"({count / two.seconds:,.0f} a second), {one.seconds / two.seconds:.2f} times as fast; "
        f"the parent used {two.parent_cpu_seconds:.1f} s of CPU"
    )


def memory(options):
    for count in options.memory_deals:
        # A small budget saves time, and gives the parent the most results a second to deal with.
        cost = vet(*deals(count), "--budget", 1000, "--jobs", 2)
        print(f"Parent's peak memory over {count:,} deals: {cost.parent_megabytes:.1f} MB")


def grading(options):
    count = options.grading_deals
    vet(*deals(4), "--grade")  # compiles both players
    for draw in (1, 3):
        asked = (*deals(count), "--draw", draw, "--jobs", 2)
        plain = vet(*asked).seconds
        print(f"{count:,} deals in Draw {draw}, two workers: {plain:.1f} s")
        for flags in ("--grade --no-fair", "--difficulty hard", "--grade"):
            seconds = vet(*asked, *flags.split()).seconds
            print(f"  with {flags}: {seconds:.1f} s, {seconds / plain:.1f} times as long")


def studio(options):
    vet(*deals(4), "--grade")
    with tempfile.TemporaryDirectory() as folder:
        seconds = sum(
            vet(
                *("--keep", options.keep, "--difficulty", level, "--draw", draw, "--cards"),
                db=Path(folder, "library.db"),
            ).seconds
            for draw in (1, 3)
            for level in ("easy", "medium", "hard")
        )
    print(f"{options.keep:,} deals of each difficulty in each mode: {seconds:.0f} s")


PARTS = {part.__name__: part for part in (start_up, scaling, memory, grading, studio)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(PARTS)}; default: all but the last")
    parser.add_argument("--scaling-deals", type=int, default=20_000)
    parser.add_argument("--memory-deals", type=int, nargs=2, default=[10_000, 100_000])
    parser.add_argument("--grading-deals", type=int, default=2000)
    parser.add_argument("--keep", type=int, default=5000)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")

    vet("--deals", 1)  # compiles the search, if this is its first use
    for part in options.parts or list(PARTS)[:-1]:
        PARTS[part](options)


if __name__ == "__main__":
    main()
