"""One depth-first run. It can stop at any moment: what it has decided stays in the table."""

from klondike.solver.kernel.branching import NO_ROOM, list_moves
from klondike.solver.kernel.compiling import compiled, internal
from klondike.solver.kernel.model import (
    SHARED_REACH,
    Record,
    Records,
    State,
    Words,
    is_won,
    record,
)
from klondike.solver.kernel.ordering import score
from klondike.solver.kernel.playing import play, relax, settle
from klondike.solver.kernel.table import NOTE, WON, add_note, find_row, key_of

FOUND_WIN, PROVED_LOST, OUT_OF_POSITIONS, OUT_OF_ROOM = range(4)

# A position on the path. Frame 0 holds the root as it was given.
FRAME = record(
    *State._fields,
    "game",
    "first",  # Its untried moves are moves[first:end]; moves[first - 1] is being tried.
    "end",
    "circle",  # Where its circle begins in `circles`.
    "opens_circle",
    "consult_at",  # The count of positions at which to consult the guard.
)
_NEVER = 1 << 62


@internal
def state_of(frame: Record) -> State:
    return State(frame.home, frame.up, frame.anchors, frame.talon, frame.reach)


@internal
def play_move(layout: Record, frame: Record, move: Record) -> State:
    linked = State(move.home, move.up, frame.anchors, frame.talon, frame.reach)
    return play(layout, linked, move.card, move.goes_up)


@internal
def _take_best(moves: Records, frame: Record) -> Record:
    best = frame.first
    for other in range(frame.first + 1, frame.end):
        if moves[other].score > moves[best].score:
            best = other
    a, b = moves[frame.first], moves[best]
    a.card, b.card = b.card, a.card
    a.goes_up, b.goes_up = b.goes_up, a.goes_up
    a.home, b.home = b.home, a.home
    a.up, b.up = b.up, a.up
    a.score, b.score = b.score, a.score
    frame.first += 1
    return a


@compiled
def explore(
    layouts: Records,
    games: Records,
    frames: Records,
    moves: Records,
    circles: Words,
    table: Words,
    game_id: int,
    allowance: int,
    noise: int,
    seed: int,
) -> tuple[int, int, int]:
    """Search from frame 0. Returns the outcome, the positions expanded and the path's length."""
    layout = layouts[0]
    root = frames[0]
    root.game = -1
    root.end = 0
    state = state_of(root)
    if game_id:
        state = relax(layout, games[game_id], state)
    depth = positions = circled = 0
    while True:
        game, parent = games[game_id], frames[depth]
        state = settle(layout, game, state)
        key = key_of(state.home, state.up)
        note = WON if is_won(game, state) else table[find_row(table, key, game_id), NOTE]
        if note & WON:
            if not game_id:
                return FOUND_WIN, positions, depth
            while frames[depth].game == game_id:
                frame = frames[depth]
                add_note(table, key_of(frame.home, frame.up), game_id, WON)
                circled = frame.circle
                depth -= 1
            if not depth:
                return FOUND_WIN, positions, depth
        else:
            reach = state.reach & ~note
            if reach and not layout.rules & SHARED_REACH:
                reach = state.reach
            opens = parent.game != game_id or (parent.home ^ state.home) & ~game.free != 0
            if not opens:
                for place in range(parent.circle, circled):
                    if circles[place] == key:
                        reach = 0
            if reach:
                if positions == allowance:
                    return OUT_OF_POSITIONS, positions, depth
                if depth + 1 == len(frames) or circled == len(circles):
                    return OUT_OF_ROOM, positions, depth
                state = State(state.home, state.up, state.anchors, state.talon, reach)
                depth += 1
                frame = frames[depth]
                frame.home, frame.up, frame.anchors, frame.talon, frame.reach = state
                frame.game = game_id
                frame.opens_circle = opens
                frame.circle = circled if opens else parent.circle
                circles[circled] = key
                circled += 1
                frame.consult_at = positions + game.patience if game.guard else _NEVER
                positions += 1
                frame.first = parent.end
                frame.end = list_moves(layout, game, state, moves, frame.first)
                if frame.end == NO_ROOM:
                    return OUT_OF_ROOM, positions, depth
                if frame.end > frame.first + 1:
                    for place in range(frame.first, frame.end):
                        seed = seed * 6364136223846793005 + 1442695040888963407
                        moves[place].score = score(layout, game, state, moves[place]) + (
                            (seed >> 48) * noise >> 16
                        )
            elif parent.game != game_id:
                parent.first = parent.end

        while depth and frames[depth].first == frames[depth].end:
            frame = frames[depth]
            if frame.opens_circle:
                for place in range(frame.circle, circled):
                    add_note(table, circles[place], frame.game, frame.reach)
                circled = frame.circle
            depth -= 1
            if frames[depth].game != frame.game:
                frames[depth].first = frames[depth].end
        if not depth:
            return PROVED_LOST, positions, depth

        frame = frames[depth]
        game_id = frame.game
        if positions > frame.consult_at:
            frame.consult_at = _NEVER
            game_id = games[game_id].guard
            state = relax(layout, games[game_id], state_of(frame))
        else:
            state = play_move(layout, frame, _take_best(moves, frame))
