"""Winning lines that have been verified, and the way back onto them."""

from collections.abc import Sequence
from itertools import accumulate

from klondike.core.errors import IllegalMove, KlondikeError
from klondike.core.moves import Move
from klondike.core.position import Position
from klondike.core.rules import apply_move
from klondike.solver.talon import rewound, with_turns
from klondike.solver.tidy import tidy


class KnownLines:
    """One next move for each position on a known line.

    A position keeps the first move it was given, and a new line stops where it meets an old one.
    So the moves form a tree with the win at its root, and following them cannot loop.
    """

    def __init__(self) -> None:
        self._next: dict[Position, tuple[Move, Position]] = {}
        self._by_cards: dict[Position, Position] = {}

    def add(self, position: Position, line: Sequence[Move]) -> None:
        """Replay a line, and remember it if it wins."""
        positions = list(accumulate(line, apply_move, initial=position))
        if not positions[-1].won:
            raise KlondikeError("The line that was given as a solution does not win.")
        # From the end, so that an interrupt leaves only whole lines, and a loop is left out.
        for index in reversed(range(len(line))):
            self._next.setdefault(positions[index], (line[index], positions[index + 1]))
            if line[index].card:
                self._by_cards.setdefault(rewound(positions[index]), positions[index])

    def line_from(self, position: Position) -> list[Move] | None:
        """The way to win from a position on a known line, or off one only by draws."""
        if position not in self._next and not position.won and not self._rejoin(position):
            return None
        line = []
        while position in self._next:
            move, position = self._next[position]
            line.append(move)
        return line

    def _rejoin(self, start: Position) -> bool:
        alike = self._by_cards.get(rewound(start))
        if alike is None:
            return False
        try:
            line = with_turns(start, self.line_from(alike) or ())
        except IllegalMove:  # In Draw 3, a card that was passed may not come round again.
            return False
        self.add(start, tidy(start, line))
        return True
