"""From the search's steps to plain moves: draws and twin swaps are put back in."""

from collections.abc import Sequence

from klondike.core.cards import CARDS, KING, RANK, SUIT, Card, card_of
from klondike.core.moves import DRAW, REDEAL, TO_COLUMN, TO_FOUNDATION, Move
from klondike.core.position import Position
from klondike.core.rules import PARENTS, apply_move
from klondike.solver.kernel.tracing import Step

_SUIT_UP_TO = {
    card: tuple(card_of(rank + 1, SUIT[card]) for rank in range(RANK[card])) for card in CARDS
}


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
        self._lazy_talon = position.draw == 1

    def write(self) -> list[Move]:
        ahead = self._ahead
        while ahead:
            card, goes_up = ahead.pop()
            if not goes_up:
                self._build(card)
            elif not (self._lazy_talon and self._in_talon(card) and self._stays_up(card)):
                self._send_up(card)
        self._finish()
        return self._line

    def _send_up(self, card: Card) -> None:
        """The search leaves it to us to fetch lower cards of the suit from a Draw 1 talon."""
        for lower in _SUIT_UP_TO[card][self._position.foundations[SUIT[card]] :]:
            for column in self._position.columns:
                if lower in column:
                    if column[-1] != lower:
                        self._build(column[column.index(lower) + 1])
                    break
            else:
                self._draw_to(lower)
            self._play(TO_FOUNDATION[lower])

    def _build(self, card: Card) -> None:
        if self._in_talon(card):
            self._draw_to(card)
        columns, hosts = self._position.columns, PARENTS[card]
        if RANK[card] == KING:
            target = columns.index(())
        else:
            tops = [column[-1] if column else None for column in columns]
            if hosts[0] in tops and hosts[1] in tops:
                target = tops.index(self._last_to_rise(*hosts))
            else:
                target = tops.index(hosts[hosts[1] in tops])
        self._play(TO_COLUMN[card][target])

    def _last_to_rise(self, host: Card, twin: Card) -> Card:
        """Covering this one of the two saves a swap."""
        for card, goes_up in reversed(self._ahead):
            if goes_up and card in (host, twin):
                return twin if card == host else host
        return host

    def _finish(self) -> None:
        """Send every card up. The columns are all face up, and the talon is all in reach."""
        while not self._position.won:
            written = len(self._line)
            for pile in (*self._position.columns, self._position.waste):
                for card in reversed(pile):
                    if self._position.foundations[SUIT[card]] != RANK[card] - 1:
                        break
                    self._play(TO_FOUNDATION[card])
            if len(self._line) == written:
                self._draw_to(self._next_card_for_foundations())

    def _next_card_for_foundations(self) -> Card:
        heights = self._position.foundations
        talon = self._position.stock + self._position.waste
        return next(card for card in talon if heights[SUIT[card]] == RANK[card] - 1)

    def _draw_to(self, wanted: Card) -> None:
        """In Draw 1, cards that are bound for a foundation go up in passing."""
        for _ in range(3 * len(CARDS)):
            position = self._position
            if position.waste:
                card = position.waste[-1]
                if card == wanted:
                    return
                if (
                    self._lazy_talon
                    and position.foundations[SUIT[card]] == RANK[card] - 1
                    and self._stays_up(card)
                ):
                    self._play(TO_FOUNDATION[card])
                    continue
            self._play(DRAW if position.stock else REDEAL)
        raise AssertionError(f"The search counted on {wanted}, which no draw brings up.")

    def _in_talon(self, card: Card) -> bool:
        return card in self._position.stock or card in self._position.waste

    def _stays_up(self, card: Card) -> bool:
        """Whether no step ahead wants it, or a card that it would cover, in a column."""
        return not any((lower, False) in self._ahead for lower in _SUIT_UP_TO[card])

    def _play(self, move: Move) -> None:
        self._position = apply_move(self._position, move)
        self._line.append(move)
