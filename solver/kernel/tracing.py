"""The winning path of the real game, card by card."""

from klondike.core.cards import KING
from klondike.solver.kernel.bits import lowest_index
from klondike.solver.kernel.cards import ACES
from klondike.solver.kernel.compiling import compiled
from klondike.solver.kernel.exploring import play_move, state_of
from klondike.solver.kernel.model import REAL_GAME, Records, Words
from klondike.solver.kernel.playing import forced_card, play

GOES_UP = 64  # Added to a card's index in a step that ends on a foundation.


@compiled
def trace(
    layouts: Records, games: Records, frames: Records, moves: Records, depth: int, steps: Words
) -> int:
    """Write the steps of the path in `frames[: depth + 1]`, and return how many there are."""
    layout, game = layouts[0], games[REAL_GAME]
    state = state_of(frames[0])
    end = 0
    for level in range(depth + 1):
        frame = frames[level]
        if level:
            move = moves[frame.first - 1]
            links = (frame.home & ~move.home) | (frame.up & ~move.up)
            for rank in range(KING - 1, -1, -1):
                cards = links & ACES << rank
                while cards:
                    steps[end] = lowest_index(cards)
                    end += 1
                    cards &= cards - 1
            steps[end] = lowest_index(move.card) + GOES_UP * move.goes_up
            end += 1
            state = play_move(layout, frame, move)
        while True:
            card = forced_card(layout, game, state)
            if not card:
                break
            steps[end] = lowest_index(card) + GOES_UP
            end += 1
            state = play(layout, state, card, 1)
    return end
