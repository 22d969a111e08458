"""From piles on the table back to a deck, for the formats that list piles."""

from collections.abc import Sequence

from klondike.core.cards import Card
from klondike.core.deals import Deck, checked_deck
from klondike.core.moves import COLUMNS

STOCK_SIZE = 24
COLUMN_SIZES = [column + 1 for column in COLUMNS]


def deck_of(columns: Sequence[Sequence[Card]], stock: Sequence[Card]) -> Deck:
    """The deck that deals these seven full columns and this stock, first drawn first."""
    return checked_deck([*(column[row] for row in COLUMNS for column in columns[row:]), *stock])
