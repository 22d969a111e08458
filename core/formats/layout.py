"""From piles on the table back to a deck, for the formats that list piles."""

from collections.abc import Sequence

from klondike.core.cards import Card
from klondike.core.deals import Deck, checked_deck
from klondike.core.moves import COLUMNS
from klondike.core.piles import Piles

STOCK_SIZE = 24
COLUMN_SIZES = [column + 1 for column in COLUMNS]


def deck_of(columns: Sequence[Sequence[Card]], stock: Sequence[Card]) -> Deck:
    """The deck that deals these seven full columns and this stock, first drawn first."""
    return checked_deck([*(column[row] for row in COLUMNS for column in columns[row:]), *stock])


def dealt_deck(position: Piles) -> Deck | None:
    """The deck of an opening position; None once a card has moved."""
    fresh = len(position.stock) == STOCK_SIZE and position.hidden == tuple(COLUMNS)
    return deck_of(position.columns, position.stock) if fresh and not position.redeals else None
