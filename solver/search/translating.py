"""From the search's steps to plain moves: draws and twin swaps are put back in."""

from collections.abc import Sequence

from klondike.core.cards import CARDS, KING, RANK, SUIT, SUITS, Card, card_of
from klondike.core.moves import DRAW, REDEAL, TO_COLUMN, TO_FOUNDATION, Move
from klondike.core.position import Position
from klondike.core.rules import PARENTS, apply_move
from klondike.solver.search.tracing import Step

_SUIT_UP_TO = {
    card: tuple(card_of(rank + 1, SUIT[card]) for rank in range(RANK[card])) for card in CARDS
}
_MORE_THAN_TWO_PASSES = range(2 * len(CARDS))


def winning_line(position: Position, steps: Sequence[Step]) -> list[Move]:
    """The moves that take each step, and then finish the game.

    Each move is played through `core` as it is written, so a line that comes back has won.
    """
    return _Writer(position, steps).write()


class _Writer:
    def __init__(self, position: Position, steps: Sequence[Step]) -> None:
        self._position = position
        self._line: list[Move] = []
        self._ahead = list(reversed(steps))
        self._talon = {*position.waste, *position.stock}
        # For each suit, the ranks that steps ahead put in a column, and one above them all.
        self._wanted_below = [[KING + 1] for _ in SUITS]
        for card, goes_up in steps:
            if not goes_up:
                self._wanted_below[SUIT[card]].append(RANK[card])

    def write(self) -> list[Move]:
        while self._ahead:
            card, goes_up = self._ahead.pop()
            if not goes_up:
                self._build(card)
                self._wanted_below[SUIT[card]].remove(RANK[card])
            elif card not in self._talon or not self._may_go_up_any_time(card):
                self._send_up(card)
        self._finish()
        return self._line

    def _may_go_up_any_time(self, card: Card) -> bool:
        """In Draw 1, a talon card that will stay up is best played as the draws pass it."""
        return self._position.draw == 1 and RANK[card] < min(self._wanted_below[SUIT[card]])

    def _send_up(self, card: Card) -> None:
        """Send a card up, after any lower ones of its suit that are still in a Draw 1 talon."""
        for due in _SUIT_UP_TO[card][self._position.foundations[SUIT[card]] :]:
            if due in self._talon:
                self._draw_to(due)
            else:
                self._uncover(due)
            self._play(TO_FOUNDATION[due])

    def _uncover(self, card: Card) -> None:
        for column in self._position.columns:
            if card in column:
                if column[-1] != card:
                    self._build(column[column.index(card) + 1])
                return

    def _build(self, card: Card) -> None:
        if card in self._talon:
            self._draw_to(card)
        columns = self._position.columns
        if RANK[card] == KING:
            target = columns.index(())
        else:
            tops = [column[-1] if column else None for column in columns]
            host, twin = PARENTS[card]
            if host not in tops or (twin in tops and self._rises_before(host, twin)):
                host = twin  # Covering the one that goes up later saves a swap.
            target = tops.index(host)
        self._play(TO_COLUMN[card][target])

    def _rises_before(self, card: Card, twin: Card) -> bool:
        for other, goes_up in reversed(self._ahead):
            if goes_up and other in (card, twin):
                return other == card
        return False

    def _finish(self) -> None:
        """Send every card up. The columns are all face up, and the talon is all in reach."""
        while not (position := self._position).won:
            written = len(self._line)
            for column in position.columns:
                if column and self._position.foundations[SUIT[column[-1]]] + 1 == RANK[column[-1]]:
                    self._play(TO_FOUNDATION[column[-1]])
            if len(self._line) == written:
                talon = position.waste[-1:] + position.stock + position.waste
                heights = position.foundations
                self._send_up(next(c for c in talon if heights[SUIT[c]] + 1 == RANK[c]))

    def _draw_to(self, wanted: Card) -> None:
        """Bring a card to the top of the waste, for the next move to take."""
        self._talon.remove(wanted)
        position, line = self._position, self._line
        for _ in _MORE_THAN_TWO_PASSES:
            move = DRAW if position.stock else REDEAL
            if position.waste:
                card = position.waste[-1]
                if card == wanted:
                    self._position = position
                    return
                is_next = position.foundations[SUIT[card]] + 1 == RANK[card]
                if is_next and self._may_go_up_any_time(card):
                    move = TO_FOUNDATION[card]
                    self._talon.remove(card)
            position = apply_move(position, move)
            line.append(move)
        raise AssertionError(f"The search counted on {wanted}, which no draw brings up.")

    def _play(self, move: Move) -> None:
        self._position = apply_move(self._position, move)
        self._line.append(move)
