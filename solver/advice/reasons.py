"""Why the next move of a plan is made, in one sentence."""

from collections.abc import Sequence

from klondike.core.cards import ACE, KING, PARENTS, RANK, SUIT, Card
from klondike.core.moves import Move
from klondike.core.position import Position
from klondike.core.rules import apply_move
from klondike.solver.advice.objections import objection
from klondike.solver.advice.plan_facts import (
    Play,
    cards_under,
    face_down_cards,
    in_reach,
    is_playable,
    missed_card,
    named,
    plays_of,
)


def reason(
    position: Position, plan: Sequence[Move], rival: Sequence[Move], tempting: Move | None
) -> str:
    """`rival` is the next best plan from here, if any. `tempting` is a move that does worse."""
    plays = plays_of(position, plan)
    first, turns = plays[0], plan.index(plays[0].move)
    harm = objection(position, tempting, plays) if tempting else None
    if tempting and tempting.card and harm:
        instead = f"Draw on to {named(first.card)}" if turns else f"Play {named(first.card)}"
        card = named(tempting.card)
        doing = f"sending {card} up" if tempting.target == "F" else f"playing {card} now"
        return f"{instead} and leave {card}: {doing} {harm}."
    if turns:
        taps = "one tap" if turns == 1 else f"{turns} taps"
        return f"Draw on to {named(first.card)}, {taps} away: playing it {purpose(plays)}."
    contrast = _contrast(plays, plays_of(position, rival)) if len(plays) == 1 else ""
    return f"{_subject(first)} {purpose(plays)}{contrast}."


def summary(plays: Sequence[Play]) -> str:
    """A whole plan in a few words."""
    last = plays[-1]
    if not last.face_down:
        return f"{named(plays[0].card)} starts a sure win"
    frees = f"{named(last.card)}, which covers {face_down_cards(last.face_down)}"
    if len(plays) == 1:
        return f"move {frees}"
    *earlier, final = dict.fromkeys(named(play.card) for play in plays[:-1])
    if len(earlier) > 2:
        return f"play {earlier[0]} and {len(plays) - 2} more cards, to free {frees}"
    return f"play {', '.join(earlier)}{' and ' if earlier else ''}{final} to free {frees}"


def purpose(plays: Sequence[Play]) -> str:
    """What the first play does for the plan, as a clause that follows its subject."""
    first, last, later = plays[0], plays[-1], plays[1:]
    if first.face_down:
        return _turns_up(first)
    if not last.face_down:
        return _towards_the_win(first, later)
    count = face_down_cards(last.face_down) if last.face_down > 1 else "face-down card"
    goal = f"the {count} under {named(last.card)}"
    if link := _link(first, later):
        effect, card = link
        if card == last.card:
            return f"{effect}, and {named(card)} covers {face_down_cards(last.face_down)}"
        return f"{effect}, on the way to {goal}"
    shifts = first.from_talon and first.before.draw == 3
    if first.is_safe and not shifts:
        return f"costs nothing, since {_why_safe(first.card)}"
    if shifts and (gained := _brought_into_reach(plays)):
        return f"shifts the triples, and brings {named(gained)} into reach for later"
    if first.is_safe:
        return f"takes no place from another card, since {_why_safe(first.card)}"
    if shifts:
        return f"thins the stock while that card is in reach, before going for {goal}"
    if first.empties:
        return f"empties a column, before going for {goal}"
    if first.goes_up and first.uncovers and not first.from_talon:
        return f"uncovers {named(first.uncovers)}, before going for {goal}"
    return f"is the first of {len(plays)} moves that free {goal}"


def _why_safe(card: Card) -> str:
    if RANK[card] == ACE:
        return "no card can lie on an Ace"
    guests = " nor ".join(named(guest) for guest, hosts in PARENTS.items() if card in hosts)
    return f"neither {guests} will need to lie on it"


def _link(first: Play, later: Sequence[Play]) -> tuple[str, Card] | None:
    """How a play makes a later one possible, and that one's card."""
    for play in later:
        card = named(play.card)
        if play.host == first.card and not first.goes_up:
            return f"gives {card} a place", play.card
        if first.uncovers and not first.from_talon:
            if first.uncovers == play.host:
                return f"uncovers {named(first.uncovers)} for {card}", play.card
            if first.uncovers == play.card and play.goes_up:
                return f"lets {card} go up", play.card
        if first.empties and play.needs_room:
            return f"empties a column for {card}", play.card
        follows = SUIT[play.card] == SUIT[first.card] and RANK[play.card] == RANK[first.card] + 1
        if first.goes_up and play.goes_up and follows:
            return f"lets {card} follow it up", play.card
        beneath = SUIT[play.card] == SUIT[first.card] and RANK[play.card] < RANK[first.card]
        if first.comes_down and play.comes_down and beneath:
            return f"lets {card} follow it down", play.card
    if first.from_talon and (missed := missed_card(first.before, later)):
        if missed == first.uncovers:
            return f"uncovers {named(missed)} in the waste", missed
        return f"shifts the triples towards {named(missed)}", missed
    return None


def _turns_up(play: Play) -> str:
    where = f"column {(play.column or 0) + 1}"
    if play.face_down == 1:
        king = _waiting_king(play.before, play.card)
        room = (
            f", a step towards a free column for {named(king)}" if king and not play.is_safe else ""
        )
        return f"turns up the last face-down card of {where}{room}"
    return f"turns up one of the {play.face_down} face-down cards in {where}"


def _towards_the_win(first: Play, later: Sequence[Play]) -> str:
    if not later:
        return "wins the game"
    if first.before.draw == 3 and first.from_talon and (link := _link(first, later)):
        return f"{link[0]}, and with no card left face down this line is sure to win"
    return "keeps to a sure win, now that no card is face down"


def _contrast(plays: Sequence[Play], rival: Sequence[Play]) -> str:
    """Why this card is turned up before the one that the next best plan goes for."""
    (play,) = plays
    if not play.face_down:
        return ""
    if play.is_safe:
        return f", for free, since {_why_safe(play.card)}"
    if not rival or not rival[-1].face_down:
        return ""
    other = rival[-1]
    if other.card == play.card:
        if other.goes_up != play.goes_up and len(rival) == 1:
            kept = "a place free in the columns" if play.goes_up else "it where cards can lie on it"
            return f", and keeps {kept}"
        return ""
    after = apply_move(play.before, play.move)
    if len(rival) == 1 and not is_playable(after, other.card):
        fewer = f", but covers only {other.face_down}" if other.face_down < play.face_down else ""
        return f"; {named(other.card)} wants the same place{fewer}"
    if other.face_down < play.face_down:
        return f", while {named(other.card)} covers only {other.face_down}"
    if play.before.draw == 3 and any(step.from_talon for step in rival):
        return f", and leaves the triples as they are, which freeing {named(other.card)} would not"
    if len(rival) == 1:
        return f", and {named(other.card)} can still move afterwards"
    return ""


def _waiting_king(position: Position, moved: Card) -> Card | None:
    """A King that covers face-down cards, and has no column to go to."""
    kings = [card for card in RANK if RANK[card] == KING and card != moved]
    king = max(kings, key=lambda card: cards_under(position, card))
    return king if cards_under(position, king) and all(position.columns) else None


def _brought_into_reach(plays: Sequence[Play]) -> Card | None:
    """A stock card that the first play brings into reach, and that the plan leaves there.

    One that has somewhere to go comes first, and then the lowest.
    """
    first, end = plays[0], plays[-1].before
    after = apply_move(first.before, first.move)
    gained = {*in_reach(after)} & {*in_reach(end)} - {*in_reach(first.before)}
    return min(sorted(gained), key=lambda c: (not is_playable(end, c), RANK[c]), default=None)


def _subject(play: Play) -> str:
    card = named(play.card)
    if play.goes_up:
        return f"Sending {card} up"
    if play.comes_down:
        return f"Bringing {card} back down"
    return f"{card} on {named(play.host)}" if play.host else f"{card} in the empty column"
