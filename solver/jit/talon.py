"""Which cards of the talon can be brought to the top of the waste."""

import numpy as np

from klondike.solver.jit.bits import leading_zeros
from klondike.solver.jit.compiling import internal
from klondike.solver.jit.model import NO_TALON_CARD, TALON_SIZE, Record

# Sets of places are looked up a byte at a time, which spares the processor a loop to mispredict.
_BYTES = [[1 << bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]
_THIRDS = np.array([[sum(bits[skip::3]) for bits in _BYTES] for skip in range(3)], np.int16)
_NEXT_SKIP = np.array([[(skip - len(bits)) % 3 for bits in _BYTES] for skip in range(3)], np.int8)


@internal
def last_place(talon: int) -> int:
    return 1 << (63 - leading_zeros(talon)) if talon else 0


@internal
def every_third(places: int, skip: int) -> int:
    """Every third of the places, after skipping the first 0, 1 or 2."""
    chosen = 0
    for shift in range(0, TALON_SIZE, 8):
        byte = places >> shift & 255
        chosen |= _THIRDS[skip, byte] << shift
        skip = _NEXT_SKIP[skip, byte]
    return chosen


@internal
def fresh_reach(layout: Record, talon: int) -> int:
    """The reach of a pass that starts from an empty waste."""
    if layout.draw == 1:
        return talon | NO_TALON_CARD
    return every_third(talon, 2) | last_place(talon) | NO_TALON_CARD


@internal
def reach_with_waste(layout: Record, talon: int, waste: int) -> int:
    """The reach of the rest of this pass and of all later ones."""
    rest = every_third(last_place(waste) | (talon & ~waste), 0) if waste else 0
    return rest | fresh_reach(layout, talon)


@internal
def cards_at(layout: Record, places: int) -> int:
    cards = 0
    for byte in range(TALON_SIZE // 8):
        cards |= layout.talon[256 * byte + (places >> 8 * byte & 255)]
    return cards


@internal
def set_talon_card(layout: Record, place: int, card: int) -> None:
    """Enter a card in the table behind `cards_at`. The places must come in order."""
    start, bit = 256 * (place // 8), 1 << place % 8
    for earlier in range(bit):
        layout.talon[start + bit + earlier] = layout.talon[start + earlier] | card
