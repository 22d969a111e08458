"""One depth-first run. It can stop at any moment: what it has proved stays in the table."""

from klondike.solver.jit.compiling import compiled, internal
from klondike.solver.search.branching import NO_ROOM, list_moves
from klondike.solver.search.consulting import (
    accept_refutation,
    charge,
    game_to_ask,
    leave_won_game,
)
from klondike.solver.search.model import (
    REAL_GAME,
    SHARED_REACH,
    TRANSPOSITIONS,
    Records,
    State,
    Words,
    is_won,
)
from klondike.solver.search.ordering import score_moves
from klondike.solver.search.path import (
    NO_GAME,
    Search,
    after_move,
    effort_below,
    state_of,
    take_best_move,
)
from klondike.solver.search.playing import relax, settle
from klondike.solver.search.table import WON, add_note, effort_in, key_of, read_note

FOUND_WIN, PROVED_LOST, OUT_OF_POSITIONS, OUT_OF_ROOM = range(4)


@compiled
def explore(
    layouts: Records,
    runs: Records,
    games: Records,
    frames: Records,
    moves: Records,
    circles: Records,
    table: Words,
    allowance: int,
    seed: int,
) -> tuple[int, int]:
    """Search from frame 0. Returns the outcome and the number of positions expanded.

    The table needs a spare row for each position of the allowance. A win leaves its path in place.
    """
    layout, run = layouts[0], runs[0]
    run.depth = run.positions = run.circles_end = 0
    search = Search(layout, run, games, frames, moves, circles, table)
    game_id, state = REAL_GAME, state_of(frames[0])
    while True:
        game = games[game_id]
        state = settle(layout, game, state)
        key = key_of(state.home, state.up)
        note = WON if is_won(game, state) else read_note(table, key, game_id)
        if note & WON:
            if game_id == REAL_GAME:
                return FOUND_WIN, run.positions
            leave_won_game(search, game_id)
        elif state.reach & ~note and not _in_circle(search, game_id, state, key):
            if run.positions == allowance:
                _abandon_path(search)
                return OUT_OF_POSITIONS, run.positions
            if not _expand(search, game_id, state, key, note, seed):
                return OUT_OF_ROOM, run.positions
        elif game_id != frames[run.depth].game:
            accept_refutation(search, game_id, 0)

        _back_out_of_lost_positions(search)
        if not run.depth:
            return PROVED_LOST, run.positions

        frame = frames[run.depth]
        game_id = game_to_ask(search, frame)
        if game_id == NO_GAME:
            game_id, state = frame.game, after_move(layout, frame, take_best_move(moves, frame))
        else:
            state = relax(layout, games[game_id], state_of(frame))


@internal
def _leads_circle(search: Search, game_id: int, state: State) -> bool:
    """Whether the step to here cannot be undone: only free cards ever go home again."""
    parent = search.frames[search.run.depth]
    left_home = parent.home & ~state.home & ~search.games[game_id].free
    return bool(parent.game != game_id or left_home != 0)


@internal
def _in_circle(search: Search, game_id: int, state: State, key: int) -> bool:
    if _leads_circle(search, game_id, state):
        return False
    for place in range(search.frames[search.run.depth].circle, search.run.circles_end):
        member = search.circles[place]
        if member.key == key and not state.reach & ~member.reach:
            return True
    return False


@internal
def _expand(search: Search, game_id: int, state: State, key: int, note: int, seed: int) -> bool:
    """Put a position on the path with its moves. False if there is no room."""
    layout, run, game = search.layout, search.run, search.games[game_id]
    if run.depth + 1 == len(search.frames) or run.circles_end == len(search.circles):
        return False
    member = search.circles[run.circles_end]
    member.key, member.reach = key, state.reach
    if layout.prunings & SHARED_REACH:
        # The waste matters only to the next card taken from it, so each card is tried only once.
        state = State(state.home, state.up, state.anchors, state.talon, state.reach & ~note)

    parent, frame = search.frames[run.depth], search.frames[run.depth + 1]
    frame.home, frame.up, frame.anchors, frame.talon, frame.reach = state
    frame.game, frame.unasked = game_id, game.easier
    frame.entered = frame.ask_after = run.positions
    frame.earlier_effort = effort_in(note)
    frame.leads_circle = _leads_circle(search, game_id, state)
    frame.circle = run.circles_end if frame.leads_circle else parent.circle
    run.circles_end += 1
    run.depth += 1
    run.positions += 1

    frame.first = parent.end
    frame.end = list_moves(layout, game, state, search.moves, frame.first)
    if frame.end > frame.first + 1:
        score_moves(layout, game, state, search.moves, frame.first, frame.end, seed)
    return bool(frame.end != NO_ROOM)


@internal
def _back_out_of_lost_positions(search: Search) -> None:
    run, frames = search.run, search.frames
    while run.depth and frames[run.depth].first == frames[run.depth].end:
        frame = frames[run.depth]
        if frame.leads_circle:
            if search.layout.prunings & TRANSPOSITIONS:
                for place in range(frame.circle, run.circles_end):
                    member = search.circles[place]
                    add_note(search.table, member.key, frame.game, member.reach, 0)
            run.circles_end = frame.circle
        run.depth -= 1
        if frame.game != frames[run.depth].game:
            accept_refutation(search, frame.game, run.positions - frame.entered)


@internal
def _abandon_path(search: Search) -> None:
    """Nothing is proved about the path, but its cost tells the next run when to consult."""
    run, frames = search.run, search.frames
    for level in range(1, run.depth + 1):
        frame = frames[level]
        key = key_of(frame.home, frame.up)
        add_note(search.table, key, frame.game, 0, effort_below(run, frame))
        if frame.game != frames[level - 1].game:
            charge(search.games[frame.game], run.positions - frame.entered, 0)
