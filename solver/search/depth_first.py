"""One depth-first run. It can stop at any moment: what it has proved stays in the table."""

from klondike.solver.jit.compiling import compiled, internal
from klondike.solver.jit.records import Records, Words
from klondike.solver.search.branching import NO_ROOM, Branch, list_branches
from klondike.solver.search.model import (
    REAL_GAME,
    SHARED_REACH,
    TRANSPOSITIONS,
    Game,
    Layout,
    State,
    is_won,
)
from klondike.solver.search.ordering import score_branches
from klondike.solver.search.path import (
    NO_GAME,
    Frame,
    Member,
    Run,
    Search,
    after_branch,
    effort_below,
    state_of,
    take_best_branch,
)
from klondike.solver.search.playing import play_forced_moves
from klondike.solver.search.relaxing import (
    accept_refutation,
    charge,
    leave_won_relaxation,
    relaxation_due,
    relaxed,
)
from klondike.solver.search.transpositions import WON, effort_in, key_of, probe, store

FOUND_WIN, PROVED_LOST, OUT_OF_POSITIONS, OUT_OF_ROOM = range(4)


@compiled
def explore(
    layouts: Records[Layout],
    runs: Records[Run],
    games: Records[Game],
    frames: Records[Frame],
    branches: Records[Branch],
    members: Records[Member],
    table: Words,
    allowance: int,
    seed: int,
) -> tuple[int, int]:
    """Search from frame 0. Returns the outcome and the number of positions expanded.

    The table needs a spare row for each position of the allowance. A win leaves its path in place.
    """
    layout, run = layouts[0], runs[0]
    run.depth = run.positions = run.members_end = 0
    search = Search(layout, run, games, frames, branches, members, table)
    game_id, state = REAL_GAME, state_of(frames[0])
    while True:
        # Step 1. Make the moves that need no choice.
        game = games[game_id]
        state = play_forced_moves(layout, game, state)

        # Step 2. Probe the transposition table.
        key = key_of(state.unmoved, state.foundations)
        entry = WON if is_won(game, state) else probe(table, key, game_id)

        # Step 3. A real win ends the search. A win in a relaxation proves nothing.
        if entry & WON:
            if game_id == REAL_GAME:
                return FOUND_WIN, run.positions
            leave_won_relaxation(search, game_id)

        # Step 4. Expand the position, unless it is known to be lost or is being searched already.
        elif state.reach & ~entry and not _is_in_open_component(search, game_id, state, key):
            if run.positions == allowance:
                _abandon_path(search)
                return OUT_OF_POSITIONS, run.positions
            if not _expand(search, game_id, state, key, entry, seed):
                return OUT_OF_ROOM, run.positions

        # Step 5. If the table says that a relaxation is lost, so is the position that it relaxes.
        elif game_id != frames[run.depth].game:
            accept_refutation(search, game_id, 0)

        # Step 6. Backtrack from the positions that have no move left.
        _backtrack(search)
        if not run.depth:
            return PROVED_LOST, run.positions

        # Step 7. Try the position in a relaxation if one is due, and otherwise its best move.
        frame = frames[run.depth]
        game_id = relaxation_due(search, frame)
        if game_id == NO_GAME:
            branch = take_best_branch(branches, frame)
            game_id, state = frame.game, after_branch(layout, frame, branch)
        else:
            state = relaxed(layout, games[game_id], state_of(frame))


@internal
def _starts_component(search: Search, game_id: int, state: State) -> bool:
    """Whether the step to here cannot be undone: only a free card can become unmoved again."""
    parent = search.frames[search.run.depth]
    moved_for_good = parent.unmoved & ~state.unmoved & ~search.games[game_id].free
    return parent.game != game_id or moved_for_good != 0


@internal
def _is_in_open_component(search: Search, game_id: int, state: State, key: int) -> bool:
    if _starts_component(search, game_id, state):
        return False
    for place in range(search.frames[search.run.depth].component, search.run.members_end):
        member = search.members[place]
        if member.key == key and not state.reach & ~member.reach:
            return True
    return False


@internal
def _expand(search: Search, game_id: int, state: State, key: int, entry: int, seed: int) -> bool:
    """Put a position on the path with its moves. False if there is no room."""
    layout, run, game = search.layout, search.run, search.games[game_id]
    if run.depth + 1 == len(search.frames) or run.members_end == len(search.members):
        return False
    member = search.members[run.members_end]
    member.key, member.reach = key, state.reach
    if layout.prunings & SHARED_REACH:
        # The waste matters only to the next card taken from it. So a position is won with a reach
        # only if it is won with one card of it, and cards that have lost need no second try.
        untried = state.reach & ~entry
        state = State(state.unmoved, state.foundations, state.anchors, state.talon, untried)

    parent, frame = search.frames[run.depth], search.frames[run.depth + 1]
    frame.unmoved, frame.foundations, frame.anchors, frame.talon, frame.reach = state
    frame.game, frame.untried = game_id, game.relaxations
    frame.entered = frame.relax_after = run.positions
    frame.earlier_effort = effort_in(entry)
    frame.is_component_root = _starts_component(search, game_id, state)
    frame.component = run.members_end if frame.is_component_root else parent.component
    run.members_end += 1
    run.depth += 1
    run.positions += 1

    frame.first = parent.end
    frame.end = list_branches(layout, game, state, search.branches, frame.first)
    if frame.end > frame.first + 1:
        score_branches(layout, game, state, search.branches, frame.first, frame.end, seed)
    return frame.end != NO_ROOM


@internal
def _backtrack(search: Search) -> None:
    """Only a finished component is stored as lost, so no entry rests on an open position."""
    run, frames = search.run, search.frames
    while run.depth and frames[run.depth].first == frames[run.depth].end:
        frame = frames[run.depth]
        if frame.is_component_root:
            if search.layout.prunings & TRANSPOSITIONS:
                for place in range(frame.component, run.members_end):
                    member = search.members[place]
                    store(search.table, member.key, frame.game, member.reach, 0)
            run.members_end = frame.component
        run.depth -= 1
        if frame.game != frames[run.depth].game:
            accept_refutation(search, frame.game, run.positions - frame.entered)


@internal
def _abandon_path(search: Search) -> None:
    """Nothing is proved about the path, but its cost tells the next run when to relax."""
    run, frames = search.run, search.frames
    for level in range(1, run.depth + 1):
        frame = frames[level]
        key = key_of(frame.unmoved, frame.foundations)
        store(search.table, key, frame.game, 0, effort_below(run, frame))
        if frame.game != frames[level - 1].game:
            charge(search.games[frame.game], run.positions - frame.entered, 0)
