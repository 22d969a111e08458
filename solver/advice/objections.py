"""What is wrong with a move, beside a better plan. Each answer is a fact about the cards."""

from collections.abc import Sequence

from klondike.core.cards import PARENTS, RANK, SUIT, Card
from klondike.core.moves import Move
from klondike.core.position import Position
from klondike.core.rules import apply_move
from klondike.solver.advice.plan_facts import (
    Play,
    cards_under,
    covering,
    in_reach,
    is_face_down,
    is_playable,
    missed_card,
    named,
    plays_of,
    twin_of,
)


def objection(
    position: Position, move: Move, better: Sequence[Play], *, knows_stock: bool = True
) -> str | None:
    """The harm that a move does, as a clause that follows "it", or None if none is plain."""
    after = apply_move(position, move)
    if not knows_stock:
        return next(
            (_takes_a_place(play, after, better) for play in plays_of(position, [move])), None
        )
    lost = [card for card in in_reach(position) if card not in (*in_reach(after), move.card)]
    needed = [play.card for play in better if play.card in lost]
    if not move.card:
        return _passed_by(needed or lost)
    (play,) = plays_of(position, [move])
    return (
        _shifted(needed[:1])
        or _takes_a_place(play, after, better)
        or _removes_a_host(play, better)
        or _covers_a_riser(play, better)
        or _shifted_later(play, after, better)
        or _shifted([card for card in lost if is_playable(after, card) or RANK[card] <= 2])
        or _may_take_a_place(play, after)
        or _spends_a_shift(play, after)
    )


def _passed_by(cards: list[Card]) -> str | None:
    if not cards:
        return None
    return f"passes {named(cards[0])}, which the next pass does not bring to the top"


def _shifted(cards: list[Card]) -> str | None:
    if not cards:
        return None
    return f"shifts the triples, and puts {' and '.join(map(named, cards[:2]))} out of reach"


def _takes_a_place(play: Play, after: Position, better: Sequence[Play]) -> str | None:
    """The card fills the last place for another that the plan moves, or that covers cards."""
    if play.goes_up:
        return None
    place = f"the place on {named(play.host)}" if play.host else "the empty column"
    for rival in _rivals(play):
        if not is_playable(after, rival):
            under = cards_under(after, rival)
            if under > play.face_down:
                return f"takes {place} from {covering(after, rival)}"
            if any(other.card == rival and not other.goes_up for other in better):
                return f"takes {place}, which {named(rival)} needs"
    return None


def _may_take_a_place(play: Play, after: Position) -> str | None:
    if play.goes_up or play.face_down:
        return None
    place = f"the place on {named(play.host)}" if play.host else "the empty column"
    for rival in _rivals(play):
        if is_face_down(after, rival) and not is_playable(after, rival):
            return f"takes {place}, which {named(rival)} may need when it turns up"
    return None


def _removes_a_host(play: Play, better: Sequence[Play]) -> str | None:
    guest = next((other.card for other in better if other.host == play.card), None)
    if play.goes_up and guest:
        return f"takes away the card that {named(guest)} needs to lie on"
    if play.goes_up:
        heights = play.before.foundations
        for guest, hosts in PARENTS.items():
            under = cards_under(play.before, guest)
            if play.card in hosts and RANK[guest] > heights[SUIT[guest]] + 1:
                if under:
                    return f"takes away a place for {covering(play.before, guest)}"
                if is_face_down(play.before, guest):
                    return f"takes away a place that {named(guest)} may need when it turns up"
    return None


def _covers_a_riser(play: Play, better: Sequence[Play]) -> str | None:
    if play.host and any(other.card == play.host and other.goes_up for other in better):
        return f"covers {named(play.host)}, which needs to go up"
    return None


def _shifted_later(play: Play, after: Position, better: Sequence[Play]) -> str | None:
    missed = missed_card(after, [other for other in better if other.card != play.card])
    if play.from_talon and missed:
        return f"shifts the triples, so {named(missed)} will not be on top when it is needed"
    return None


def _spends_a_shift(play: Play, after: Position) -> str | None:
    """In Draw 3 a playable stock card is a way to shift the triples, and it works only once."""
    if play.from_talon and play.before.draw == 3 and after.stock:
        ways = [card for card in in_reach(after) if is_playable(after, card)]
        if not ways:
            return "leaves no playable card in the stock, so nothing can shift the triples again"
    return None


def _rivals(play: Play) -> list[Card]:
    """The other cards that could have taken the same place."""
    if play.needs_room:
        return [play.card[0] + suit for suit in "CDHS" if suit != play.card[1]]
    return [twin_of(play.card)]
