"""The words for a move that the rules have refused. Nothing here decides what is legal."""

from klondike.core.cards import KING, PARENTS, RANK, SUIT, SUIT_NAMES, Card, card_of
from klondike.core.moves import DRAW, Move
from klondike.core.piles import FOUNDATION_PILES, WASTE, Piles, face_up, pile_of

GAME_OVER = "The game is won, and closed to further moves."


def why_illegal(position: Piles, move: Move) -> str:
    """The rule that an illegal move breaks."""
    if position.won:
        return GAME_OVER
    card, target = move.card, move.target
    if card is None or target is None:
        return _why_no_turn(position, move)
    return why_not_liftable(position, card) or (
        _why_not_up(position, card) if target == "F" else _why_not_there(position, card, target)
    )


def why_not_liftable(position: Piles, card: Card) -> str | None:
    """None if the card may be picked up."""
    pile = pile_of(position, card)
    if position.won:
        return GAME_OVER
    if pile is None:
        # The same words for the stock and the columns, so that asking gives nothing away.
        return f"{card} is face down: only face-up cards can be played."
    if pile in (WASTE, *FOUNDATION_PILES) and face_up(position, pile)[-1] != card:
        where = "the waste" if pile == WASTE else "a foundation"
        return f"{card} is covered: only the top card of {where} can be played."
    return None


def _why_no_turn(position: Piles, move: Move) -> str:
    if position.stock:
        return "A redeal needs an empty stock."
    if not position.waste:
        if move == DRAW:
            return "The stock and the waste are empty."
        return "The waste has no cards to redeal."
    if position.redeals_left == 0:
        return "The stock is spent: that was the last pass that these rules allow."
    return "The stock is empty: redeal to turn the waste over."


def _why_not_up(position: Piles, card: Card) -> str:
    height = position.foundations[SUIT[card]]
    if RANK[card] == height:
        return f"{card} is already on its foundation."
    if any(card in column[:-1] for column in position.columns):
        return f"{card} is covered: only an uncovered card can go to a foundation."
    return (
        f"{card} cannot go up yet: a foundation is built from the Ace, "
        f"and {SUIT_NAMES[card[1]]} need {card_of(height + 1, SUIT[card])} next."
    )


def _why_not_there(position: Piles, card: Card, target: str) -> str:
    column = face_up(position, target)
    if card in column:
        return f"{card} is already in column {target}."
    if not column:
        return f"{card} cannot go there: only a King may enter an empty column."
    if RANK[card] == KING:
        return f"{card} cannot go on {column[-1]}: a King needs an empty column."
    return (
        f"{card} cannot go on {column[-1]}: it needs the next higher rank in the other colour "
        f"({' or '.join(PARENTS[card])})."
    )
