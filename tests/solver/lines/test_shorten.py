from heapq import heappop, heappush
from itertools import count

import pytest

from klondike.core.house_rules import Rules
from klondike.core.moves import parse_line
from klondike.core.rules import apply_move, legal_moves, replay
from klondike.solver.lines.beam.lines import beam_line
from klondike.solver.lines.shorten import improved, shorten, shorten_quickly
from klondike.solver.pools.shipped import shipped_deals
from klondike.solver.search.solve import solve_position
from support.lines import assert_purposeful, endgame, opening, wander


def fewest_moves(position):
    """By A* over every legal move: each card that is not up takes a move at least."""
    order, seen = count(), set()
    queue = [(0, next(order), 0, position)]
    while True:
        _, _, length, position = heappop(queue)
        if position.won:
            return length
        if position not in seen:
            seen.add(position)
            for move in legal_moves(position):
                after = apply_move(position, move)
                heappush(queue, (length - sum(after.foundations), next(order), length + 1, after))


@pytest.mark.parametrize("draw", [1, 3])
def test_a_raw_line_becomes_short_and_the_same_each_time(draw):
    start = opening(703, draw)
    raw = solve_position(start).moves
    line = shorten(start, raw)
    assert_purposeful(start, line)
    assert len(line) <= {1: 112, 3: 95}[draw]
    assert shorten(start, raw) == line


@pytest.mark.parametrize("draw", [1, 3])
def test_a_line_from_mid_game_is_shortened(draw):
    _, position = wander(opening(3, draw), 8, seed=1)
    raw = solve_position(position).moves
    line = shorten(position, raw)
    assert len(line) < len(raw)
    assert_purposeful(position, line)


@pytest.mark.parametrize(
    "position",
    [
        endgame(1, ["JH | KH", "QS | KS"], stock="QH", waste="KD"),
        endgame(3, ["KS"], stock="JH QH KH KD QS"),
        endgame(3, ["KS QH"], stock="KH KD KC", waste="QS QD"),
        endgame(1, ["TC | JC", "KS", "KH"], stock="QC KC"),
    ],
)
def test_endgames_get_the_fewest_moves(position):
    line = shorten(position, solve_position(position).moves)
    assert replay(position, line).won
    assert len(line) == fewest_moves(position)


@pytest.mark.parametrize(("draw", "number"), [(1, 925), (3, 104)])
def test_a_deal_in_which_the_beam_dies_is_shortened_along_the_given_line(draw, number):
    start = opening(number, draw)
    assert beam_line(start, 1500)[0] is None
    line = improved(start, solve_position(start).moves)
    assert_purposeful(start, line)
    assert len(line) < 145


def test_a_short_line_is_never_made_longer():
    for deal in list(shipped_deals(Rules(3)).values())[:20]:
        line, _ = shorten_quickly(opening(deal.deal, 3), deal.moves, 30_000)
        assert len(line) <= deal.par


@pytest.mark.parametrize("budget", [0, 100, 700, 5000])
def test_quick_shortening_keeps_to_its_budget(budget):
    start = opening(925, 1)
    line, expanded = shorten_quickly(start, solve_position(start).moves, budget)
    assert expanded <= budget
    assert replay(start, line).won


def test_a_won_position_needs_no_moves():
    assert shorten(endgame(1, []), []) == []


def test_face_up_cards_that_are_not_a_run_are_only_tidied():
    position = endgame(1, ["KS KH QH"])
    assert shorten(position, parse_line("QH-F KH-2 KH-F KS-F")) == ["QH-F", "KH-F", "KS-F"]
