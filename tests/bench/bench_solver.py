"""Solve a range of deals on one core, beside another solver if one is given.

The peer is a command that reads one problem a line from standard input:

    DRAW CARD1 ... CARD52 [MOVE ...]

that is, 1 or 3, the deck in dealing order, and any moves already played. It answers each with

    VERDICT POSITIONS CPU_SECONDS

and flushes its output. The verdict is winnable, unwinnable or unknown. The two solvers take each
problem in turn, so that both meet the same load. The exit status is 1 if they disagree.
"""

import argparse
import random
import shlex
import subprocess
import sys
import time
from collections import Counter
from contextlib import nullcontext
from typing import NamedTuple

from klondike.core.deals import numbered_deal
from klondike.core.formats.numbers import read_range
from klondike.core.house_rules import Rules
from klondike.core.position import opening_position
from klondike.core.rules import apply_move, legal_moves
from klondike.solver.search.solve import solve_position, warm_up
from klondike.solver.solution import SOLVE_BUDGET

HINT_POSITIONS = 30_000
LONG_SEARCH = 5_000  # From here up, a search outweighs setting it up and replaying its line.


class Result(NamedTuple):
    verdict: str
    positions: int
    seconds: float


def problem(number, draw, most_moves):
    """A deal after some random moves: its position, and the line that tells the peer."""
    deck, chance = numbered_deal(number).deck, random.Random(number)
    position, words = opening_position(deck, Rules(draw)), [str(draw), *deck]
    for _ in range(chance.randint(0, most_moves)):
        if moves := legal_moves(position):
            words.append(chance.choice(moves))
            position = apply_move(position, words[-1])
    return position, " ".join(words)


def solve(position, budget):
    started = time.process_time()
    solution = solve_position(position, budget)
    return Result(solution.verdict, solution.positions, time.process_time() - started)


def ask(peer, line):
    print(line, file=peer.stdin, flush=True)
    answer = peer.stdout.readline().split()
    if len(answer) != len(Result._fields):
        sys.exit(f"The peer answered {answer} to: {line}")
    return Result(answer[0], int(answer[1]), float(answer[2]))


def totals(results):
    return sum(result.positions for result in results), sum(result.seconds for result in results)


def report(name, results):
    positions, seconds = totals(results)
    verdicts = Counter(result.verdict for result in results)
    quick = sum(r.verdict != "unknown" and r.positions <= HINT_POSITIONS for r in results)
    print(f"  {name}: " + ", ".join(f"{count:,} {word}" for word, count in verdicts.most_common()))
    print(f"    {positions:,} positions, at most {max(r.positions for r in results):,} on one deal")
    print(f"    {seconds:.2f} s of CPU time, {1000 * seconds / len(results):.2f} ms a deal")
    print(f"    {quick / len(results):.2%} decided within {HINT_POSITIONS:,} positions")
    print(f"    {positions / seconds / 1e6:.2f} million positions a second, all costs included")
    if long := [result for result in results if result.positions >= LONG_SEARCH]:
        positions, seconds = totals(long)
        rate = positions / seconds / 1e6
        print(f"    {rate:.2f} million in the {len(long):,} searches of {LONG_SEARCH:,} or more")


def compare(numbers, ours, theirs):
    """Print the ratios, and return the deals on which the verdicts contradict each other."""
    positions, seconds = (b / a for a, b in zip(totals(ours), totals(theirs), strict=True))
    clashes = [
        number
        for number, our, their in zip(numbers, ours, theirs, strict=True)
        if {our.verdict, their.verdict} == {"winnable", "unwinnable"}
    ]
    print(f"  The peer took {positions:.1f} times the positions and {seconds:.1f} times the CPU.")
    print(f"  Disagreements: {clashes or 'none'}")
    return clashes


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--deals", type=read_range, default="1-1000", metavar="A-B")
    parser.add_argument("--draw", type=int, nargs="+", choices=(1, 3), default=(1, 3))
    parser.add_argument("--budget", type=int, default=SOLVE_BUDGET)
    parser.add_argument("--after", type=int, default=0, metavar="N", help="play 0 to N moves first")
    parser.add_argument("--peer", type=shlex.split, metavar="COMMAND")
    options = parser.parse_args()

    warm_up()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    clashes = []
    with subprocess.Popen(options.peer, **pipes) if options.peer else nullcontext() as peer:
        for draw in options.draw:
            ours, theirs = [], []
            for number in options.deals:
                position, line = problem(number, draw, options.after)
                ours.append(solve(position, options.budget))
                if peer:
                    theirs.append(ask(peer, line))
            print(f"Draw {draw}, deals {options.deals[0]} to {options.deals[-1]}")
            report("klondike", ours)
            if peer:
                report("peer", theirs)
                clashes += compare(options.deals, ours, theirs)
    sys.exit(1 if clashes else 0)


if __name__ == "__main__":
    main()
