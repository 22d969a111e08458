"""Which cards of the talon can be brought to the top of the waste."""

from klondike.solver.kernel.bits import leading_zeros, lowest_index
from klondike.solver.kernel.cards import lowest
from klondike.solver.kernel.compiling import internal
from klondike.solver.kernel.model import NO_TALON_CARD, Record


@internal
def last_place(talon: int) -> int:
    return 1 << (63 - leading_zeros(talon)) if talon else 0


@internal
def every_third(places: int) -> int:
    """The first of the places, the fourth, the seventh and so on."""
    chosen = 0
    while places:
        chosen |= lowest(places)
        places &= places - 1
        places &= places - 1
        places &= places - 1
    return chosen


@internal
def fresh_reach(layout: Record, talon: int) -> int:
    """The reach of a pass that starts from an empty waste."""
    if layout.draw == 1:
        return talon | NO_TALON_CARD
    from_third = talon & (talon - 1)
    from_third &= from_third - 1
    return every_third(from_third) | last_place(talon) | NO_TALON_CARD


@internal
def reach_with_waste(layout: Record, talon: int, waste: int) -> int:
    """The reach of the rest of this pass and of all later ones."""
    rest = every_third(last_place(waste) | (talon & ~waste)) if waste else 0
    return rest | fresh_reach(layout, talon)


@internal
def cards_at(layout: Record, places: int) -> int:
    cards = 0
    places &= ~NO_TALON_CARD
    while places:
        cards |= layout.talon[lowest_index(places)]
        places &= places - 1
    return cards
