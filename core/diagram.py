"""A position as text, showing only what a player can see."""

from collections.abc import Callable
from itertools import zip_longest

from klondike.core.cards import Card
from klondike.core.piles import COLUMN_PILES, FOUNDATION_PILES, Piles, face_up

FACE_DOWN, EMPTY = "##", "--"


def position_text(position: Piles, paint: Callable[[Card], str] = str) -> str:
    """Lay the table out in rows. `paint` gives each face-up card's text, two cells wide."""
    tops = [face_up(position, pile)[-1:] for pile in FOUNDATION_PILES]
    waste = " ".join(map(paint, position.waste[-position.draw :])) or EMPTY
    foundations = " ".join(paint(top[0]) if top else EMPTY for top in tops)
    columns = [
        [FACE_DOWN] * hidden + [paint(card) for card in column[hidden:]] or [EMPTY]
        for column, hidden in zip(position.columns, position.hidden, strict=True)
    ]
    rows = [[f"{pile} " for pile in COLUMN_PILES], *zip_longest(*columns, fillvalue="  ")]
    heading = f"Stock {len(position.stock)}   Waste {waste}   Foundations {foundations}"
    if (redeals := position.redeals_left) is not None:
        heading += f"   {redeals} more pass{'es' * (redeals > 1)}" if redeals else "   Last pass"
    return "\n".join([heading, *("   ".join(row).rstrip() for row in rows)])
