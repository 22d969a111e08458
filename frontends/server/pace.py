"""Whether a person could have made a game's moves in their time."""

from collections.abc import Sequence

from klondike.store.rankings.rhythm import TimedMove

# Eight moves a second, kept up, is about as fast as a hand can tap in one place.
FASTEST_MOVE_MS = 125
# For a while the stock can be turned faster, with two fingers or with a key and the mouse.
_FASTEST_TURN_MS = 50
# Taps that queue while a kernel is busy are all timed at the moment it gets to them.
_LONGEST_BURST_MS = 20 * FASTEST_MOVE_MS


def too_fast(moves: Sequence[TimedMove], clock: int) -> tuple[int, int] | None:
    """The moves and milliseconds of a stretch that no hand could play; None if there is none.

    A leaky bucket judges every window of the game at once.
    """
    if clock < len(moves) * FASTEST_MOVE_MS:
        return len(moves), clock
    first = ahead = last_clock = 0
    for place, move in enumerate(moves):
        ahead -= move.clock - last_clock
        if ahead <= 0:
            first, ahead = place, 0
        # Redo repeats while its key is held, and can only make again what a hand has made.
        if not move.redone:
            ahead += FASTEST_MOVE_MS if move.moves_a_card else _FASTEST_TURN_MS
        if ahead > _LONGEST_BURST_MS:
            return place - first + 1, move.clock - moves[first].clock
        last_clock = move.clock
    return None
