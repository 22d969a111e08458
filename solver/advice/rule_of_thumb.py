"""A sensible move, found without searching."""

from klondike.core.cards import KING, RANK
from klondike.core.moves import DRAW, REDEAL, TO_FOUNDATION, Move
from klondike.core.position import Position
from klondike.core.rules import apply_move, legal_moves, replay
from klondike.core.safety import is_safe
from klondike.core.talon import within_reach

_SAFE_UP, _REVEAL, _ROOM_FOR_KING, _FROM_WASTE, _UP, _AIMLESS = range(6)


def sensible_move(position: Position) -> Move | None:
    """The best move that leads to progress, or None if not even the stock holds one.

    Progress is a card turned up, played from the waste or sent up, or a column cleared for a King.
    A move that only prepares is given when the next one will use it, so the advice cannot loop.
    """
    move = _progress(position) or _preparation(position)
    if move:
        return move
    for _, turns in within_reach(position):
        later = replay(position, turns)
        if turns and (_progress(later) or _preparation(later)):
            return turns[0]
    return None


def guess(position: Position) -> Move | None:
    """A sensible move, or failing that a turn of the stock, if turns cost nothing."""
    if position.passes is not None:
        return sensible_move(position)
    turn = DRAW if position.stock else REDEAL if position.waste else None
    return sensible_move(position) or turn


def _progress(position: Position) -> Move | None:
    ranked = [(_merit(position, move), move) for move in legal_moves(position)]
    return min((entry for entry in ranked if entry[0][0] != _AIMLESS), default=(0, None))[1]


def _preparation(position: Position) -> Move | None:
    """A move to a column after which the best move is a gain, and not the way back."""
    for move in legal_moves(position):
        if move.card:
            after = apply_move(position, move)
            follow_up = _progress(after)
            if follow_up and follow_up.card != move.card:
                return move
    return None


def _merit(position: Position, move: Move) -> tuple[int, int]:
    """The kind of move, best first, and its order among those of its kind."""
    card = move.card
    if card is None:
        return _AIMLESS, 0
    goes_up = move == TO_FOUNDATION[card]
    if goes_up and is_safe(position.foundations, card):
        return _SAFE_UP, RANK[card]
    if card in position.waste:
        return _FROM_WASTE, not goes_up
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        if column and column[hidden] == card:
            if hidden:
                return _REVEAL, -hidden
            if RANK[card] != KING and _king_waits(position):
                return _ROOM_FOR_KING, not goes_up
    return (_UP, RANK[card]) if goes_up else (_AIMLESS, 0)


def _king_waits(position: Position) -> bool:
    columns = zip(position.columns, position.hidden, strict=True)
    homeless = [*position.waste, *position.stock, *(c[hidden] for c, hidden in columns if hidden)]
    return all(position.columns) and any(RANK[card] == KING for card in homeless)
