"""A log laid out for stepping through: the state, a sentence and an outlook for each event."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import Literal, TypeAlias

from klondike.core.moves import Move
from klondike.core.position import Position
from klondike.core.rules import apply_move
from klondike.events.chain import Event
from klondike.events.fold import begin, evolve
from klondike.events.narration import describe
from klondike.events.state import GameState
from klondike.solver.advice.review import review_line
from klondike.solver.solution import SOLVE_BUDGET

Outlook: TypeAlias = Literal["winnable", "lost", "unknown"]

# A log may hold hundreds of undone branches, so each gets less effort than the line that was kept.
_BRANCH_BUDGET = 300_000
# Moves made by a program or by auto-finish share one clock reading, yet should be seen one by one.
_SHORTEST_GAP_MS = 150


class Timeline:
    """The events of an audited log. They are counted from 1, as in the log."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.events = events
        self._states = list(accumulate(events[1:], evolve, initial=begin(events[0])))
        self._outlooks: dict[Position, Outlook] = {}

    def __len__(self) -> int:
        return len(self.events)

    def state(self, seq: int) -> GameState:
        return self._states[seq - 1]

    def sentence(self, seq: int) -> str:
        return describe(self.events[seq - 1])

    def seconds_before(self, seq: int) -> float:
        """How long to wait before showing this event, at the recorded pace."""
        gap = self.events[seq - 1].clock - self.state(max(seq - 1, 1)).clock
        return max(gap, _SHORTEST_GAP_MS) / 1000

    def outlook(self, seq: int) -> Outlook:
        """`unknown` until `judge` has proved otherwise."""
        return self._outlooks.get(self.state(seq).position, "unknown")

    def bands(self) -> list[tuple[Outlook, int]]:
        """The outlooks in order, each with the number of events in a row that share it."""
        outlooks = map(self.outlook, range(1, len(self) + 1))
        return [(outlook, len(list(run))) for outlook, run in groupby(outlooks)]

    def judge(self) -> Iterator[None]:
        """Ask the solver about each branch, the kept one first. It yields after each."""
        self._judge_line(self._states[-1], SOLVE_BUDGET)
        yield
        for state, then in pairwise(self._states):
            went_back = then.done is not state.done and then.move_count <= state.move_count
            if went_back and state.position not in self._outlooks:
                self._judge_line(state, _BRANCH_BUDGET)
                yield

    def _judge_line(self, end: GameState, budget: int) -> None:
        """Judge the positions that lead to `end`, back to the nearest one already decided."""
        start = end.position
        line: list[Move] = []
        for step in end.done or ():
            if self._outlooks.get(start, "unknown") != "unknown":
                break
            start = step.before
            line.append(step.move)
        line.reverse()
        positions = list(accumulate(line, apply_move, initial=start))
        if self._outlooks.get(start) == "lost":
            self._outlooks.update(dict.fromkeys(positions, "lost"))
            return
        found = review_line(start, line, budget)
        for place, position in enumerate(positions):
            if found.last_winnable is not None and place <= found.last_winnable:
                self._outlooks[position] = "winnable"
            elif found.first_lost is not None and place >= found.first_lost:
                self._outlooks[position] = "lost"
            else:
                self._outlooks.setdefault(position, "unknown")
