"""Short lines: close to the fewest moves that win."""

from collections.abc import Sequence
from typing import TypeAlias

from klondike.core.moves import Move
from klondike.core.position import Position
from klondike.solver.lines.tidy import tidy, tidy_once

WIDTHS = (5_000, 25_000)
# A longer line is rare, and suggests that the beam lost the best way.
_LONG = 132
# The width, pull and most_alike of each search along a line: the beam's own, and one it missed.
Round: TypeAlias = Sequence[tuple[int, int, int]]
_POLISHING: Round = ((1500, 1000, 3), (1500, 300, 3), (1500, 100, 3))
_RESCUING: Round = ((2000, 1000, 12), (3000, 300, 50), (4000, 300, 3), (4000, 100, 3))
_MOST_ROUNDS = 4
_QUICK_WIDTH, _QUICK_PULLS = 50, (1000, 300)
_USUAL_DEPTH = 120


def shorten(position: Position, line: Sequence[Move]) -> list[Move]:
    """A line that wins and is no longer than the winning `line`. The same input gives the same."""
    given = tidy(position, line)
    own = unaided_line(position)
    return own if own and len(own) <= len(given) else improved(position, given)


def unaided_line(position: Position, widths: Sequence[int] = WIDTHS) -> list[Move] | None:
    """A short win found by ever wider beams alone, which in a hard deal may find none."""
    from klondike.solver.lines.beam.lines import beam_line

    best = None
    for width in widths:
        found, _ = beam_line(position, width)
        if found and (best is None or len(found) < len(best)):
            best = improved(position, tidy(position, found), _POLISHING)
        if best and len(best) <= _LONG:
            break
    return best


def improved(position: Position, line: Sequence[Move], passes: Round = _RESCUING) -> list[Move]:
    """Search along a winning line, closely and then loosely, for as long as that shortens it."""
    from klondike.solver.lines.beam.lines import beam_line

    best = list(line)
    for _ in range(_MOST_ROUNDS):
        before = len(best)
        for width, pull, most_alike in passes:
            shorter, _ = beam_line(position, width, best, pull, most_alike=most_alike)
            best = tidy(position, shorter or best)
        if len(best) == before:
            break
    return best


def shorten_quickly(
    position: Position, line: Sequence[Move], budget: int
) -> tuple[list[Move], int]:
    """A rougher `shorten` that takes milliseconds, and the positions it expanded, within budget."""
    from klondike.solver.lines.beam.lines import beam_line

    width = min(_QUICK_WIDTH, budget // _USUAL_DEPTH)
    if width < 2:
        return tidy(position, line), 0
    own, expanded = beam_line(position, width, budget=budget)
    if own and len(own) <= len(line):
        return tidy(position, own), expanded
    best = tidy_once(position, line)
    for pull in _QUICK_PULLS:
        shorter, spent = beam_line(position, width, best, pull, budget - expanded)
        best, expanded = shorter or best, expanded + spent
    return tidy(position, best), expanded
