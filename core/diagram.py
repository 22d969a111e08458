"""A position as text, showing only what a player can see."""

from collections.abc import Callable
from itertools import zip_longest

from klondike.core.cards import Card
from klondike.core.position import COLUMN_PILES, FOUNDATION_PILES, Position, face_up

FACE_DOWN, EMPTY = "##", "--"


def position_text(position: Position, paint: Callable[[Card], str] = str) -> str:
    """Lay the table out in rows. `paint` gives each face-up card's text, two cells wide."""
    tops = [face_up(position, pile)[-1:] for pile in FOUNDATION_PILES]
    waste = " ".join(map(paint, position.waste[-position.draw :])) or EMPTY
    foundations = " ".join(paint(top[0]) if top else EMPTY for top in tops)
    columns = [
        [FACE_DOWN] * hidden + [paint(card) for card in column[hidden:]] or [EMPTY]
        for column, hidden in zip(position.columns, position.hidden, strict=True)
    ]
    rows = [[f"{pile} " for pile in COLUMN_PILES], *zip_longest(*columns, fillvalue="  ")]
    return "\n".join(
        [
            f"Stock {len(position.stock)}   Waste {waste}   Foundations {foundations}",
            *("   ".join(row).rstrip() for row in rows),
        ]
    )
