"""What a win is worth."""

POINTS = {1: 1, 3: 2}


def score(moves: int, clock_ms: int) -> int:
    """The score of a win that took this many moves and milliseconds."""
    return 1000 + max(0, 10_000 - 10 * moves - 2 * (clock_ms // 1000))
