"""The work that a worker does, and what a crew of workers must offer."""

import time
from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeAlias

from klondike.core.deals import Deck, numbered_deal
from klondike.core.house_rules import Rules
from klondike.core.position import opening_position
from klondike.solver.solution import Verdict

# A mode, and a deal number or a deck.
Task: TypeAlias = tuple[int, int | Deck]

# Long enough to hide a round trip, and short enough that a stop loses next to nothing.
_BATCH_SECONDS = 0.1
# What Python, NumPy and Numba take in a worker before it has any tables.
_INTERPRETER_BYTES = 200 * 2**20


class Limits(NamedTuple):
    """Positions for each deal, and bytes for each worker."""

    budget: int
    memory: int


class Outcome(NamedTuple):
    """A `Solution` whose line is one string, which is much cheaper to pass on and to save."""

    verdict: Verdict
    positions: int
    seconds: float
    moves: str


class Crew(Protocol):
    """Workers that run `solve_batch`."""

    @property
    def capacity(self) -> int:
        """How many batches may be out at once."""

    def send(self, ticket: int, tasks: list[Task]) -> None: ...

    def collect(self, timeout: float) -> list[tuple[int, list[Outcome]]]:
        """Tickets that have come back. One with no outcomes was lost with its worker."""

    def close(self) -> None: ...


def solve_batch(tasks: Sequence[Task], limits: Limits) -> list[Outcome]:
    """Solve tasks from the first on, until time is up.

    A few deals take a thousand times as long as the rest. Handing back what is left after one
    of them lets other workers take it.
    """
    from klondike.solver.search.solve import solve_position, warm_up

    warm_up()  # so that loading the search is not charged to a deal
    tables = max(limits.memory - _INTERPRETER_BYTES, limits.memory // 4)
    deadline = time.monotonic() + _BATCH_SECONDS
    outcomes = []
    for draw, deal in tasks:
        deck = numbered_deal(deal).deck if isinstance(deal, int) else tuple(deal)
        found = solve_position(opening_position(deck, Rules(draw)), limits.budget, memory=tables)
        seconds = round(found.seconds, 6)
        outcomes.append(Outcome(found.verdict, found.positions, seconds, " ".join(found.moves)))
        if time.monotonic() > deadline:
            break
    return outcomes
