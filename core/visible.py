"""What a player can see of a position, and the positions that look the same."""

from random import Random
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from klondike.core.cards import Card
from klondike.core.house_rules import Rules
from klondike.core.moves import Move
from klondike.core.piles import Piles
from klondike.core.rules import legal_moves

_Position = TypeVar("_Position", bound=Piles)


class Visible(Struct, frozen=True, gc=False):
    """The fields of a position, with None for each card that the player has not seen."""

    rules: Rules
    stock: tuple[Card | None, ...]
    waste: tuple[Card, ...]
    foundations: tuple[int, ...]
    columns: tuple[tuple[Card | None, ...], ...]
    hidden: tuple[int, ...]
    redeals_left: int | None
    legal_moves: tuple[Move, ...]

    @property
    def draw(self) -> int:
        return self.rules.draw

    @property
    def passes(self) -> int | None:
        return self.rules.passes


def visible(position: Piles, stock_seen: bool) -> Visible:
    """The player remembers the whole waste, since each of its cards was turned up."""
    piles = zip(position.columns, position.hidden, strict=True)
    return Visible(
        position.rules,
        position.stock if stock_seen else (None,) * len(position.stock),
        position.waste,
        position.foundations,
        tuple((None,) * hidden + column[hidden:] for column, hidden in piles),
        position.hidden,
        position.redeals_left,
        tuple(legal_moves(position)),
    )


def reshuffled(position: _Position, random: Random, stock_seen: bool) -> _Position:
    """The position with its unseen cards dealt again at random among their places."""
    piles = list(zip(position.columns, position.hidden, strict=True))
    unseen = [card for column, hidden in piles for card in column[:hidden]]
    unseen += () if stock_seen else position.stock
    # Sorted first, so that even a known seed tells nothing of how the cards really lie.
    unseen.sort()
    random.shuffle(unseen)
    columns = tuple(
        (*(unseen.pop() for _ in range(hidden)), *column[hidden:]) for column, hidden in piles
    )
    return replace(position, columns=columns, stock=position.stock if stock_seen else tuple(unseen))
