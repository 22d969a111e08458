"""The winning path of the real game, card by card."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from klondike.core.cards import KING, Card
from klondike.solver.jit.bits import lowest_index
from klondike.solver.jit.cards import ACES, INDEX, INDEXES
from klondike.solver.jit.compiling import compiled
from klondike.solver.jit.records import Records
from klondike.solver.search.branching import Branch
from klondike.solver.search.model import REAL_GAME, Game, Layout
from klondike.solver.search.path import Frame, Run, after_branch, state_of
from klondike.solver.search.playing import forced_card, play

Step: TypeAlias = tuple[Card, bool]  # A card, and whether it goes up rather than to a column.

_GOES_UP = INDEXES
STEPS: dict[int, Step] = {
    index + _GOES_UP * to_foundation: (card, to_foundation)
    for card, index in INDEX.items()
    for to_foundation in (False, True)
}


@compiled
def trace(
    layouts: Records[Layout],
    runs: Records[Run],
    games: Records[Game],
    frames: Records[Frame],
    branches: Records[Branch],
    steps: NDArray[np.uint8],
) -> int:
    """Write the path as keys of STEPS, links and forced cards included. Returns their number."""
    layout, game = layouts[0], games[REAL_GAME]
    state = state_of(frames[0])
    end = 0
    for level in range(runs[0].depth + 1):
        frame = frames[level]
        if level:
            branch = branches[frame.first - 1]
            links = (frame.unmoved & ~branch.unmoved) | (frame.foundations & ~branch.foundations)
            for rank in range(KING - 1, -1, -1):  # Hosts come before the cards that lie on them.
                cards = links & ACES << rank
                while cards:
                    steps[end] = lowest_index(cards)
                    end += 1
                    cards &= cards - 1
            steps[end] = lowest_index(branch.card) + _GOES_UP * branch.to_foundation
            end += 1
            state = after_branch(layout, frame, branch)
        while True:
            card = forced_card(layout, game, state)
            if not card:
                break
            steps[end] = lowest_index(card) + _GOES_UP
            end += 1
            state = play(layout, state, card, True)
    return end
