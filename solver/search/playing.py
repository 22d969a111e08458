"""Making a move, and then every move that is forced."""

from klondike.solver.jit.bits import lowest_index
from klondike.solver.jit.cards import (
    ACES,
    FIRST_TWINS,
    KINGS,
    both,
    either,
    first_gaps,
    foundation_tops,
    lowest,
    parents,
    suit_up_to,
    twins,
    unbroken,
    uncovered,
)
from klondike.solver.jit.compiling import internal
from klondike.solver.jit.talon import last_place
from klondike.solver.search.model import (
    EAGER_FOUNDATIONS,
    LAST_CARD,
    SAFE_CARDS,
    Record,
    State,
    is_won,
    loose_cards,
)
from klondike.solver.search.reach import cards_at, fresh_reach, reach_with_waste


@internal
def safe_cards(layout: Record, game: Record, state: State) -> int:
    """The cards that are up or next to go up, and that no win needs in a column.

    Whatever could lie on such a card, directly or not, can go up instead: the other colour has
    reached two ranks below it, and its twin's suit three. Lazy cards count as up.
    """
    if not layout.prunings & SAFE_CARDS:
        return 0
    due = unbroken(state.up | (state.home & game.lazy)) << 1 | ACES
    return due & (parents(both(due)) | ACES) & (twins(due) << 2 | ACES << 1 | ACES)


@internal
def exchangeable(game: Record, state: State) -> int:
    """Loose free cards whose free twins are in the talon, and may take their places."""
    return int(loose_cards(state.home, state.up) & game.free & twins(state.home & game.free))


@internal
def rising_freely(game: Record, state: State) -> int:
    """The cards that can go up in a way that can be undone, if they are uncovered.

    They may take free cards along, but none that is open to an exchange: that would decide it.
    """
    return first_gaps(state.up | (state.home & game.free & ~twins(exchangeable(game, state))))


@internal
def play(layout: Record, state: State, card: int, goes_up: int) -> State:
    """Move a card to a column, or to its foundation along with the lazy cards below it."""
    home, up, anchors, talon, reach = state
    if goes_up:
        rising = suit_up_to(card) & ~up
        exchanged = rising & ~card & ~home
        home &= ~(rising | twins(exchanged))
        up |= rising
    else:
        up &= ~card
    home &= ~card

    index = lowest_index(card)
    if card & anchors:
        turned = layout.beneath[index]
        anchors ^= card
        if turned & layout.feet & KINGS:
            home ^= turned
        else:
            anchors |= turned
    elif layout.place[index] & talon:
        talon ^= layout.place[index]
        reach = reach_with_waste(layout, talon, talon & (layout.place[index] - 1))
    return State(home, up, anchors, talon, reach)


@internal
def forced_card(layout: Record, game: Record, state: State) -> int:
    """A card that can go up without losing any win, or 0."""
    if is_won(game, state):
        return 0
    loose = loose_cards(state.home, state.up)
    on_top = uncovered(loose, state.anchors)
    safe = safe_cards(layout, game, state)
    cards = safe & ((on_top & (loose | state.anchors)) | (state.home & game.lazy & ~game.free))
    if layout.prunings & EAGER_FOUNDATIONS:
        # A loose card can come straight back down.
        cards |= rising_freely(game, state) & loose & on_top
    if cards or not state.talon or not layout.prunings & LAST_CARD:
        return int(lowest(cards))
    # Taking the last card shifts no triple. It does end the pass, which must have nothing to lose.
    last = cards_at(layout, last_place(state.talon))
    return last if last & safe and not state.reach & ~fresh_reach(layout, state.talon) else 0


@internal
def release_free_cards(game: Record, state: State) -> State:
    """Put back in the talon each free card that holds nothing, in a column or on a foundation."""
    home, up, anchors, talon, reach = state
    while True:
        loose = loose_cards(home, up)
        idle = loose & game.free & uncovered(loose, anchors)
        idle &= ~(both(idle) & ~FIRST_TWINS)  # One of two twins may still be covered.
        idle |= foundation_tops(up) & game.free
        if not idle:
            break
        home |= idle
        up &= ~idle
    # Of two twins that may be exchanged, the first stands for both.
    home ^= either(loose & game.free & twins(home & game.free) & ~FIRST_TWINS)
    return State(home, up, anchors, talon, reach)


@internal
def settle(layout: Record, game: Record, state: State) -> State:
    """The position once nothing more is forced."""
    while True:
        if game.free:
            state = release_free_cards(game, state)
        card = forced_card(layout, game, state)
        if not card:
            return state
        state = play(layout, state, card, 1)


@internal
def relax(layout: Record, easier: Record, state: State) -> State:
    """The same table in an easier game. Playing a lazy card would start a fresh pass."""
    talon = state.talon & easier.ordered
    reach = (state.reach & talon) | fresh_reach(layout, talon)
    return State(state.home, state.up, state.anchors, talon, reach)
