"""From the search's steps to plain moves: draws and twin swaps are put back in."""

from collections.abc import Iterable

from klondike.core.cards import KING, RANK, SUIT, Card, card_of
from klondike.core.moves import DRAW, REDEAL, TO_COLUMN, TO_FOUNDATION, Move
from klondike.core.position import Position
from klondike.core.rules import PARENTS, apply_move


def winning_line(position: Position, steps: Iterable[tuple[Card, bool]]) -> list[Move]:
    """The moves that take each card up (True) or to a column (False), and then finish the game.

    Every move is played through the rules as it is written, so a line that comes back has won.
    """
    table = _Table(position)
    for card, goes_up in steps:
        if goes_up:
            table.send_up(card)
        else:
            table.build(card)
    table.finish()
    return table.line


class _Table:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.line: list[Move] = []

    def send_up(self, card: Card) -> None:
        suit = SUIT[card]
        for rank in range(self.position.foundations[suit] + 1, RANK[card]):
            self.send_up(card_of(rank, suit))
        for column in self.position.columns:
            if card in column:
                if column[-1] != card:
                    self.build(column[column.index(card) + 1])
                break
        else:
            self._draw_to(card)
        self._play(TO_FOUNDATION[card])

    def build(self, card: Card) -> None:
        position = self.position
        if card in position.stock or card in position.waste:
            self._draw_to(card)
        hosts = PARENTS[card]
        for index, column in enumerate(position.columns):
            if column[-1] in hosts if column else RANK[card] == KING:
                return self._play(TO_COLUMN[card][index])
        raise AssertionError(f"The search found a place for {card} that the rules do not give.")

    def finish(self) -> None:
        """Send every card up. All columns are face up, and all of the talon is in reach."""
        idle_draws = 0
        while not self.position.won:
            before = len(self.line)
            for pile in (*self.position.columns, self.position.waste):
                if pile and self.position.foundations[SUIT[pile[-1]]] == RANK[pile[-1]] - 1:
                    self._play(TO_FOUNDATION[pile[-1]])
            if len(self.line) > before:
                idle_draws = 0
            else:
                idle_draws = self._turn(idle_draws)

    def _draw_to(self, card: Card) -> None:
        idle_draws = 0
        while self.position.waste[-1:] != (card,):
            idle_draws = self._turn(idle_draws)

    def _turn(self, idle_draws: int) -> int:
        if idle_draws > 52:
            raise AssertionError("The search counted on a card that no draw brings up.")
        self._play(DRAW if self.position.stock else REDEAL)
        return idle_draws + 1

    def _play(self, move: Move) -> None:
        self.position = apply_move(self.position, move)
        self.line.append(move)
