"""A sensible player who cannot see face-down cards, never undoes and never takes a card down."""

from klondike.solver.jit.compiling import compiled, internal
from klondike.solver.lines.beam.moves import (
    copy_state,
    list_moves,
    make_move,
    source_of,
    target_of,
    turns_of,
)
from klondike.solver.lines.beam.packing import (
    ALL_CARDS,
    CARD_MASK,
    FOUNDATION,
    FROM_TALON,
    HIDDEN_SHIFT,
    UP,
    Words,
)

_PATIENCE = 300


@compiled
def count_wins(layout: Words, start: Words, games: int, state: Words, moves: Words) -> int:
    """How many of `games` the player wins. Each choice is its merit plus a seeded 0 to 63."""
    wins, random = 0, 1
    for _ in range(games):
        copy_state(start, state)
        for _ in range(_PATIENCE):
            chosen, best = -1, -1
            for index in range(list_moves(layout, state, moves)):
                if source_of(moves[index]) != FOUNDATION:
                    random = random * 6364136223846793005 + 1442695040888963407
                    merit = _merit(state, moves[index]) + (random >> 58 & 63)
                    if merit > best:
                        chosen, best = moves[index], merit
            if chosen < 0:
                break
            make_move(layout, state, chosen)
        wins += state[UP] == ALL_CARDS
    return wins


@internal
def _merit(state: Words, move: int) -> int:
    """Turn up cards, in the deepest column first; then clear a column; then use the talon."""
    source, goes_up = source_of(move), target_of(move) == FOUNDATION
    if source == FROM_TALON:
        return max(200 - 8 * turns_of(move), 100) + 16 * goes_up
    whole_run = (state[source] & ALL_CARDS) >> (move & CARD_MASK) == 1
    hidden: int = state[source] >> HIDDEN_SHIFT
    if whole_run:
        return 270 + 12 * hidden if hidden else 210
    return 130 if goes_up else 0
