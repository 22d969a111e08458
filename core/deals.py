"""Deals: orders of the 52 cards, and the numbers that name them."""

import struct
from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct

from klondike.core.cards import CARDS, RANK, Card
from klondike.core.errors import BadInput, quoted

Deck: TypeAlias = tuple[Card, ...]

LAST_DEAL = 2**63 - 1
MODES = (1, 3)

# A shuffle's 51 random numbers are made at once, each in its own 128 bits of one integer.
_LANES = sum(1 << 128 * lane for lane in range(51))
_LOW_HALVES = (2**64 - 1) * _LANES
_INCREMENTS = sum((lane + 1) * 0x9E3779B97F4A7C15 << 128 * lane for lane in range(51))
_LANE_LAYOUT = struct.Struct("<" + "Q8x" * 51)


class Deal(Struct, frozen=True):
    """A deck in dealing order, and its number if it was asked for by one."""

    deck: Deck
    number: int | None = None


def numbered_deal(number: int) -> Deal:
    """The deal that a number names. This must never change: numbers are stored and shared."""
    if isinstance(number, bool) or not isinstance(number, int) or not 0 <= number <= LAST_DEAL:
        raise BadInput(
            f"A deal number is a whole number from 0 to {LAST_DEAL}, not {quoted(number)}."
        )
    cards = list(CARDS)
    for place, random in zip(range(51, 0, -1), _splitmix64(number), strict=True):
        other = random % (place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    return Deal(tuple(cards), number)


def _splitmix64(seed: int) -> tuple[int, ...]:
    """The start of the SplitMix64 sequence, which unlike `random` is the same in every Python."""
    mixed = (seed * _LANES + _INCREMENTS) & _LOW_HALVES
    mixed = ((mixed ^ mixed >> 30) & _LOW_HALVES) * 0xBF58476D1CE4E5B9 & _LOW_HALVES
    mixed = ((mixed ^ mixed >> 27) & _LOW_HALVES) * 0x94D049BB133111EB & _LOW_HALVES
    return _LANE_LAYOUT.unpack((mixed ^ mixed >> 31).to_bytes(_LANE_LAYOUT.size, "little"))


def checked_deck(cards: Iterable[Card]) -> Deck:
    """The cards as a deck, if they are each of the 52 once."""
    deck = tuple(cards)
    if len(deck) == len(CARDS) and RANK.keys() == set(deck):
        return deck
    counts = Counter(deck)
    faults = [f"it holds {len(deck)} cards, not 52"] if len(deck) != len(CARDS) else []
    faults += [f"{quoted(card)} is not a card" for card in counts if card not in RANK][:3]
    faults += [
        f"{card} appears {'twice' if count == 2 else f'{count} times'}"
        for card, count in counts.items()
        if count > 1 and card in RANK
    ][:3]
    missing = [card for card in CARDS if card not in counts]
    if 0 < len(missing) <= 4:
        faults.append(f"it lacks {' '.join(missing)}")
    raise BadInput(f"The deck is damaged: {'; '.join(faults)}.")


def checked_mode(draw: int) -> int:
    """The number of cards a draw turns, if it is one that Klondike is played with."""
    if isinstance(draw, bool) or draw not in MODES:
        raise BadInput(f"The mode is draw 1 or draw 3, not {quoted(draw)}.")
    return int(draw)
