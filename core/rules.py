"""The rules. `apply_move` is the one function that plays games and verifies the solver."""

from collections.abc import Iterable

from klondike.core.cards import (
    CARDS,
    IS_RED,
    KING,
    RANK,
    SUIT,
    SUIT_NAMES,
    Card,
    card_of,
)
from klondike.core.errors import IllegalMove
from klondike.core.moves import COLUMNS, DRAW, REDEAL, TO_COLUMN, TO_FOUNDATION, Move
from klondike.core.position import Position

GAME_OVER = "The game is won, and closed to further moves."
_NO_PASS_LEFT = "The stock is spent: that was the last pass that these rules allow."

# The two cards that each card may be put on; none for a King.
PARENTS = {
    card: tuple(
        other for other in CARDS if RANK[other] == RANK[card] + 1 and IS_RED[other] != IS_RED[card]
    )
    for card in CARDS
}

_WASTE, _FOUNDATION = -1, -2
_COLUMN_INDEX = {str(column + 1): column for column in COLUMNS}


def apply_move(position: Position, move: Move) -> Position:
    """The position after a move. Raises IllegalMove, naming the rule, if it is not allowed."""
    if move == DRAW:
        return _draw(position)
    if move == REDEAL:
        return _redeal(position)

    card, target = move[:2], _COLUMN_INDEX.get(move[3])
    source, run = _lift(position, card)
    waste, foundations, hidden = position.waste, position.foundations, position.hidden
    columns = list(position.columns)
    suit = SUIT[card]

    if target is None:
        _check_foundation(position, card, source, run)
        foundations = _with(foundations, suit, RANK[card])
    else:
        _check_column(position, card, source, target)
        columns[target] += run

    if source == _WASTE:
        waste = waste[:-1]
    elif source == _FOUNDATION:
        foundations = _with(foundations, suit, RANK[card] - 1)
    else:
        left = columns[source] = columns[source][: -len(run)]
        if left and len(left) == hidden[source]:
            hidden = _with(hidden, source, len(left) - 1)
    return Position(
        position.rules, position.stock, waste, foundations, tuple(columns), hidden, position.redeals
    )


def replay(position: Position, line: Iterable[Move]) -> Position:
    """The position after a line. An illegal move is reported with its place in the line."""
    for place, move in enumerate(line, 1):
        try:
            position = apply_move(position, move)
        except IllegalMove as error:
            raise IllegalMove(f"Move {place} ({move}) is illegal. {error}") from None
    return position


def legal_moves(position: Position) -> list[Move]:
    """Every move that the rules allow: to foundations, to columns, then the stock."""
    if position.won:
        return []
    uncovered = [*position.waste[-1:], *(column[-1] for column in position.columns if column)]
    moves = [TO_FOUNDATION[card] for card in uncovered if _is_next_up(position, card)]
    for card in liftable_cards(position):
        moves += [
            TO_COLUMN[card][index]
            for index, column in enumerate(position.columns)
            if _fits(card, column)
        ]
    if position.stock:
        moves.append(DRAW)
    elif position.waste and position.redeals_left != 0:
        moves.append(REDEAL)
    return moves


def liftable_cards(position: Position) -> list[Card]:
    """The cards that a player may pick up, whether or not they can go anywhere."""
    cards = list(position.waste[-1:])
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        cards += column[hidden:]
    cards += [card_of(rank, suit) for suit, rank in enumerate(position.foundations) if rank]
    return cards


def check_liftable(position: Position, card: Card) -> None:
    """Raise IllegalMove, naming the rule, unless the card may be picked up."""
    _lift(position, card)


def _draw(position: Position) -> Position:
    stock, count = position.stock, position.rules.draw
    if not stock:
        if position.waste and position.redeals_left == 0:
            raise IllegalMove(_NO_PASS_LEFT)
        if position.waste:
            raise IllegalMove("The stock is empty: redeal to turn the waste over.")
        raise IllegalMove(GAME_OVER if position.won else "The stock and the waste are empty.")
    return _with_talon(position, stock[count:], position.waste + stock[:count], position.redeals)


def _redeal(position: Position) -> Position:
    if position.stock:
        raise IllegalMove("A redeal needs an empty stock.")
    if not position.waste:
        raise IllegalMove(GAME_OVER if position.won else "The waste has no cards to redeal.")
    if position.rules.passes is None:
        return _with_talon(position, position.waste, (), 0)
    if not position.redeals_left:
        raise IllegalMove(_NO_PASS_LEFT)
    return _with_talon(position, position.waste, (), position.redeals + 1)


def _with_talon(
    old: Position, stock: tuple[Card, ...], waste: tuple[Card, ...], redeals: int
) -> Position:
    return Position(old.rules, stock, waste, old.foundations, old.columns, old.hidden, redeals)


def _lift(position: Position, card: Card) -> tuple[int, tuple[Card, ...]]:
    """Where a card comes from, and the run that it leads."""
    if position.waste and position.waste[-1] == card:
        return _WASTE, (card,)
    for index, column in enumerate(position.columns):
        if card in column:
            depth = column.index(card)
            if depth >= position.hidden[index]:
                return index, column[depth:]
    if position.won:
        raise IllegalMove(GAME_OVER)
    height = position.foundations[SUIT[card]]
    if RANK[card] == height:
        return _FOUNDATION, (card,)
    if RANK[card] < height:
        raise IllegalMove(f"{card} is covered: only the top card of a foundation can be played.")
    if card in position.waste:
        raise IllegalMove(f"{card} is covered: only the top card of the waste can be played.")
    # The same words for the stock and the columns, so that asking gives nothing away.
    raise IllegalMove(f"{card} is face down: only face-up cards can be played.")


def _check_foundation(position: Position, card: Card, source: int, run: tuple[Card, ...]) -> None:
    if source == _FOUNDATION:
        raise IllegalMove(f"{card} is already on its foundation.")
    if len(run) > 1:
        raise IllegalMove(f"{card} is covered: only an uncovered card can go to a foundation.")
    if not _is_next_up(position, card):
        needed = card_of(position.foundations[SUIT[card]] + 1, SUIT[card])
        raise IllegalMove(
            f"{card} cannot go up yet: a foundation is built from the Ace, "
            f"and {SUIT_NAMES[card[1]]} need {needed} next."
        )


def _check_column(position: Position, card: Card, source: int, target: int) -> None:
    column = position.columns[target]
    if _fits(card, column):
        return
    if source == target:
        raise IllegalMove(f"{card} is already in column {target + 1}.")
    if not column:
        raise IllegalMove(f"{card} cannot go there: only a King may enter an empty column.")
    if RANK[card] == KING:
        raise IllegalMove(f"{card} cannot go on {column[-1]}: a King needs an empty column.")
    raise IllegalMove(
        f"{card} cannot go on {column[-1]}: it needs the next higher rank in the other colour "
        f"({' or '.join(PARENTS[card])})."
    )


def _fits(card: Card, column: tuple[Card, ...]) -> bool:
    return column[-1] in PARENTS[card] if column else RANK[card] == KING


def _is_next_up(position: Position, card: Card) -> bool:
    return position.foundations[SUIT[card]] == RANK[card] - 1


def _with(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*values[:index], value, *values[index + 1 :])
