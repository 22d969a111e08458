"""The packed position, and the records that describe a solve.

A card is in one of three places. It is *home* while it lies where the search found it: in the
talon (waste and stock), face down, or as an *anchor*, the first face-up card of a column. It is
*up* on a foundation. Otherwise it is *loose*: on a parent, or a King at the foot of a column.
Which parent does not matter, because a loose card can always cross to an uncovered twin.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from klondike.core.moves import COLUMNS
from klondike.solver.jit.bits import count
from klondike.solver.jit.cards import DECK, INDEXES, KINGS
from klondike.solver.jit.compiling import internal

Record: TypeAlias = Any  # One element of an array of a `record` type.
Records: TypeAlias = NDArray[np.void]
Words: TypeAlias = NDArray[np.int64]

TALON_SIZE = 24  # Its places are numbered in the order of a fresh pass.
# Part of every reach. It stands for the wins that need no card from the ordered talon.
NO_TALON_CARD = 1 << TALON_SIZE

# The prunings that compiled code can do without, as bits of `layout.prunings`.
SAFE_CARDS = 1 << 0
EAGER_FOUNDATIONS = 1 << 1
LAZY_TAKE_BACKS = 1 << 2
IDLE_COLUMNS = 1 << 3
LAST_CARD = 1 << 4
TRANSPOSITIONS = 1 << 5
SHARED_REACH = 1 << 6

REAL_GAME = 0
_COLUMN_COUNT = len(COLUMNS)


class State(NamedTuple):
    """The first three are sets of cards; the last two are sets of places in the talon."""

    home: int
    up: int
    anchors: int
    talon: int  # The ordered cards that are left.
    reach: int  # Those of them that draws and redeals can bring to the top of the waste.


def record(*words: str, **arrays: int) -> np.dtype[np.void]:
    """A record type of 64-bit words, and of arrays of them with the given lengths."""
    fields: list[Any] = [(name, np.int64) for name in words]
    return np.dtype(fields + [(name, np.int64, (size,)) for name, size in arrays.items()])


# What never changes during one solve.
LAYOUT = record(
    "draw",
    "prunings",
    "feet",  # The bottom card of each column, unless it is loose from the start.
    talon=256 * TALON_SIZE // 8,  # The cards at each set of places, a byte of it at a time.
    place=INDEXES,  # By a card's index: its place in the talon, or 0.
    beneath=INDEXES,  # By the index of a card at home in a column: the card that it lies on.
    buried=INDEXES,  # Likewise: all the cards under it.
)

# The real game or an easier one. The first cards of its talon are ordered and the rest are lazy.
GAME = record(
    "ordered",  # The places whose cards must be drawn to.
    "lazy",  # Cards that are always in reach, and so are played only when a move needs them.
    "free",  # Lazy cards that may go back to the talon. The others are *sticky*.
    "easier",  # The set of games that may be consulted about this one's positions.
    "spent",  # The positions that consulting this game has cost so far,
    "refuted",  # the times that it paid,
    "patience",  # and so the effort that a position must cost before it is consulted again.
)

# A move of `card`, after the links that it needs have left `home` and `up` as given here.
MOVE = record("card", "goes_up", "home", "up", "score")


@internal
def loose_cards(home: int, up: int) -> int:
    return DECK & ~(home | up)


@internal
def empty_columns(layout: Record, home: int, loose: int) -> int:
    """Negative if more Kings are loose than there are columns for them."""
    return _COLUMN_COUNT - count((home & layout.feet) | (loose & KINGS))


@internal
def is_won(game: Record, state: State) -> bool:
    """With no card face down or ordered, the lowest card left can always go up."""
    return not state.home & ~(game.lazy | state.anchors)
