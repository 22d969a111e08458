"""Positions and checks for the tests of hints, tidying and review."""

import random
from itertools import accumulate, pairwise

from msgspec.structs import replace

from klondike.core.cards import KING, RANK, SUITS, card_of
from klondike.core.deals import numbered_deal
from klondike.core.house_rules import Rules
from klondike.core.position import Position, opening_position
from klondike.core.rules import apply_move, legal_moves
from klondike.core.talon import with_turns

# Columns on which no low heart can be put, and none of which can be cleared before the 4H is up.
NO_ROOM = ["5H", "6H", "7H", "8H", "9H", "TH", "KH QS JH"]


def opening(number, draw, passes=None):
    return opening_position(numbered_deal(number).deck, Rules(draw, passes))


def limited(position, passes, redeals=0):
    return replace(position, rules=Rules(position.draw, passes), redeals=redeals)


def endgame(draw, columns, stock="", waste=""):
    """A position from text, with `|` after face-down cards. Cards not named are on foundations."""
    columns = [*columns, *[""] * (7 - len(columns))]
    cards = tuple(tuple(column.replace("|", " ").split()) for column in columns)
    hidden = tuple(len(column.rpartition("|")[0].split()) for column in columns)
    left = [*stock.split(), *waste.split(), *(card for column in cards for card in column)]
    heights = tuple(min((RANK[c] for c in left if c[1] == s), default=14) - 1 for s in SUITS)
    assert sum(heights) + len(set(left)) == 52
    return Position(Rules(draw), tuple(stock.split()), tuple(waste.split()), heights, cards, hidden)


def crowded_endgame(chance, draw):
    """Every column is in use and the low cards are in the stock, so that passes matter."""
    left = [chance.randint(0, 1), chance.randint(8, 10), chance.randint(6, 9), chance.randint(0, 1)]
    cards = [card_of(KING - below, suit) for suit in range(4) for below in range(left[suit])]
    cards.sort(key=lambda card: RANK[card] + chance.uniform(0, 3))
    size = chance.randint(6, 7)
    talon, rest = chance.sample(cards[:size], size), chance.sample(cards[size:], len(cards) - size)
    rest.sort(key=lambda card: -RANK[card] - chance.uniform(0, 3))
    piles = [rest[column::7] for column in range(7)]
    columns = [f"{' '.join(pile[:-1])} | {pile[-1]}" for pile in piles]
    drawn = chance.choice([0, 0, 1, 2, 3, 4])
    return endgame(draw, columns, " ".join(talon[drawn:]), " ".join(talon[:drawn]))


def positions_along(position, line):
    return list(accumulate(line, apply_move, initial=position))


def wander(position, count, seed):
    """Up to `count` random moves, and the position after them."""
    chance, line = random.Random(seed), []
    while len(line) < count and (moves := legal_moves(position)):
        line.append(chance.choice(moves))
        position = apply_move(position, line[-1])
    return line, position


def assert_purposeful(position, line):
    """The line wins with no position twice, no card moved twice running and no spare draw."""
    positions = positions_along(position, line)
    assert positions[-1].won
    assert len(set(positions)) == len(positions)
    assert len(with_turns(position, line)) == len(line)
    for index, (first, second) in enumerate(pairwise(line)):
        if first.card and first.card == second.card:
            before, after = positions[index], positions[index + 2]
            # Lifting a card to turn up the one that it then goes back on is the one good reason.
            assert before.columns == after.columns, (first, second)
            assert before.hidden != after.hidden


def follow_hints(position, hint_for):
    """The line that hints lead along. Each must be `winning`, and no position may come twice."""
    line, seen = [], set()
    while not position.won:
        assert position not in seen, line
        seen.add(position)
        hint = hint_for(position)
        assert hint.status == "winning"
        line.append(hint.move)
        position = apply_move(position, hint.move)
    return line
