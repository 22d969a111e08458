"""Auto-finish: the rest of a game in which no tableau card is face down."""

from klondike.core.cards import RANK, SUIT, Card
from klondike.core.moves import TO_FOUNDATION, Move
from klondike.core.position import Position
from klondike.core.rules import replay
from klondike.core.talon import within_reach
from klondike.solver.advice.hints import Hinter
from klondike.solver.advice.rule_of_thumb import sensible_move
from klondike.solver.lines.tidy import tidy


def finishing_line(position: Position) -> list[Move] | None:
    """A verified line to the win, or None if a card is face down or no line is found.

    Sending up whatever can go always wins in Draw 1 with no limit on passes. Otherwise the stock
    can block that, and then the rule of thumb is tried, and last the search.
    """
    if any(position.hidden) or position.won:
        return None
    line: list[Move] = []
    now = position
    while moves := _next_up(now) or _unblocking(now):
        line += moves
        now = replay(now, moves)
    if not now.won:
        return Hinter(position).winning_line(position)
    return tidy(position, line)


def _next_up(position: Position) -> list[Move]:
    """The lowest tableau card that can go up, or else the nearest in the talon."""

    def is_due(card: Card) -> bool:
        return position.foundations[SUIT[card]] == RANK[card] - 1

    if due := [column[-1] for column in position.columns if column and is_due(column[-1])]:
        return [TO_FOUNDATION[min(due, key=RANK.__getitem__)]]
    reach = within_reach(position)
    return next(([*turns, TO_FOUNDATION[card]] for card, turns in reach if is_due(card)), [])


def _unblocking(position: Position) -> list[Move]:
    """Sensible moves, up to the first that takes a card out of the talon and so shifts the rest."""
    line = []
    while move := sensible_move(position):
        line.append(move)
        if move.card in position.waste:
            return line
        position = replay(position, [move])
    return []
