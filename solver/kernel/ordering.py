"""Which move to try first. The order changes the effort, never the verdict."""

from klondike.solver.kernel.bits import count, lowest_index
from klondike.solver.kernel.cards import (
    KINGS,
    both,
    children,
    either,
    first_gaps,
    parents,
    rank_of,
    suit_up_to,
    twins,
    uncovered,
    suit_of,
)
from klondike.solver.kernel.compiling import internal
from klondike.solver.kernel.model import Record, State, loose_cards, empty_columns


@internal
def score(layout: Record, game: Record, state: State, move: Record) -> int:
    w = game.weights
    card = move.card
    index = lowest_index(card)
    kind = either(card)
    stuck = state.home & ~game.lazy
    total = w[0] * count(state.home & ~move.home & ~game.free) + w[1] * count(state.up & ~move.up)
    if move.goes_up:
        total += w[2] * count(suit_up_to(card) & state.home & ~game.free & ~card)
        total += w[3] * count(children(kind) & stuck)
        total += w[4] * rank_of(card)
    else:
        total += w[5] * rank_of(card)
        if twins(card) & stuck:
            total += w[6]
    if card & state.anchors:
        under = count(layout.buried[index])
        total += w[7 + move.goes_up] + w[9] * under + (0 if under else w[10])
    elif card & state.home:
        total += w[11 + move.goes_up] + w[13] * count(state.talon & (layout.place[index] - 1))
        if not move.goes_up and children(kind) & state.anchors:
            total += w[14]
    else:
        total += w[15]
    return total
