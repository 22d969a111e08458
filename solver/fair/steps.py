"""A plan card by card, without the moves that only the model had a use for.

The model sends each loose card up as soon as it can go, and takes it back when it needs to.
A person would leave it where it is.
"""

from klondike.core.cards import KING
from klondike.solver.fair.lookahead import Option
from klondike.solver.fair.model import (
    Stock,
    View,
    empty_columns,
    forced_card,
    lazy_cards,
    loose_cards,
    play,
    safe_beside,
    with_piles,
)
from klondike.solver.jit.bits import lowest_index
from klondike.solver.jit.cards import (
    ACES,
    INDEXES,
    first_gaps,
    foundation_tops,
    lowest,
    overloaded,
    suit_up_to,
    uncovered,
)
from klondike.solver.jit.compiling import internal
from klondike.solver.jit.records import Words

GOES_UP = INDEXES  # A step is a card's index, plus this unless the card goes to a column.
DROPPED = -1


@internal
def write_steps(stock: Stock, start: View, option: Option, steps: Words) -> int:
    """Returns the number of steps, of which some may be DROPPED."""
    view, end = start, 0
    for level in range(option.length, -1, -1):
        if level < option.length:
            card, goes_up, links = (
                option.path[level, 0],
                option.path[level, 1],
                option.path[level, 2],
            )
            for rank in range(KING - 1, -1, -1):  # Hosts come before the cards that lie on them.
                end = _append(steps, end, links & ACES << rank, 0)
            view = with_piles(view, view.talon & ~links, view.up & ~links)
            end = _append(steps, end, suit_up_to(card) & ~view.up if goes_up else card, goes_up)
            view = play(stock, view, card, goes_up)
        while not view.opened and forced_card(stock, view):
            end = _append(steps, end, forced_card(stock, view), 1)
            view = play(stock, view, forced_card(stock, view), 1)

    for rise in range(end - 2, -1, -1):
        step = steps[rise]
        if step >= GOES_UP:
            # The same card may come down again later, and then neither step is needed.
            fall = rise + 1
            while fall < end and steps[fall] != step - GOES_UP:
                fall += 1
            if _can_skip(stock, start, steps, end, rise, fall):
                steps[rise] = steps[fall] = DROPPED
    return end


@internal
def _append(steps: Words, end: int, cards: int, goes_up: int) -> int:
    while cards:
        steps[end] = lowest_index(cards) + GOES_UP * goes_up
        cards, end = cards ^ lowest(cards), end + 1
    return end


@internal
def _can_skip(stock: Stock, view: View, steps: Words, end: int, rise: int, fall: int) -> bool:
    """Whether the other steps are legal without these two, and a person would not miss them."""
    for place in range(end):
        if steps[place] == DROPPED or place == fall:
            continue
        card, loose = 1 << steps[place] % GOES_UP, loose_cards(view)
        if place == rise:
            is_lazy = card & lazy_cards(stock, view) != 0 and fall == end
            if not (is_lazy or card & loose & ~safe_beside(view.up)):
                return False
        elif steps[place] >= GOES_UP:
            if not card & first_gaps(view.up) & (view.talon | uncovered(loose, view.anchors)):
                return False
            view = play(stock, view, card, 1)
        else:
            if card & view.up & ~foundation_tops(view.up):
                return False
            view = play(stock, with_piles(view, view.talon, view.up & ~card), card, 0)
            if overloaded(loose_cards(view), view.anchors) or empty_columns(view) < 0:
                return False
    return True
