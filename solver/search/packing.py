"""From a position of `core` to the packed root."""

from itertools import pairwise

from klondike.core.cards import KING, RANK, card_of
from klondike.core.errors import BadInput
from klondike.core.position import Position
from klondike.core.rules import PARENTS
from klondike.solver.jit.cards import BIT, INDEX, INDEXES
from klondike.solver.jit.compiling import compiled
from klondike.solver.jit.records import Records
from klondike.solver.jit.talon import TALON_SIZE
from klondike.solver.search.model import REAL_GAME, Game, Layout, State
from klondike.solver.search.path import NO_GAME, Frame
from klondike.solver.search.reach import cards_at, reach_with_waste, set_talon_card

_NEXT_COLUMN = INDEXES
_ACE_BITS = tuple(BIT[card_of(1, suit)] for suit in range(4))


def load_position(
    position: Position, layouts: Records[Layout], games: Records[Game], frames: Records[Frame]
) -> None:
    """Fill in the layout and frame 0, and narrow each game to the cards of this talon."""
    cards = [INDEX[card] for card in position.waste + position.stock]
    if len(cards) > TALON_SIZE:
        raise BadInput(f"No game has more than {TALON_SIZE} cards in the stock and the waste.")
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        for host, card in pairwise(column[hidden:]):
            if host not in PARENTS[card]:
                raise BadInput(f"No game has {card} lying on a face-up {host}.")
        if column and (hidden or RANK[column[0]] != KING):
            cards.append(_NEXT_COLUMN)
            cards += [INDEX[card] for card in column[: hidden + 1]]
    foundations = sum(
        (ace << size) - ace for ace, size in zip(_ACE_BITS, position.foundations, strict=True)
    )
    _load(layouts, games, frames, bytes(cards), foundations, len(position.waste), position.draw)


@compiled
def _load(
    layouts: Records[Layout],
    games: Records[Game],
    frames: Records[Frame],
    cards: bytes,
    foundations: int,
    waste: int,
    draw: int,
) -> None:
    """`cards` indexes the unmoved: the talon, then each column from its foot to its anchor."""
    layout = layouts[0]
    layout.draw, layout.feet = draw, 0
    unmoved = anchors = talon = top = pile = 0
    in_talon = True
    for place in range(len(cards)):
        index = cards[place]
        if index == _NEXT_COLUMN:
            in_talon, top, pile = False, 0, 0
            continue
        card = 1 << index
        unmoved |= card
        if in_talon:
            set_talon_card(layout, place, card)
            layout.place[index] = 1 << place
            talon |= 1 << place
        else:
            layout.beneath[index], layout.buried[index] = top, pile
            layout.feet |= 0 if top else card
            anchors ^= top | card
            top, pile = card, pile | card

    for game_id in range(len(games)):
        game = games[game_id]
        game.lazy = cards_at(layout, talon & ~game.ordered)
        game.free &= game.lazy

    talon &= games[REAL_GAME].ordered
    reach = reach_with_waste(layout, talon, talon & ((1 << waste) - 1))
    root = frames[0]
    root.unmoved, root.foundations, root.anchors, root.talon, root.reach = State(
        unmoved, foundations, anchors, talon, reach
    )
    root.game = NO_GAME
