"""A view as rows of the network's weights: a few for each card that is still in play.

Each card gets a code, from where it is and how soon it can move. Its rows are its own code and
those of the cards that matter to it, so all suits share their weights.
"""

from itertools import accumulate
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from klondike.core.cards import CARDS, KING
from klondike.solver.fair.model import (
    Stock,
    View,
    covering,
    empty_columns,
    loose_cards,
    safe_cards,
)
from klondike.solver.fair.prospects import Prospects, Turns, prospects_of
from klondike.solver.fair.vectors import plus, store, where
from klondike.solver.jit.bits import count, lowest_index
from klondike.solver.jit.cards import (
    DECK,
    INDEXES,
    KINGS,
    LANE,
    children,
    either,
    foundation_tops,
    parents,
    suit_of,
)
from klondike.solver.jit.compiling import internal
from klondike.solver.jit.records import Record

ROWS_A_CARD = 14

# A code's lowest four bits are the card's place. An anchor adds the cards under it, and a talon
# card its turn within a triple. Then come two bits each for being open, fitting and rising.
_GONE, _UP, _TOP_UP, _LOOSE, _HIDDEN, _ANCHOR, _TALON = 1, 2, 3, 4, 5, 6, 13
_OPEN, _FITS, _RISES = 1 << 4, 1 << 6, 1 << 8
_PLACE, _CODES = _OPEN - 1, 3 * _RISES
_AS_HOST = _RISES - 1  # The part of a code that matters about a parent.
_TWIN, _WRAP = 2 * LANE, INDEXES - 1

# The first row of each block of weights.
(
    _OWN, _OF_TWIN, _OF_PARENT, _OF_CHILD, _OF_LOWER, _OF_HIGHER, _OF_NEEDED, _OF_GRANDPARENT,
    _OF_NEXT, _OF_THIRD, _OF_PREVIOUS, _RANK, _SUIT, _STAGE, _TURN, _ORDER, _WHOLE, FEATURE_ROWS,
) = accumulate(
    (*[_CODES] * 2, _RISES, *[_CODES] * 4, _RISES, *[_CODES] * 3,
     832, 576, 352, 384, 432, 14 * 192),
    initial=0,
)  # fmt: skip


class Features(Record):
    codes: Annotated[NDArray[np.int16], 1, INDEXES]
    rows: Annotated[NDArray[np.int16], len(CARDS) + 1, ROWS_A_CARD]


@internal
def describe(stock: Stock, view: View, turns: Turns, features: Features) -> int:
    """Fill in the rows of each card in play, after some for the whole. Returns how many."""
    prospects = prospects_of(stock, view, turns)
    gone = view.up & safe_cards(stock, view)
    _write_codes(stock, view, prospects, gone, turns, features)
    _describe_whole(view, prospects, features)
    codes, rows = features.codes[0], features.rows
    loose, hidden_count = loose_cards(view), count(view.hidden)
    ordered = 0 if stock.draw == 1 else view.talon

    slot, cards = 1, DECK & ~gone & ~ordered
    turn = earlier = 0
    while cards or earlier != ordered:
        index = lowest_index(cards) if cards else turns.index[turn]
        card, code = 1 << index, codes[index]
        parent, child = (index + LANE + 1) & _WRAP, (index + LANE - 1) & _WRAP
        lower = suit_of(card) & (card - 1) & ~view.up
        in_the_way = min(count(lower & view.hidden), 3) + 4 * min(count(lower & view.talon), 3)
        in_the_way += 16 * min(count(lower & view.anchors), 2) + 48 * min(count(lower & loose), 3)
        needed = codes[lowest_index(lower)] if lower else 0
        kin = either(card)

        rows[slot, 0] = _OWN + code
        rows[slot, 1] = _OF_TWIN + codes[index ^ _TWIN]
        rows[slot, 2] = _OF_PARENT + (codes[parent] & _AS_HOST)
        rows[slot, 3] = _OF_PARENT + (codes[parent ^ _TWIN] & _AS_HOST)
        rows[slot, 4] = _OF_CHILD + codes[child]
        rows[slot, 5] = _OF_CHILD + codes[child ^ _TWIN]
        rows[slot, 6] = _OF_LOWER + codes[(index - 1) & _WRAP]
        rows[slot, 7] = _RANK + (index % LANE) * _FITS + code % _FITS
        rows[slot, 8] = (
            _SUIT + in_the_way + 192 * (1 if card & view.hidden else 2 * (card & view.anchors != 0))
        )
        if cards:
            grandparent = (index + 2) & _WRAP
            rows[slot, 9] = _OF_NEEDED + needed
            rows[slot, 10] = _OF_HIGHER + codes[index + 1]
            rows[slot, 11] = _OF_GRANDPARENT + (codes[grandparent] & _AS_HOST)
            rows[slot, 12] = _OF_GRANDPARENT + (codes[grandparent ^ _TWIN] & _AS_HOST)
            rows[slot, 13] = _STAGE + hidden_count * _OPEN + (code & _PLACE)
            cards ^= card
        else:
            following, third = turns.index[turn + 1], turns.index[turn + 2]
            takeable = min(count(prospects.taken_turns & ((1 << turn) - 1)), 3)
            waits_for = parents(kin) | lower
            holds_up = children(kin) | (suit_of(card) & -card)
            order = (waits_for >> following & 1) + 2 * (holds_up >> following & 1)
            order += 3 * ((waits_for >> third & 1) + 2 * (holds_up >> third & 1))
            order += 9 * min(count(parents(kin) & earlier), 1) + 18 * min(
                count(parents(kin) & ordered & ~earlier), 1
            )
            order += 36 * (lower & earlier != 0) + 72 * (lower & ordered & ~earlier != 0)
            rows[slot, 9] = _OF_NEXT + codes[following]
            rows[slot, 10] = _OF_THIRD + codes[third]
            rows[slot, 11] = _OF_PREVIOUS + codes[turns.index[turn - 1]]
            rows[slot, 12] = _TURN + 16 * turn + 4 * takeable + min(turns.size - 1 - turn, 3)
            rows[slot, 13] = _ORDER + 3 * order + turn % 3
            earlier |= card
            turn += 1
        slot += 1
    return slot


@internal
def _write_codes(
    stock: Stock, view: View, prospects: Prospects, gone: int, turns: Turns, features: Features
) -> None:
    retrievable = view.up & ~gone
    codes = plus(where(gone, _GONE), where(retrievable, _UP))
    for cards, amount in (
        (retrievable & foundation_tops(view.up), _TOP_UP - _UP),
        (loose_cards(view), _LOOSE),
        (view.hidden, _HIDDEN),
        (view.anchors, _ANCHOR),
        (view.ones, 1),
        (view.twos, 2),
        (view.fours, 4),
        (view.talon, _TALON),
        (prospects.open_now & ~gone, _OPEN),
        (prospects.open_soon & ~gone, _OPEN),
        (prospects.open_ever & ~gone, _OPEN),
        (prospects.fits_now & ~gone, _FITS),
        (prospects.fits_soon & ~gone, _FITS),
        (prospects.fits_ever & ~gone, _FITS),
        (prospects.rises_now, _RISES),
        (prospects.rises_ever & ~view.up, _RISES),
    ):
        codes = plus(codes, where(cards, amount))
    store(features.codes, 0, codes)
    if stock.draw != 1:
        for turn in range(turns.size):
            features.codes[0, turns.index[turn]] += turn % 3

    # An empty column is a King's parent.
    feet = count(view.anchors & ~covering(view)) + (view.opened == 1)
    for lane in range(0, INDEXES, LANE):
        features.codes[0, lane + KING] = min(empty_columns(view), 3) * _OPEN + min(feet, 3) * _FITS


@internal
def _describe_whole(view: View, prospects: Prospects, features: Features) -> None:
    stacked, hidden, talon = covering(view), count(view.hidden), count(view.talon)
    movable = stacked & (prospects.fits_ever | (prospects.rises_ever & prospects.open_ever))
    playable = prospects.fits_ever | prospects.rises_ever
    playable_now = prospects.open_now & (prospects.fits_now | prospects.rises_now)
    homeless_kings = KINGS & (view.talon | view.hidden | stacked)
    freed = (
        count(movable & view.ones)
        + 2 * count(movable & view.twos)
        + 4 * count(movable & view.fours)
    )
    facts = (
        8 * hidden + view.opened,
        8 * hidden + count(movable),
        8 * hidden + count(stacked),
        8 * hidden + min(count(view.hidden & playable), 15) // 2,
        8 * min(count(view.hidden & ~playable), 21) + count(movable),
        8 * freed + view.opened,
        7 * talon + min(count(view.talon & playable_now), 6),
        7 * count(view.talon & ~prospects.open_ever) + talon // 4,
        7 * count(view.talon & ~(playable & prospects.open_ever)) + talon % 3,
        25 * empty_columns(view) + 5 * count(homeless_kings) + count(KINGS & stacked),
        8 * count(stacked & playable_now) + count(movable),
        count(view.up),
        8 * count(stacked & ~movable) + count(view.anchors & ~stacked),
        7 * count(prospects.open_now & (loose_cards(view) | view.anchors)) + empty_columns(view),
    )
    for fact in range(ROWS_A_CARD):
        features.rows[0, fact] = _WHOLE + 192 * fact + facts[fact]
