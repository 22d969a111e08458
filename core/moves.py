"""Moves and their notation."""

from collections.abc import Iterable

from klondike.core.cards import CARDS, Card, parse_card
from klondike.core.errors import BadInput, UnreadableMove, quoted

COLUMNS = range(7)


class Move(str):
    """A move is its own notation: `draw`, `redeal`, `7H-3` or `7H-F`."""

    __slots__ = ()

    @property
    def card(self) -> Card | None:
        """The card that moves, or None for `draw` and `redeal`."""
        return self[:2] if self[2] == "-" else None

    @property
    def target(self) -> str | None:
        """`1` to `7` or `F`, or None for `draw` and `redeal`."""
        return self[3] if self[2] == "-" else None


DRAW = Move("draw")
REDEAL = Move("redeal")
TO_FOUNDATION = {card: Move(f"{card}-F") for card in CARDS}
# Indexed by the column counted from 0; the notation counts from 1.
TO_COLUMN = {card: tuple(Move(f"{card}-{column + 1}") for column in COLUMNS) for card in CARDS}

MOVES: dict[str, Move] = {
    move: move
    for move in (DRAW, REDEAL, *TO_FOUNDATION.values(), *(m for c in CARDS for m in TO_COLUMN[c]))
}


def parse_move(text: str) -> Move:
    """Read one move, in any letter case."""
    if isinstance(text, str):
        move = MOVES.get(text) or MOVES.get(text.strip().lower())
        if move is not None:
            return move
        card, _, target = text.strip().partition("-")
        try:
            return MOVES[f"{parse_card(card)}-{target.upper()}"]
        except (BadInput, KeyError):
            pass
    raise UnreadableMove(
        f"{quoted(text)} is not a move: write draw, redeal, or a card and its target "
        "(a column from 1 to 7, or F for its foundation), such as 7H-3 or AS-F."
    )


def parse_line(line: str | Iterable[str]) -> list[Move]:
    """Read moves that are separated by spaces or commas, from one text or several."""
    if isinstance(line, str):
        if move := MOVES.get(line):
            return [move]
        return [parse_move(word) for word in line.replace(",", " ").replace(";", " ").split()]
    if not isinstance(line, Iterable):
        return [parse_move(line)]
    return [move for part in line for move in parse_line(part)]
