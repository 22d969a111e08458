"""From a position of `core` to what the fair player may know of it."""

from itertools import pairwise

from klondike.core.cards import KING, PARENTS, RANK, card_of
from klondike.core.errors import BadInput
from klondike.core.position import Position
from klondike.solver.fair.model import DEEPEST_PILE, FACE_DOWN, View
from klondike.solver.jit.cards import BIT, DECK, INDEX
from klondike.solver.jit.talon import TALON_SIZE

_ACES = tuple(BIT[card_of(1, suit)] for suit in range(4))


def pack(position: Position, opened: int | None = None) -> tuple[View, bytes, int]:
    """The view, the order of a Draw 3 talon, and how much of it is waste.

    No face-down card is read: they are the cards that are nowhere else. The last card of column
    `opened`, counted from 0, is taken as not yet turned up.
    """
    talon = position.waste + position.stock
    if (
        len(talon) > TALON_SIZE
        or max(position.hidden) > DEEPEST_PILE
        or sum(position.hidden) > FACE_DOWN
    ):
        raise BadInput("No game has that many cards face down, or in the stock and the waste.")
    face_up = anchors = ones = twos = fours = 0
    for place, (column, below) in enumerate(zip(position.columns, position.hidden, strict=True)):
        if column and place != opened:
            anchor = BIT[column[below]]
            face_up |= anchor
            for host, card in pairwise(column[below:]):
                if host not in PARENTS[card]:
                    raise BadInput(f"No game has {card} lying on a face-up {host}.")
                face_up |= BIT[card]
            anchors |= anchor if below or RANK[column[0]] != KING else 0
            ones, twos = ones | anchor * (below & 1), twos | anchor * (below >> 1 & 1)
            fours |= anchor * (below >> 2)
    up = sum((ace << size) - ace for ace, size in zip(_ACES, position.foundations, strict=True))
    in_talon = sum(map(BIT.__getitem__, talon))
    hidden = DECK & ~(face_up | up | in_talon)
    size = 0 if opened is None else len(position.columns[opened])
    view = View(in_talon, 0, 0, up, hidden, anchors, ones, twos, fours, size)
    if position.draw == 1:
        return view, b"", 0
    return view, bytes(map(INDEX.__getitem__, talon)), len(position.waste)
