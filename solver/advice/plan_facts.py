"""What each move of a plan is for, worked out from the cards that can be seen."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from klondike.core.cards import KING, PARENTS, RANK, SUIT, SUIT_SYMBOLS, Card, rank_label
from klondike.core.counts import counted
from klondike.core.errors import IllegalMove
from klondike.core.moves import Move
from klondike.core.position import Position
from klondike.core.rules import apply_move, replay
from klondike.core.safety import is_safe
from klondike.core.talon import with_turns, within_reach


class Play(NamedTuple):
    """A card's move within a plan."""

    move: Move
    card: Card
    before: Position
    column: int | None  # The one that it leaves, counted from 0.
    host: Card | None  # The card that it is put on.

    @property
    def goes_up(self) -> bool:
        return self.move.target == "F"

    @property
    def is_safe(self) -> bool:
        return self.goes_up and is_safe(self.before.foundations, self.card)

    @property
    def from_talon(self) -> bool:
        return self.card in self.before.waste

    @property
    def comes_down(self) -> bool:
        return self.column is None and not self.from_talon

    @property
    def face_down(self) -> int:
        """How many face-down cards lie directly under it."""
        return 0 if self.column is None else cards_under(self.before, self.card)

    @property
    def uncovers(self) -> Card | None:
        """The face-up card that it lay on, in a column or in the waste."""
        if self.column is None:
            return self.before.waste[-2] if self.from_talon and self.before.waste[:-1] else None
        column = self.before.columns[self.column]
        depth = column.index(self.card)
        return column[depth - 1] if depth > self.before.hidden[self.column] else None

    @property
    def empties(self) -> bool:
        return self.column is not None and self.before.columns[self.column][0] == self.card

    @property
    def needs_room(self) -> bool:
        return RANK[self.card] == KING and not self.goes_up


def plays_of(position: Position, moves: Sequence[Move]) -> list[Play]:
    """The moves of cards, without the turns of the stock."""
    plays = []
    for move, before in zip(moves, accumulate(moves, apply_move, initial=position), strict=False):
        if card := move.card:
            column = next((n for n, cards in enumerate(before.columns) if card in cards), None)
            target = () if move.target == "F" else before.columns[int(move[3]) - 1]
            plays.append(Play(move, card, before, column, target[-1] if target else None))
    return plays


def cards_under(position: Position, card: Card) -> int:
    """How many face-down cards lie directly under a card."""
    piles = zip(position.columns, position.hidden, strict=True)
    return next((hidden for column, hidden in piles if column[hidden : hidden + 1] == (card,)), 0)


def in_reach(position: Position) -> list[Card]:
    return [card for card, _ in within_reach(position)]


def missed_card(position: Position, plays: Sequence[Play]) -> Card | None:
    """The first stock card that would not come to the top, if the plays were made from here."""
    for play in plays:
        if play.from_talon and play.card not in in_reach(position):
            return play.card
        try:
            position = replay(position, with_turns(position, [play.move]))
        except IllegalMove:
            break
    return None


def is_face_down(position: Position, card: Card) -> bool:
    """Known once the stock has been seen, since the card is nowhere else."""
    piles = zip(position.columns, position.hidden, strict=True)
    return any(card in column[:hidden] for column, hidden in piles)


def is_playable(position: Position, card: Card) -> bool:
    """Whether a card would have somewhere to go, if it could be picked up."""
    if position.foundations[SUIT[card]] + 1 == RANK[card]:
        return True
    return any(
        column[-1] in PARENTS[card] if column else RANK[card] == KING for column in position.columns
    )


def twin_of(card: Card) -> Card:
    return card[0] + dict(zip("CSDH", "SCHD", strict=True))[card[1]]


def named(card: Card) -> str:
    return rank_label(card) + SUIT_SYMBOLS[card[1]]


def covering(position: Position, card: Card) -> str:
    return f"{named(card)}, which covers {face_down_cards(cards_under(position, card))}"


def face_down_cards(count: int) -> str:
    return counted(count, "face-down card")
