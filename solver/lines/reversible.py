"""Moves that change nothing for good, and so can neither win nor lose a game."""

from klondike.core.moves import Move
from klondike.core.position import Position
from klondike.core.rules import apply_move, legal_moves
from klondike.core.talon import in_step


def can_be_taken_back(position: Position, move: Move) -> bool:
    """Whether moves lead back. Draws out of step with a fresh pass never come round again."""
    if move.card is None:
        return in_step(position)
    after = apply_move(position, move)
    back = (other for other in legal_moves(after) if other.card == move.card)
    return any(apply_move(after, other) == position for other in back)
