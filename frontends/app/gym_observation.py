"""What a player has seen, and the moves on offer, as the arrays of a Gymnasium environment."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from klondike.core.cards import CARDS, KING, SUITS, Card
from klondike.core.formats.layout import STOCK_SIZE
from klondike.core.house_rules import MOST_PASSES
from klondike.core.moves import COLUMNS, DRAW, REDEAL, TO_COLUMN, TO_FOUNDATION, Move
from klondike.core.position import Position

Observation: TypeAlias = dict[str, NDArray[np.int8]]

# Trained agents depend on these numbers, so they never change.
MOVES = (DRAW, REDEAL, *(m for card in CARDS for m in (*TO_COLUMN[card], TO_FOUNDATION[card])))
ACTIONS = {move: action for action, move in enumerate(MOVES)}
_CODES = {card: code for code, card in enumerate(CARDS, 1)}
_UNSEEN = len(CARDS) + 1
_NO_LIMIT = -1
_LONGEST_COLUMN = len(COLUMNS) - 1 + KING

_UNSEEN_BYTE = bytes([_UNSEEN])


def observation_space() -> spaces.Space[Any]:
    return spaces.Dict(
        columns=spaces.Box(0, _UNSEEN, (len(COLUMNS), _LONGEST_COLUMN), np.int8),
        stock=spaces.Box(0, _UNSEEN, (STOCK_SIZE,), np.int8),
        waste=spaces.Box(0, len(CARDS), (STOCK_SIZE,), np.int8),
        foundations=spaces.Box(0, KING, (len(SUITS),), np.int8),
        redeals_left=spaces.Box(_NO_LIMIT, MOST_PASSES - 1, (1,), np.int8),
    )


def observe(position: Position, stock_seen: bool) -> Observation:
    """The stock and the waste begin with their top card, and a column ends with it."""
    columns = bytearray().join(map(_coded_column, position.columns, position.hidden))
    stock = _coded(position.stock) if stock_seen else _UNSEEN_BYTE * len(position.stock)
    redeals = position.redeals_left
    return {
        "columns": np.ndarray((len(COLUMNS), _LONGEST_COLUMN), np.int8, columns),
        "stock": _row(stock),
        "waste": _row(_coded(position.waste[::-1])),
        "foundations": np.array(position.foundations, np.int8),
        "redeals_left": np.array((_NO_LIMIT if redeals is None else redeals,), np.int8),
    }


def action_mask(moves: Iterable[Move]) -> NDArray[np.int8]:
    mask = np.zeros(len(MOVES), np.int8)
    for move in moves:
        mask[ACTIONS[move]] = 1
    return mask


@lru_cache(maxsize=1024)  # A move leaves at least five columns as they were.
def _coded_column(column: tuple[Card, ...], hidden: int) -> bytes:
    return (_UNSEEN_BYTE * hidden + _coded(column[hidden:])).ljust(_LONGEST_COLUMN, b"\0")


def _coded(cards: Iterable[Card]) -> bytes:
    return bytes(map(_CODES.__getitem__, cards))


def _row(codes: bytes) -> NDArray[np.int8]:
    return np.ndarray(STOCK_SIZE, np.int8, bytearray(codes.ljust(STOCK_SIZE, b"\0")))
