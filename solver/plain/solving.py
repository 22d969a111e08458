"""Decide whether a position can be won, under any rules."""

from msgspec.structs import replace

from klondike.core.house_rules import Rules
from klondike.core.position import Position
from klondike.solver.search import solve as unlimited
from klondike.solver.solution import DEFAULT_MEMORY, SOLVE_BUDGET, Solution


def solve_position(
    position: Position, budget: int = SOLVE_BUDGET, *, memory: int = DEFAULT_MEMORY
) -> Solution:
    """Expand at most `budget` positions, with tables of at most `memory` bytes.

    The same arguments always give the same answer. Any thread may call this, and it can be
    interrupted.
    """
    if position.rules.passes is None:
        return unlimited.solve_position(position, budget, memory=memory)
    relaxed = replace(position, rules=Rules(position.draw), redeals=0)
    found = unlimited.solve_position(relaxed, budget, memory=memory)
    return replace(found, verdict="unknown", moves=[]) if found.verdict == "winnable" else found


def warm_up(rules: Rules) -> None:
    """Compile, or load from the cache, all that a solve under these rules needs."""
    unlimited.warm_up()
