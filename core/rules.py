"""The rules. `_play` is the one function that plays games and verifies the solver."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeVar

from klondike.core.cards import CARDS, PARENTS, RANK, SUIT, Card, card_of
from klondike.core.errors import IllegalMove
from klondike.core.moves import COLUMNS, DRAW, REDEAL, TO_COLUMN, TO_FOUNDATION, Move
from klondike.core.piles import ALL_UP, Piles
from klondike.core.refusals import GAME_OVER, why_illegal, why_not_liftable

__all__ = [
    "GAME_OVER",
    "PARENTS",
    "apply_move",
    "check_liftable",
    "legal_moves",
    "liftable_cards",
    "replay",
]

_Position = TypeVar("_Position", bound=Piles)

# What a column must end with to take a card. An empty column ends with None.
_GOES_ON: dict[Card, tuple[Card | None, ...]] = {card: PARENTS[card] or (None,) for card in CARDS}
_CHILDREN = {top: [card for card in CARDS if top in _GOES_ON[card]] for top in (*CARDS, None)}
# For each column and each card that it may end with, the cards that it takes and their moves.
_TAKES = [
    {top: [(card, TO_COLUMN[card][column]) for card in _CHILDREN[top]] for top in (*CARDS, None)}
    for column in COLUMNS
]

# Each card move's card, suit, rank, column (None for the foundation) and the cards that it goes on.
_PARTS = {
    move: (card, SUIT[card], RANK[card], target, _GOES_ON[card])
    for card in CARDS
    for target, move in [(None, TO_FOUNDATION[card]), *enumerate(TO_COLUMN[card])]
}
# These two are told by identity, which is quicker than comparing a subclass of str.
_DRAW_PARTS = _PARTS[DRAW] = (DRAW, 0, 0, None, ())
_REDEAL_PARTS = _PARTS[REDEAL] = (REDEAL, 0, 0, None, ())
_LONE_TURNS = ((DRAW,), (REDEAL,))


def apply_move(position: _Position, move: Move) -> _Position:
    """The position after a move. Raises IllegalMove, naming the rule, if it is not allowed."""
    after, played = _play(position, (move,))
    if not played:
        raise IllegalMove(why_illegal(position, move))
    return after


def replay(position: _Position, line: Iterable[Move]) -> _Position:
    """The position after a line. An illegal move is reported with its place in the line."""
    moves = tuple(line)
    reached, played = _play(position, moves)
    if played < len(moves):
        move = moves[played]
        raise IllegalMove(f"Move {played + 1} ({move}) is illegal. {why_illegal(reached, move)}")
    return reached


def _play(position: _Position, line: tuple[Move, ...]) -> tuple[_Position, int]:
    """Play up to the first illegal move. Returns the position reached and the moves played.

    Every solver line passes through here, so it is one loop that builds one position at its end.
    """
    draw, passes, redeals = position.rules.draw, position.rules.passes, position.redeals
    # The waste is talon[:turned], and the stock is the rest.
    talon, turned = position.waste + position.stock, len(position.waste)
    size = len(talon)
    played, foundations_changed, turned_up = 0, False, False
    # Half of all taps only turn the stock, and need nothing else unpacked.
    if moves_cards := line not in _LONE_TURNS:
        heights, hidden = [*position.foundations], [*position.hidden]
        columns = [*position.columns]
        tops = [column[-1] if column else None for column in columns]

    for move in line:
        parts = _PARTS[move]
        if parts is _DRAW_PARTS:
            if turned == size:
                break
            turned += draw
            if turned > size:
                turned = size
        elif parts is _REDEAL_PARTS:
            if not size or turned < size or redeals + 1 == passes:
                break
            turned = 0
            redeals += passes is not None
        else:
            card, suit, rank, target, goes_on = parts
            if target is None:
                if heights[suit] != rank - 1:
                    break
            elif tops[target] not in goes_on:
                break

            # Lift the card, with any that lie on it.
            run: tuple[Card, ...] = (card,)
            if turned and talon[turned - 1] == card:
                turned, size = turned - 1, size - 1
                talon = talon[:turned] + talon[turned + 1 :]
            elif heights[suit] == rank and tuple(heights) != ALL_UP:
                heights[suit], foundations_changed = rank - 1, True
            else:
                if card in tops:
                    source = tops.index(card)
                    left = columns[source][:-1]
                elif target is not None and (place := _face_up_place(columns, hidden, card)):
                    source, depth = place
                    left, run = columns[source][:depth], columns[source][depth:]
                else:
                    break
                columns[source] = left
                tops[source] = left[-1] if left else None
                if left and len(left) == hidden[source]:
                    hidden[source], turned_up = len(left) - 1, True

            if target is None:
                heights[suit], foundations_changed = rank, True
            else:
                columns[target] += run
                tops[target] = run[-1]
        played += 1

    # A game keeps all its positions for undo, so they share the parts that have not changed.
    reached = type(position)(
        position.rules,
        talon[turned:],
        talon[:turned],
        tuple(heights) if foundations_changed else position.foundations,
        tuple(columns) if moves_cards else position.columns,
        tuple(hidden) if turned_up else position.hidden,
        redeals,
    )
    return reached, played


def _face_up_place(
    columns: Sequence[tuple[Card, ...]], hidden: Sequence[int], card: Card
) -> tuple[int, int] | None:
    """The column and the depth at which a card lies face up."""
    for index in COLUMNS:
        if card in columns[index]:
            depth = columns[index].index(card)
            return (index, depth) if depth >= hidden[index] else None
    return None


def legal_moves(position: Piles) -> list[Move]:
    """Every move that the rules allow: to foundations, to columns, then the stock."""
    if position.won:
        return []
    heights = position.foundations
    moves: list[Move] = []
    for card in position.waste[-1:]:
        if heights[SUIT[card]] == RANK[card] - 1:
            moves.append(TO_FOUNDATION[card])
    builds: dict[Card, tuple[Move, ...]] = {}
    for column, takes in zip(position.columns, _TAKES, strict=True):
        top = column[-1] if column else None
        if top and heights[SUIT[top]] == RANK[top] - 1:
            moves.append(TO_FOUNDATION[top])
        for card, move in takes[top]:
            builds[card] = (*builds[card], move) if card in builds else (move,)
    for card in liftable_cards(position):
        if card in builds:
            moves += builds[card]
    if position.stock:
        moves.append(DRAW)
    elif position.waste and position.redeals_left != 0:
        moves.append(REDEAL)
    return moves


def liftable_cards(position: Piles) -> list[Card]:
    """The cards that a player may pick up, whether or not they can go anywhere."""
    cards = list(position.waste[-1:])
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        cards += column[hidden:]
    cards += _foundation_tops(position.foundations)
    return cards


@cache
def _foundation_tops(heights: tuple[int, ...]) -> tuple[Card, ...]:
    return tuple(card_of(rank, suit) for suit, rank in enumerate(heights) if rank)


def check_liftable(position: Piles, card: Card) -> None:
    """Raise IllegalMove, naming the rule, unless the card may be picked up."""
    if card in position.waste[-1:] or _face_up_place(position.columns, position.hidden, card):
        return
    if position.won or card not in _foundation_tops(position.foundations):
        raise IllegalMove(why_not_liftable(position, card))
