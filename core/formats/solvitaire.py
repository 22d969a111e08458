"""Solvitaire's JSON, for a fresh deal or a position in mid-game."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import msgspec

from klondike.core.cards import Card, parse_card, rank_label
from klondike.core.deals import Deck
from klondike.core.errors import BadInput, quoted
from klondike.core.formats.entry import Entry
from klondike.core.formats.layout import COLUMN_SIZES, STOCK_SIZE, entry_of
from klondike.core.house_rules import Rules
from klondike.core.moves import COLUMNS
from klondike.core.position import opening_position

TABLEAU = "tableau piles"
# Piles that Solvitaire has for other games.
_FOREIGN_PILES = ("cells", "reserve", "hole", "sequences", "accordion")
_NUMBERED = {"1": "A", "11": "J", "12": "Q", "13": "K"}


class _Table(msgspec.Struct):
    piles: list[list[str]] = msgspec.field(name=TABLEAU)
    stock: list[str] = []
    waste: list[str] = []
    foundations: list[str | list[str]] = []
    foundation: list[str | list[str]] = []


def read_solvitaire(record: dict[str, Any]) -> Entry:
    """A deck if no card has moved yet; otherwise a position."""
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
    face_down = [[text.strip()[-1].islower() for text in pile] for pile in table.piles]
    hidden = list(map(sum, face_down))
    if list(map(len, columns)) == COLUMN_SIZES and len(table.stock) == STOCK_SIZE:
        # Some files give a fresh deal with all its suits in one case.
        hidden = list(COLUMNS) if len(set(chain(*face_down))) == 1 else hidden
    for column, downs in enumerate(face_down, 1):
        if downs != sorted(downs, reverse=True):
            raise BadInput(
                f"Column {column} has a face-down card (a lower-case suit) that lies on "
                "a face-up one."
            )
    parts = table.foundations + table.foundation
    up = _cards(chain(*([part] if isinstance(part, str) else part for part in parts)))
    return entry_of(columns, hidden, _cards(table.stock)[::-1], _cards(table.waste), up)


def _cards(texts: Iterable[str]) -> list[Card]:
    """A rank may be a number, from 1 for the Ace to 13 for the King."""
    return [parse_card(_NUMBERED.get(text[:-1], text[:-1]) + text[-1:]) for text in texts]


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
