"""The compiled casual player against the same player written on `core`'s rules."""

import pytest

from klondike.core.cards import KING, RANK, SUIT
from klondike.core.deals import numbered_deal
from klondike.core.house_rules import Rules
from klondike.core.position import opening_position
from klondike.core.rules import legal_moves, replay
from klondike.core.safety import is_safe
from klondike.core.talon import within_reach
from klondike.solver.pools.casual_games import casual_wins, noise
from klondike.solver.pools.difficulty import GAMES
from support.lines import endgame


def luck():
    random = 1
    while True:
        random = (random * 6364136223846793005 + 1442695040888963407) % 2**64
        yield random >> 58


def moves_of(position, card):
    """To its foundation, then by column; of the empty columns, only to the first."""
    moves = [move for move in legal_moves(position) if move.card == card]
    down = [move for move in moves if move.target != "F"]
    return [move for move in moves if move.target == "F"], down[: 1 if RANK[card] == KING else 2]


def choices(position):
    """Each merit and line that the player considers, in order."""
    ups, across = [], []
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        for depth in reversed(range(hidden, len(column))):
            up, down = moves_of(position, column[depth])
            if up and is_safe(position.foundations, column[depth]):
                return [(0, up)]
            whole = (270 + 12 * hidden if hidden else 210) if depth == hidden else None
            ups += [(whole or 130, [move]) for move in up]
            under = column[depth - 1]
            frees = not whole and position.foundations[SUIT[under]] == RANK[under] - 1
            if frees or (whole and (hidden or RANK[column[depth]] != KING)):
                across += [(whole or 0, [move]) for move in down]
    reach = dict(reversed(list(within_reach(position))))
    for card in filter(reach.__contains__, position.waste + position.stock):
        up, down = moves_of(replay(position, reach[card]), card)
        merit = max(200 - 8 * len(reach[card]), 100)
        across += [(merit + 16, [*reach[card], move]) for move in up]
        if not (up and is_safe(position.foundations, card)):
            across += [(merit, [*reach[card], move]) for move in down]
    return ups + across


def running_wins(opening, games):
    wins, stream = 0, luck()
    for _ in range(games):
        position = opening
        while options := choices(position):
            position = replay(position, max(options, key=lambda o: o[0] + next(stream))[1])
        wins += position.won
        yield wins


@pytest.mark.parametrize(
    ("rules", "deal"), [(Rules(1), 6), (Rules(3), 3), (Rules(1, 2), 2), (Rules(3, 4), 6)], ids=str
)
def test_it_plays_the_games_of_the_plain_player(rules, deal):
    """One stream of noise runs through all games, so one wrong move would change the later ones."""
    opening = opening_position(numbered_deal(deal).deck, rules)
    expected = list(running_wins(opening, 25))
    assert 0 < expected[-1] < 25
    assert [casual_wins(opening, games) for games in range(1, 26)] == expected


def test_the_noise_is_the_generators():
    assert list(noise()[:5000]) == [number for number, _ in zip(luck(), range(5000), strict=False)]


def test_it_wins_a_sure_thing_and_never_a_lost_deal():
    assert casual_wins(endgame(1, ["JH | QH", "KS"], stock="KH")) == GAMES
    assert casual_wins(opening_position(numbered_deal(2).deck, Rules(3))) == 0
