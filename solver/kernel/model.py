"""The packed position, and the records that the search works on.

A card is in one of three places. It is *home* while it lies where the search found it: in the
talon (stock and waste), face down, or as an *anchor*, the first face-up card of a column. It is
*up* on a foundation. Otherwise it is *loose*: on a parent, or a King at the foot of a column.
Which parent does not matter, because a loose card can always cross to the uncovered twin.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from klondike.solver.kernel.bits import count
from klondike.solver.kernel.cards import DECK, KINGS
from klondike.solver.kernel.compiling import internal

Record: TypeAlias = Any  # One element of an array of the types below.
Records: TypeAlias = NDArray[np.void]
Words: TypeAlias = NDArray[np.int64]

TALON_SIZE = 24
COLUMN_COUNT = 7
# Part of every reach, so that an empty reach can mean "nothing here is left to try".
NO_TALON_CARD = 1 << TALON_SIZE


class State(NamedTuple):
    """`talon` and `reach` are sets of places in the talon; the others are sets of cards."""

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
    "feet",  # The bottom card of each column, unless it is loose from the start.
    "rules",  # The prunings in use.
    talon=TALON_SIZE,  # The card at each place, in the order of a fresh pass.
    place=64,  # By a talon card's index: its place.
    beneath=64,  # By a dealt card's index: the card that it lies on.
    buried=64,  # By a dealt card's index: all the cards under it.
)

# The real game or an easier one. Talon cards are either ordered or lazy.
GAME = record(
    "ordered",  # Places in the talon whose cards must be drawn to.
    "lazy",  # Cards that are always in reach, and so are played only when a move needs them.
    "free",  # Lazy cards that go back to the talon when nothing needs them.
    "guard",  # An easier game to consult about each position, or 0.
    "patience",  # The positions to spend below a position before consulting the guard.
    weights=48,
)
REAL_GAME = 0

# A move of `card`, after the links that it needs have left `home` and `up` as given here.
MOVE = record("card", "goes_up", "home", "up", "score")

SAFE_CARDS, EAGER_FOUNDATIONS, IDLE_COLUMNS, LAST_CARD, SHARED_REACH = (1 << n for n in range(5))


@internal
def loose_cards(home: int, up: int) -> int:
    return DECK & ~(home | up)


@internal
def empty_columns(layout: Record, home: int, loose: int) -> int:
    return COLUMN_COUNT - count((home & layout.feet) | (loose & KINGS))


@internal
def is_won(game: Record, state: State) -> bool:
    """With no card face down or out of reach, the lowest card left can always go up."""
    return bool(state.home & ~(game.lazy | state.anchors) == 0)
