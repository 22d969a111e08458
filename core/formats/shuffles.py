"""The shuffles behind other programs' deal numbers."""

import math
import random
from collections.abc import Callable
from typing import NamedTuple

from klondike.core.cards import RANKS, Card
from klondike.core.deals import Deck
from klondike.core.formats.layout import deck_of
from klondike.core.moves import COLUMNS

_FIRST_PYSOL_TWISTER = 32000
_GREENFELT_MODULUS = 2**31 - 1


def _by_suit(suits: str) -> list[Card]:
    return [rank + suit for suit in suits for rank in RANKS]


def _swap(cards: list[Card], one: int, other: int) -> None:
    cards[one], cards[other] = cards[other], cards[one]


def _pysol(number: int) -> Deck:
    if number < _FIRST_PYSOL_TWISTER:
        cards, state = [rank + suit for rank in RANKS for suit in "CDHS"], number
        for place in range(51, 0, -1):
            state = (state * 214013 + 2531011) % 2**31
            _swap(cards, place, (state >> 16) % (place + 1))
    else:
        cards, twister = _by_suit("CSHD"), random.Random(number)
        for place in range(51, 0, -1):
            _swap(cards, place, int(twister.random() * (place + 1)))

    columns: list[list[Card]] = [[] for _ in COLUMNS]
    # Six face-down rows and then the face-up one, each from right to left.
    for leftmost in (*COLUMNS[1:], 0):
        for column in reversed(columns[leftmost:]):
            column.append(cards.pop())
    return deck_of(columns, cards[::-1])


def _greenfelt(number: int) -> Deck:
    cards = _by_suit("CDHS")
    for place in list(range(52)) * 7:
        number = number * 16807 % _GREENFELT_MODULUS
        _swap(cards, place, number % 52)
    return tuple(reversed(cards))


def _microsoft(number: int) -> Deck:
    cards = _by_suit("SHCD")
    for place in range(51, 0, -1):
        number, other = divmod(number, place + 1)
        _swap(cards, place, other)
    return tuple(reversed(cards))


class Shuffle(NamedTuple):
    deck: Callable[[int], Deck]
    first: int
    last: int


SHUFFLES = {
    "pysol": Shuffle(_pysol, 1, 10**20),
    "greenfelt": Shuffle(_greenfelt, 0, 2**32 - 1),
    "microsoft": Shuffle(_microsoft, 0, math.factorial(52) - 1),
}
