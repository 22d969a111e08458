"""MinimalKlondike's moves: two letters for source and target, and `@` for a draw."""

import re
from collections.abc import Iterable

from klondike.core.errors import IllegalMove, UnreadableMove, quoted
from klondike.core.moves import DRAW, MOVES, REDEAL, Move
from klondike.core.position import COLUMN_PILES, WASTE, Position, face_up, pile_of
from klondike.core.rules import apply_move, legal_moves

# Spades come before hearts here.
_PILES = dict(zip("ABCDEFGHIJKL", (WASTE, "FC", "FD", "FS", "FH", *COLUMN_PILES), strict=True))
_LETTERS = {pile: letter for letter, pile in _PILES.items()}
_STEP = re.compile(r"@|[A-L]{1,2}")


def is_lettered(text: str) -> bool:
    """Our own notation never looks like this: each move of it has a hyphen or an `r`."""
    return re.fullmatch(r"[@A-La-l\s,;]+", text) is not None


def read_letters(position: Position, text: str) -> list[Move]:
    """The line that letters stand for. They name no cards, so they are played as they are read."""
    line = []
    for place, step in enumerate(_STEP.findall(text.upper()), 1):
        try:
            for move in _moves_of(position, step):
                position = apply_move(position, move)
                line.append(move)
        except IllegalMove as error:
            raise IllegalMove(f"Move {place} ({step}) is illegal. {error}") from None
    return line


def _moves_of(position: Position, step: str) -> list[Move]:
    if step == "@":
        return [REDEAL, DRAW] if position.waste and not position.stock else [DRAW]
    if len(step) == 1:
        raise UnreadableMove(f"{quoted(step)} needs a second letter, for the target.")
    source, target = _PILES[step[0]], _PILES[step[1]]
    cards = face_up(position, source)
    if not cards:
        raise IllegalMove("Its source is empty.")
    if target == WASTE:
        raise IllegalMove("No card can be moved to the waste.")
    if target in COLUMN_PILES:
        moves = [MOVES[f"{card}-{target}"] for card in cards]
        # At most one card of a pile fits. If none does, the rules say why of the uncovered one.
        legal = legal_moves(position)
        return [next((move for move in moves if move in legal), moves[-1])]
    if target != f"F{cards[-1][1]}":
        raise IllegalMove(f"{cards[-1]} can only go up to the foundation of its own suit.")
    return [MOVES[f"{cards[-1]}-F"]]


def write_letters(position: Position, line: Iterable[Move]) -> str:
    """A legal line in letters, which leave redeals out."""
    text = ""
    for move in line:
        after = apply_move(position, move)
        if move == DRAW:
            text += "@"
        elif move.card:
            piles = (pile_of(table, move.card) for table in (position, after))
            text += "".join(_LETTERS[pile] for pile in piles if pile) + " "
        position = after
    return text.strip()
