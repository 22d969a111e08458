"""The moves that the search chooses between.

Cards are never taken down from a foundation, and lazy cards never played to a column, for their
own sake. They are *links*: they come as part of the move that needs them for a place.
"""

from klondike.solver.jit.bits import count
from klondike.solver.jit.cards import (
    FIRST_TWINS,
    KINGS,
    both,
    children,
    either,
    first_gaps,
    foundation_tops,
    lowest,
    overloaded,
    parents,
    suit_of,
    uncovered,
)
from klondike.solver.jit.compiling import internal
from klondike.solver.search.model import (
    EAGER_FOUNDATIONS,
    IDLE_COLUMNS,
    LAZY_TAKE_BACKS,
    Record,
    Records,
    State,
    empty_columns,
    loose_cards,
)
from klondike.solver.search.playing import exchangeable, rising_freely, safe_cards
from klondike.solver.search.reach import cards_at

NO_ROOM = -1
# Unfinished chains of links wait at the end of the move list. Each link leaves at most one.
_WAITING_ROOM = 64


@internal
def list_moves(layout: Record, game: Record, state: State, moves: Records, end: int) -> int:
    """Append the position's moves to `moves[:end]`. Returns the new end, or NO_ROOM."""
    home, up, anchors = state.home, state.up, state.anchors
    loose = loose_cards(home, up)
    on_top = uncovered(loose, anchors)
    spaces = empty_columns(layout, home, loose)
    in_reach = cards_at(layout, state.reach)
    links = (up | (home & game.lazy)) & ~safe_cards(layout, game, state)
    movers = in_reach | anchors
    waiting_kings = KINGS & (links | movers)
    if not layout.prunings & LAZY_TAKE_BACKS:
        movers |= links & foundation_tops(up)
        links &= ~up

    # The kinds that are uncovered, or that a chain of links might supply.
    hosts = on_top
    while True:
        placeable = children(hosts) | (KINGS if spaces else 0)
        more = placeable & either(links) & ~hosts
        if not more:
            break
        hosts |= more

    ready = first_gaps(up | (home & game.lazy) | exchangeable(game, state))
    rising = ready & (in_reach | (hosts & (loose | anchors)))
    shifting = placeable & movers
    if layout.prunings & EAGER_FOUNDATIONS:
        # In a column, these would be sent up at once.
        shifting &= ~(rising_freely(game, state) & (in_reach | (anchors & on_top)))
    if layout.prunings & IDLE_COLUMNS and count(waiting_kings) <= spaces:
        # Emptying a column can wait until a King is short of one.
        shifting &= ~(layout.feet & anchors)

    while rising | shifting and end != NO_ROOM:
        goes_up = 1 if rising else 0
        if rising:
            card = lowest(rising)
            rising ^= card
            host = either(card & ~in_reach)
        else:
            card = lowest(shifting)
            shifting ^= card
            host = parents(either(card))
        end = _add_each_way(layout, game, state, card, goes_up, host & ~on_top, links, moves, end)
    return end


@internal
def _add_each_way(
    layout: Record,
    game: Record,
    state: State,
    card: int,
    goes_up: int,
    wanted: int,
    links: int,
    moves: Records,
    end: int,
) -> int:
    """Append the move once for each chain of links that supplies a card of the wanted kind."""
    home, up = state.home, state.up
    waiting = len(moves)
    while True:
        loose = loose_cards(home, up)
        choices = either(lowest(wanted)) & links & ~loose
        if choices and both(choices & home & game.free):
            choices &= FIRST_TWINS
        while choices:
            link = lowest(choices)
            choices ^= link
            # A card leaves its foundation only after those above it. Free ones go to the talon.
            lowered = up & suit_of(link) & -link
            waiting -= 1
            moves[waiting].home = (home | (lowered & game.free)) & ~link
            moves[waiting].up = up & ~lowered

        if not wanted and empty_columns(layout, home, loose) >= 0:
            if end >= len(moves) - _WAITING_ROOM:
                return NO_ROOM
            move = moves[end]
            move.card, move.goes_up, move.home, move.up = card, goes_up, home, up
            end += 1

        if waiting == len(moves):
            return end
        home, up = moves[waiting].home, moves[waiting].up
        waiting += 1
        wanted = overloaded(loose_cards(home, up), state.anchors)
