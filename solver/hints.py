"""Hints: the first move of a verified line, a proof that none exists, or a labelled guess."""

import threading
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from klondike.core.moves import Move
from klondike.core.position import Position
from klondike.solver.known_lines import KnownLines
from klondike.solver.rule_of_thumb import guess
from klondike.solver.tidy import tidy

HINT_BUDGET = 30_000


class Hint(Struct, frozen=True):
    """`move` is None when the position is lost, and when there is no move to make."""

    status: Literal["winning", "lost", "guess"]
    move: Move | None


class Hinter:
    """Gives the hints of one game, keeping to the lines that it has found. Thread-safe."""

    def __init__(self, opening: Position, known_line: Sequence[Move] = ()) -> None:
        self._lines = KnownLines()
        self._lost: set[Position] = set()
        # Never held during a search, so that a long one in the background delays no hint.
        self._lock = threading.Lock()
        if known_line:
            self._lines.add(opening, known_line)

    def hint(self, position: Position) -> Hint:
        line = self.winning_line(position)
        if line is not None:
            return Hint("winning", line[0] if line else None)
        if position in self._lost:
            return Hint("lost", None)
        return Hint("guess", guess(position))

    def verdict(
        self, position: Position, budget: int = HINT_BUDGET
    ) -> Literal["winnable", "unwinnable", "unknown"]:
        if self.winning_line(position, budget) is not None:
            return "winnable"
        return "unwinnable" if position in self._lost else "unknown"

    def winning_line(self, position: Position, budget: int = HINT_BUDGET) -> list[Move] | None:
        """The line that hints follow from here, or None if none is found within the budget."""
        with self._lock:
            line = self._lines.line_from(position)
        if line is not None or position in self._lost:
            return line

        from klondike.solver.search import solve_position

        found = solve_position(position, budget)
        with self._lock:
            if found.verdict == "winnable":
                self._lines.add(position, tidy(position, found.moves))
            elif found.verdict == "unwinnable":
                self._lost.add(position)
            return self._lines.line_from(position)
