"""The talon: the waste and the stock as one row of cards, which draws only move along."""

from collections.abc import Iterator

from msgspec.structs import replace

from klondike.core.cards import Card
from klondike.core.moves import DRAW, REDEAL, Move
from klondike.core.position import Position


def in_step(position: Position) -> bool:
    """Whether a fresh pass through the stock comes by this position, so that draws lose nothing."""
    return not position.stock or len(position.waste) % position.draw == 0


def rewound(position: Position) -> Position:
    """The position at the start of a fresh pass through the stock."""
    return replace(position, stock=position.waste + position.stock, waste=())


def within_reach(position: Position) -> Iterator[tuple[Card, list[Move]]]:
    """Each card that can come to the top of the waste, nearest first, and the turns it takes."""
    talon = position.waste + position.stock
    place = len(position.waste)
    turns: list[Move] = []
    passed = set()
    while place not in passed:
        passed.add(place)
        if place:
            yield talon[place - 1], turns
        if place == len(talon):
            place, turns = 0, [*turns, REDEAL]
        else:
            place, turns = min(place + position.draw, len(talon)), [*turns, DRAW]


def turns_to(position: Position, card: Card) -> list[Move] | None:
    """The draws and redeals after which a card is not buried in the talon; None if none do it."""
    if card not in position.stock and card not in position.waste:
        return []
    return next((turns for top, turns in within_reach(position) if top == card), None)
