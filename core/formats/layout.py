"""From piles on the table back to a deck or a position, for the formats that list piles."""

from collections.abc import Sequence
from itertools import chain, pairwise

from klondike.core.cards import PARENTS, RANK, SUIT, SUIT_NAMES, SUITS, Card, card_of
from klondike.core.deals import Deck, checked_deck
from klondike.core.errors import BadInput
from klondike.core.formats.entry import Entry
from klondike.core.house_rules import Rules
from klondike.core.moves import COLUMNS
from klondike.core.piles import Piles
from klondike.core.position import Position

STOCK_SIZE = 24
COLUMN_SIZES = [column + 1 for column in COLUMNS]


def deck_of(columns: Sequence[Sequence[Card]], stock: Sequence[Card]) -> Deck:
    """The deck that deals these seven full columns and this stock, first drawn first."""
    return checked_deck([*(column[row] for row in COLUMNS for column in columns[row:]), *stock])


def dealt_deck(position: Piles) -> Deck | None:
    """The deck of an opening position; None once a card has moved."""
    fresh = len(position.stock) == STOCK_SIZE and position.hidden == tuple(COLUMNS)
    unmoved = fresh and list(map(len, position.columns)) == COLUMN_SIZES
    return deck_of(position.columns, position.stock) if unmoved else None


def entry_of(
    columns: Sequence[Sequence[Card]],
    hidden: Sequence[int],
    stock: Sequence[Card],
    waste: Sequence[Card],
    on_foundations: Sequence[Card],
) -> Entry:
    """A deck if no card has moved yet; otherwise a position, if play could have left it so.

    The piles run as in a Position. Each foundation is listed whole, or by its top card alone.
    """
    heights = _heights(on_foundations)
    up = [card_of(rank + 1, suit) for suit, height in enumerate(heights) for rank in range(height)]
    checked_deck(chain(*columns, stock, waste, up))
    if len(stock) + len(waste) > STOCK_SIZE:
        raise BadInput(
            f"The stock and the waste hold {len(stock) + len(waste)} cards, "
            f"but only {STOCK_SIZE} are dealt to them."
        )
    for column in COLUMNS:
        _check_column(column, columns[column], hidden[column])
    position = Position(
        Rules(), tuple(stock), tuple(waste), heights, tuple(map(tuple, columns)), tuple(hidden)
    )
    deck = dealt_deck(position)
    return Entry(deck) if deck else Entry(None, position=position)


def _heights(cards: Sequence[Card]) -> tuple[int, ...]:
    heights = []
    for suit, letter in enumerate(SUITS):
        ranks = sorted(RANK[card] for card in cards if SUIT[card] == suit)
        if len(ranks) > 1 and ranks != list(range(1, len(ranks) + 1)):
            raise BadInput(
                f"The foundation of {SUIT_NAMES[letter]} is not built up from the Ace, "
                "each card once."
            )
        heights.append(max(ranks, default=0))
    return tuple(heights)


def _check_column(column: int, cards: Sequence[Card], hidden: int) -> None:
    name = f"Column {column + 1}"
    if cards and hidden == len(cards):
        raise BadInput(f"{name} has a face-down card that is uncovered.")
    if hidden > column:
        raise BadInput(f"{name} has {hidden} face-down cards, but is dealt only {column}.")
    for under, over in pairwise(cards[hidden:]):
        if under not in PARENTS[over]:
            raise BadInput(
                f"{name} has {over} on {under}, both face up, which no move allows. "
                "Is a face-down card not marked so?"
            )
