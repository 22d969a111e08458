"""Solvitaire's JSON, for a fresh deal or a position in mid-game."""

from itertools import chain, pairwise
from typing import Any

import msgspec

from klondike.core.cards import RANK, SUIT, SUIT_NAMES, SUITS, Card, card_of, parse_card, rank_label
from klondike.core.deals import Deck, checked_deck
from klondike.core.errors import BadInput, quoted
from klondike.core.formats.entry import Entry
from klondike.core.formats.layout import COLUMN_SIZES, STOCK_SIZE, deck_of
from klondike.core.house_rules import Rules
from klondike.core.moves import COLUMNS
from klondike.core.position import Position, opening_position
from klondike.core.rules import PARENTS

TABLEAU = "tableau piles"
# Piles that Solvitaire has for other games.
_FOREIGN_PILES = ("cells", "reserve", "hole", "sequences", "accordion")


class _Table(msgspec.Struct):
    piles: list[list[str]] = msgspec.field(name=TABLEAU)
    stock: list[str] = []
    waste: list[str] = []
    foundations: list[str | list[str]] = []
    foundation: list[str | list[str]] = []


def read_solvitaire(record: dict[str, Any]) -> Entry:
    """A deck if no card has moved yet; otherwise a position, in Draw 1 until a mode is chosen."""
    try:
        table = msgspec.convert(record, _Table)
    except msgspec.ValidationError as error:
        raise BadInput(f"This is not a Solvitaire layout: {error}.") from None
    for pile in _FOREIGN_PILES:
        if record.get(pile):
            raise BadInput(f"This is not Klondike, which has no {quoted(pile)}.")
    if len(table.piles) != len(COLUMNS):
        raise BadInput(f"Klondike has 7 tableau piles, not {len(table.piles)}.")

    columns = [_cards(pile) for pile in table.piles]
    stock, waste = _cards(table.stock)[::-1], _cards(table.waste)
    face_down = [[text.strip()[-1].islower() for text in pile] for pile in table.piles]
    heights = _heights(table.foundations + table.foundation)
    home = [
        card_of(rank + 1, suit) for suit, height in enumerate(heights) for rank in range(height)
    ]
    checked_deck(chain(*columns, stock, waste, home))

    if list(map(len, columns)) == COLUMN_SIZES and len(stock) == STOCK_SIZE:
        one_case = len(set(chain(*face_down))) == 1
        if one_case or all(pile == [True] * n + [False] for n, pile in enumerate(face_down)):
            return Entry(deck_of(columns, stock))
    if len(stock + waste) > STOCK_SIZE:
        raise BadInput(
            f"The stock and the waste hold {len(stock + waste)} cards, "
            f"but only {STOCK_SIZE} are dealt to them."
        )
    hidden = tuple(map(_checked_hidden, COLUMNS, columns, face_down))
    return Entry(None, position=Position(Rules(1), stock, waste, heights, tuple(columns), hidden))


def _cards(texts: list[str]) -> tuple[Card, ...]:
    return tuple(map(parse_card, texts))


def _heights(foundations: list[str | list[str]]) -> tuple[int, ...]:
    """Each foundation is listed whole, or by its top card alone."""
    cards = _cards([*chain(*([part] if isinstance(part, str) else part for part in foundations))])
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


def _checked_hidden(column: int, cards: tuple[Card, ...], face_down: list[bool]) -> int:
    """How many cards lie face down, if play could have left the column so."""
    hidden, name = sum(face_down), f"Column {column + 1}"
    if any(face_down[hidden:]) or (cards and face_down[-1]):
        raise BadInput(
            f"{name} has a face-down card (a lower-case suit) that is uncovered or lies on "
            "a face-up one."
        )
    if hidden > column:
        raise BadInput(f"{name} has {hidden} face-down cards, but is dealt only {column}.")
    for under, over in pairwise(cards[hidden:]):
        if under not in PARENTS[over]:
            raise BadInput(
                f"{name} has {over} on {under}, both face up, which no move allows. "
                "A face-down card is written with a lower-case suit."
            )
    return hidden


def write_solvitaire(deck: Deck) -> str:
    opening = opening_position(deck, Rules(1))
    piles = [
        [*(rank_label(card) + card[1].lower() for card in column[:-1]), _face_up(column[-1])]
        for column in opening.columns
    ]
    stock = [_face_up(card) for card in reversed(opening.stock)]
    text = msgspec.json.encode({TABLEAU: piles, "stock": stock}).decode()
    return msgspec.json.format(text, indent=0)


def _face_up(card: Card) -> str:
    return rank_label(card) + card[1]
