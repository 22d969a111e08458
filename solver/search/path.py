"""The path of a depth-first run, from the root to the position in hand.

The path may pass from one game into an easier one, when that is consulted about a position.
"""

from typing import NamedTuple

from klondike.solver.jit.compiling import internal
from klondike.solver.search.model import Record, Records, State, Words, record
from klondike.solver.search.playing import play

NO_GAME = -1

# A position on the path. Frame 0 holds the root as it was given, and belongs to no game.
FRAME = record(
    *State._fields,
    "game",
    "first",  # Its untried moves are moves[first:end], and moves[first - 1] is being tried.
    "end",
    "circle",  # Where its circle begins in `circles`.
    "leads_circle",
    "entered",  # The run's count of positions when it was expanded.
    "earlier_effort",  # The positions that earlier runs spent below it.
    "unasked",  # The easier games in which it is not yet known to be won.
    "ask_after",  # None of them is due until the run's count of positions passes this.
)

MEMBER = record("key", "reach")  # Of a circle.
RUN = record("depth", "positions", "circles_end")


class Search(NamedTuple):
    layout: Record
    run: Record
    games: Records
    frames: Records
    moves: Records
    # A *circle* is a position and those met from it by moves that might be undone. They may lead
    # back to one another, so they wait here until the first of them is finished.
    circles: Records
    table: Words


@internal
def state_of(frame: Record) -> State:
    return State(frame.home, frame.up, frame.anchors, frame.talon, frame.reach)


@internal
def effort_below(run: Record, frame: Record) -> int:
    return int(frame.earlier_effort + run.positions - frame.entered)


@internal
def take_best_move(moves: Records, frame: Record) -> Record:
    """Remove the best of the untried moves, and leave it just before them."""
    best, top_score = frame.first, moves[frame.first].score
    for place in range(frame.first + 1, frame.end):
        if moves[place].score > top_score:
            best, top_score = place, moves[place].score
    taken, other = moves[frame.first], moves[best]
    taken.card, other.card = other.card, taken.card
    taken.goes_up, other.goes_up = other.goes_up, taken.goes_up
    taken.home, other.home = other.home, taken.home
    taken.up, other.up = other.up, taken.up
    other.score = taken.score
    frame.first += 1
    return taken


@internal
def after_move(layout: Record, frame: Record, move: Record) -> State:
    linked = State(move.home, move.up, frame.anchors, frame.talon, frame.reach)
    return play(layout, linked, move.card, move.goes_up)
