"""When to ask an easier game about a position. If that game is lost, so is the position.

Which easier game sees a deal's obstacle differs from deal to deal, so each keeps an account. It is
asked once a position has cost a fraction of what that game has needed for each refutation.
"""

from klondike.solver.jit.bits import lowest_index
from klondike.solver.jit.compiling import internal
from klondike.solver.search.model import Record
from klondike.solver.search.path import NO_GAME, Search, effort_below
from klondike.solver.search.table import WON, add_note, key_of

EAGERNESS = 16  # The fraction is one over this.
_NEVER = 1 << 62


@internal
def game_to_ask(search: Search, frame: Record) -> int:
    """The easier game that is due to be asked about a position, or NO_GAME."""
    if search.run.positions <= frame.ask_after:
        return NO_GAME
    soonest, least_patience = NO_GAME, _NEVER
    parent = search.frames[search.run.depth - 1]
    moved = (parent.home ^ frame.home) | (parent.up ^ frame.up)
    won_before = ~parent.unasked if parent.game == frame.game else 0
    unasked = frame.unasked
    while unasked:
        game_id = lowest_index(unasked)
        unasked &= unasked - 1
        game = search.games[game_id]
        if won_before >> game_id & 1 and not moved & ~game.free:
            frame.unasked ^= 1 << game_id  # Moves of its free cards do not change that game.
        elif game.patience < least_patience:
            soonest, least_patience = game_id, game.patience
    wait = least_patience - effort_below(search.run, frame)
    frame.ask_after = search.run.positions + wait
    return soonest if wait < 0 else NO_GAME


@internal
def charge(game: Record, spent: int, refuted: int) -> None:
    game.spent += spent + 1  # Even an answer from the table takes time.
    game.refuted += refuted
    game.patience = game.spent // (EAGERNESS * (game.refuted + 1))


@internal
def accept_refutation(search: Search, game_id: int, spent: int) -> None:
    """An easier game is lost from the position in hand, so none of its moves needs trying."""
    frame = search.frames[search.run.depth]
    frame.first = frame.end
    charge(search.games[game_id], spent, 1)


@internal
def leave_won_game(search: Search, game_id: int) -> None:
    """An easier game is won: note that, and go back to the position that asked."""
    run, frames, game = search.run, search.frames, search.games[game_id]
    spent = 0
    while frames[run.depth].game == game_id:
        frame = frames[run.depth]
        add_note(search.table, key_of(frame.home, frame.up), game_id, WON, 0)
        run.circles_end, spent = frame.circle, run.positions - frame.entered
        run.depth -= 1
    charge(game, spent, 0)

    # The win also holds in games easier still, and from the positions that led here.
    level = run.depth
    while frames[level].unasked >> game_id & 1:
        frames[level].unasked &= ~(game.easier | 1 << game_id)
        level -= 1
