"""Short lines: close to the fewest moves that win."""

from collections.abc import Sequence

from klondike.core.moves import Move
from klondike.core.position import Position
from klondike.solver.tidy import tidy

_WIDTHS = (5_000, 25_000)
_GUIDED_WIDTH = 1_500
_PULLS = (1000, 300, 100)
_MOST_ROUNDS = 4
_QUICK_WIDTH = 50
_USUAL_DEPTH = 120


def shorten(position: Position, line: Sequence[Move]) -> list[Move]:
    """A line that wins and is no longer than the winning `line`. The same input gives the same."""
    best = tidy(position, line)
    own = unaided_line(position)
    return improved(position, own if own and len(own) <= len(best) else best)


def unaided_line(position: Position) -> list[Move] | None:
    """A short win found by the beam alone, which in a hard deal may find none."""
    from klondike.solver.beam.lines import beam_line

    return next(filter(None, (beam_line(position, width)[0] for width in _WIDTHS)), None)


def improved(position: Position, line: Sequence[Move]) -> list[Move]:
    """Search along a winning line, closely and then loosely, for as long as that shortens it."""
    from klondike.solver.beam.lines import beam_line

    best = list(line)
    for _ in range(_MOST_ROUNDS):
        before = len(best)
        for pull in _PULLS:
            best = tidy(position, beam_line(position, _GUIDED_WIDTH, best, pull)[0] or best)
        if len(best) == before:
            break
    return best


def shorten_quickly(
    position: Position, line: Sequence[Move], budget: int
) -> tuple[list[Move], int]:
    """A rougher `shorten` that takes milliseconds, and the positions it expanded, within budget."""
    from klondike.solver.beam.lines import beam_line

    width = min(_QUICK_WIDTH, budget // _USUAL_DEPTH)
    if width < 2:
        return tidy(position, line), 0
    own, expanded = beam_line(position, width, budget=budget)
    if own and len(own) <= len(line):
        return tidy(position, own), expanded
    best = tidy(position, line)
    for pull in _PULLS[:2]:
        shorter, spent = beam_line(position, width, best, pull, budget - expanded)
        best, expanded = shorter or best, expanded + spent
    return tidy(position, best), expanded
