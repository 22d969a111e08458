"""How soon the table answers a tap: in Python, on the screen, and confirmed in JupyterLab."""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import klondike
from support.browser import chromium, new_page
from support.lab import run_cell, running_lab
from support.playing import winning_line
from support.table_client import Client
from support.table_player import Player

DEAL = 3
# `drawn` ends when the page has changed and been laid out, and `painted` after its next frame.
STOPWATCH = """table => {
    window.times = { drawn: [], painted: [], confirmed: [] };
    let start = null;
    const since = (name, from) => times[name].push(performance.now() - from);
    addEventListener("pointerup", () => { start = performance.now(); }, true);
    addEventListener("pointerup", () => {
        const from = start;
        table.getBoundingClientRect();
        since("drawn", from);
        requestAnimationFrame(() => setTimeout(() => since("painted", from)));
    });
    new MutationObserver(() => {
        if (table.dataset.settled && start !== null) since("confirmed", start);
    }).observe(table, { attributeFilter: ["data-settled"] });
}"""


def report(name, milliseconds):
    median, p95 = statistics.median(milliseconds), statistics.quantiles(milliseconds, n=20)[-1]
    print(f"{name:<46} median {median:6.2f} ms   p95 {p95:6.2f} ms   {len(milliseconds)} taps")


def in_python(line):
    """A library in memory, so that the disk's commit is left out."""
    with klondike.Library(":memory:") as library:
        times = []
        with Client.at_new_table(library, library.new_game(1, DEAL)) as client:
            receive = client.controller.receive

            def timed(message):
                start = time.perf_counter()
                receive(message)
                times.append(1000 * (time.perf_counter() - start))

            client.controller.receive = timed
            for move in line:
                client.play(move)
    report("Tap to view in Python, without the disk", times)


def in_lab(line, pause):
    with (
        tempfile.TemporaryDirectory() as folder,
        running_lab(Path(folder)) as lab,
        chromium() as browser,
    ):
        warm = "import klondike\nklondike.solve(2)\n"
        lab.write("bench.ipynb", f"{warm}klondike.play(draw=1, deal={DEAL})")
        page = new_page(browser, 1280, 800)
        lab.open(page, "lab/tree/bench.ipynb")
        run_cell(page, 0)
        player = Player(page)
        player.table.scroll_into_view_if_needed()
        page.wait_for_timeout(2000)
        player.table.evaluate(STOPWATCH)
        tap = player.tap

        def paced(locator):
            tap(locator)
            player.settle()
            page.wait_for_timeout(pause)

        player.tap = paced
        for move in line:
            player.play(move)
        times = page.evaluate("times")
    report("Tap to the page redrawn, in JupyterLab", times["drawn"])
    report("Tap to the end of the next frame", times["painted"])
    report("Tap to confirmation by the kernel", times["confirmed"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=70, help="moves to play")
    parser.add_argument("--pause", type=int, default=350, help="milliseconds between taps")
    arguments = parser.parse_args()
    moves = winning_line(DEAL, 1)[: arguments.moves]
    in_python(moves)
    in_lab(moves, arguments.pause)
