"""Difficulty: how often a sensible player, who cannot see face-down cards, wins a deal."""

from klondike.core.position import Position

DIFFICULTIES = ("easy", "medium", "hard")
GAMES = 1000

# For each mode, the fewest wins that make a deal easy and medium: about a third of its pool each.
_FEWEST_WINS = {1: (800, 200), 3: (150, 10)}


def difficulty_of(position: Position) -> str:
    """The difficulty of a winnable position, beside others of its mode."""
    wins = sensible_wins(position)
    return DIFFICULTIES[sum(wins < fewest for fewest in _FEWEST_WINS[position.draw])]


def win_rate(wins: int) -> float:
    return wins / GAMES


def sensible_wins(position: Position) -> int:
    """How many of GAMES seeded games from this position the sensible player wins."""
    import numpy as np

    from klondike.solver.lines.beam.moves import MOST_MOVES
    from klondike.solver.lines.beam.packing import layout_of, state_of
    from klondike.solver.pools.casual_player import count_wins

    start = np.array(state_of(position, position), np.int64)
    moves = np.zeros(MOST_MOVES, np.int64)
    return count_wins(layout_of(position), start, GAMES, start.copy(), moves)
