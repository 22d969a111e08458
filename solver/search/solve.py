"""Decide whether a position can be won."""

import time

from klondike.core.deals import numbered_deal
from klondike.core.errors import BadInput
from klondike.core.house_rules import Rules
from klondike.core.moves import Move
from klondike.core.position import Position, opening_position
from klondike.core.rules import replay
from klondike.solver.search.depth_first import FOUND_WIN, OUT_OF_POSITIONS, PROVED_LOST
from klondike.solver.search.strategy import Strategy, strategy_for
from klondike.solver.search.workspace import Workspace
from klondike.solver.solution import DEFAULT_MEMORY, SOLVE_BUDGET, Solution, Verdict, check_limits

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
    if position.rules.passes is not None:
        raise BadInput(f"This search redeals freely, so it cannot decide {position.rules}.")
    budget, memory = check_limits(budget, memory)
    return solve_with(
        strategy_for(position.rules.draw, frozenset(without)), position, budget, memory
    )


def solve_with(strategy: Strategy, position: Position, budget: int, memory: int) -> Solution:
    start = time.perf_counter()
    try:
        space = _idle_workspaces.pop()
    except IndexError:
        space = Workspace()
    try:
        space.load(position, strategy, memory)
        for allowance, seed in strategy.runs():
            outcome = space.run(min(allowance, budget - space.positions), seed)
            if outcome != OUT_OF_POSITIONS or space.positions == budget:
                break
        line = _verified(position, space.winning_line()) if outcome == FOUND_WIN else []
        verdict = _VERDICTS.get(outcome, "unknown")
        return Solution(verdict, line, space.positions, time.perf_counter() - start)
    finally:
        space.drop_table()
        _idle_workspaces.append(space)


def warm_up() -> None:
    """Compile the search, or load it from the cache, by winning an easy deal."""
    solve_position(opening_position(numbered_deal(2).deck, Rules(1)))


def _verified(position: Position, line: list[Move]) -> list[Move]:
    """The packed model is a second encoding of the rules, so its wins count only after replay."""
    if not replay(position, line).won:
        raise AssertionError(f"The search's line does not win: {' '.join(line)}")
    return line
