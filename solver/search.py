"""Decide whether a position can be won."""

import threading
import time

from klondike.core.deals import numbered_deal
from klondike.core.errors import BadInput, quoted
from klondike.core.position import Position, opening_position
from klondike.solver.kernel.exploring import FOUND_WIN, OUT_OF_POSITIONS, PROVED_LOST
from klondike.solver.kernel.workspace import Workspace
from klondike.solver.solution import DEFAULT_MEMORY, SOLVE_BUDGET, Solution
from klondike.solver.translating import winning_line

_local = threading.local()
_WEIGHTS = [-30, -30, -30, -20, -5, 0, -20, 200, 220, 20, -100, 0, 40, 2, 100, 0] + [0] * 32


def solve_position(
    position: Position,
    budget: int = SOLVE_BUDGET,
    *,
    memory: int = DEFAULT_MEMORY,
    without: frozenset[str] = frozenset(),
) -> Solution:
    """Search at most `budget` positions, with at most `memory` bytes of tables."""
    if isinstance(budget, bool) or not isinstance(budget, int) or budget < 1:
        raise BadInput(f"A budget is a whole number of positions from 1 up, not {quoted(budget)}.")
    start = time.perf_counter()
    if not hasattr(_local, "space"):
        _local.space = Workspace()
    space = _local.space
    space.load(position, 31, budget, memory)
    space.add_game(0 if position.draw == 1 else 24, 0, _WEIGHTS, 1, 30)
    space.add_game(0, -1, _WEIGHTS)
    allowance = 300
    while (
        outcome := space.run(0, allowance, 150)
    ) == OUT_OF_POSITIONS and space.positions < budget:
        allowance = min(allowance * 21 // 20, 200_000)
    if outcome == FOUND_WIN:
        line = winning_line(position, space.winning_steps())
        return Solution("winnable", line, space.positions, time.perf_counter() - start)
    verdict = "unwinnable" if outcome == PROVED_LOST else "unknown"
    return Solution(verdict, [], space.positions, time.perf_counter() - start)


def warm_up() -> None:
    """Compile the search, or load it from the cache."""
    solve_position(opening_position(numbered_deal(2).deck, 1))
