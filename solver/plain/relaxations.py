"""Games that allow every real move and some more. If one of them is lost, so is the real game.

A *free* card is left out of the talon. It may serve as a parent wherever it fits, goes up when a
higher card of its suit does, and is taken back when nothing needs it. Strike the free cards out
of a real win, and what is left is a win of the relaxation.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from klondike.core.cards import IS_RED, RANK, Card
from klondike.core.house_rules import Rules
from klondike.core.position import Position

_RANK_WINDOWS = (range(1, 8), range(7, 14), range(1, 14))
_PREFIXES = (6, 12, 18)


class Relaxation(NamedTuple):
    position: Position
    free: frozenset[Card]


def without_limit(position: Position, draw: int | None = None) -> Position:
    """The same table with no limit on passes. In Draw 1, every talon card is then in reach."""
    return replace(position, rules=Rules(draw or position.draw), redeals=0)


def relaxations(position: Position) -> Iterator[Relaxation]:
    """Some that each keep a different part of the talon, those with the fewest states first."""
    talon = position.waste + position.stock
    any_order = without_limit(position, draw=1)
    yield Relaxation(any_order, frozenset(talon))

    # Black Aces, red Twos, black Threes and so on lie only on each other, as do the rest.
    for ranks in _RANK_WINDOWS:
        for chain in (0, 1):
            kept = (c for c in talon if RANK[c] in ranks and (RANK[c] + IS_RED[c]) % 2 == chain)
            yield Relaxation(any_order, frozenset(talon).difference(kept))

    if position.draw == 3:
        # Later cards cannot shift the triples of earlier ones. A draw that runs past the cards
        # that are kept stops at the last of them here, which only adds a card to the reach.
        for size in _PREFIXES:
            if size < len(talon):
                yield Relaxation(without_limit(position), frozenset(talon[size:]))
