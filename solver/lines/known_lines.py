"""Winning lines that have been verified, and the way back onto them."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from klondike.core.errors import IllegalMove, KlondikeError
from klondike.core.moves import Move
from klondike.core.position import Position
from klondike.core.rules import apply_move
from klondike.core.talon import rewound, with_turns
from klondike.solver.lines.tidy import tidy


class KnownLines:
    """The rest of the line, for each position on a known one.

    A position keeps the first line it was given, and a new line follows an old one from where they
    meet. So each line is a move longer than the next position's, and following them cannot loop.
    """

    def __init__(self) -> None:
        self._rest: dict[Position, tuple[Move, ...]] = {}
        self._by_cards: dict[Position, Position] = {}

    def add(self, position: Position, line: Sequence[Move]) -> None:
        """Replay a line, and remember it if it wins."""
        positions = list(accumulate(line, apply_move, initial=position))
        if not positions[-1].won:
            raise KlondikeError("The line that was given as a solution does not win.")
        # From the end, so that an interrupt leaves only whole lines, and a loop is left out.
        rest: tuple[Move, ...] = ()
        for before, move in zip(positions[-2::-1], reversed(line), strict=True):
            rest = self._rest.setdefault(before, (move, *rest))
            if move.card:
                self._by_cards.setdefault(rewound(before), before)

    def line_from(self, position: Position) -> list[Move] | None:
        """The way to win from a position on a known line, or off one only by draws."""
        if position.won:
            return []
        if position not in self._rest:
            self._rejoin(position)
        return list(self._rest.get(position, ())) or None

    def _rejoin(self, start: Position) -> None:
        if alike := self._by_cards.get(rewound(start)):
            # In Draw 3, a card that was passed may not come round again.
            with suppress(IllegalMove):
                self.add(start, tidy(start, with_turns(start, self._rest[alike])))
