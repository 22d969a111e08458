"""Decide whether a position can be won."""

import time

from klondike.core.counts import checked_count
from klondike.core.deals import numbered_deal
from klondike.core.errors import BadInput
from klondike.core.house_rules import Rules
from klondike.core.position import Position, opening_position
from klondike.solver.search.depth_first import FOUND_WIN, OUT_OF_POSITIONS, PROVED_LOST
from klondike.solver.search.strategy import strategy_for
from klondike.solver.search.translating import winning_line
from klondike.solver.search.workspace import Workspace
from klondike.solver.solution import DEFAULT_MEMORY, SOLVE_BUDGET, Solution, Verdict

_VERDICTS: dict[int, Verdict] = {FOUND_WIN: "winnable", PROVED_LOST: "unwinnable"}
_idle_workspaces: list[Workspace] = []


def solve_position(
    position: Position,
    budget: int = SOLVE_BUDGET,
    *,
    memory: int = DEFAULT_MEMORY,
    without: frozenset[str] = frozenset(),
) -> Solution:
    """Expand at most `budget` positions, with a table of at most `memory` bytes.

    `without` names shortcuts to switch off. The same arguments always give the same answer.
    Any thread may call this, and it can be interrupted.
    """
    start = time.perf_counter()
    if position.passes is not None:
        raise BadInput(f"This search redeals freely, so it cannot decide {position.rules}.")
    budget, memory = checked_count(budget, "A budget"), checked_count(memory, "A memory limit")
    strategy = strategy_for(position.draw, frozenset(without))
    try:
        space = _idle_workspaces.pop()
    except IndexError:
        space = Workspace()
    try:
        space.load(position, strategy.games, strategy.prunings, memory)
        for allowance, seed in strategy.runs():
            outcome = space.run(min(allowance, budget - space.positions), seed)
            if outcome != OUT_OF_POSITIONS or space.positions == budget:
                break
        line = winning_line(position, space.winning_steps()) if outcome == FOUND_WIN else []
        verdict = _VERDICTS.get(outcome, "unknown")
        return Solution(verdict, line, space.positions, time.perf_counter() - start)
    finally:
        space.drop_table()
        _idle_workspaces.append(space)


def warm_up() -> None:
    """Compile the search, or load it from the cache, by winning an easy deal."""
    solve_position(opening_position(numbered_deal(2).deck, Rules(1)))
