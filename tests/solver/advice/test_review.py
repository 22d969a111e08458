"""losing-moves.jsonl holds scripted games. Two solvers, Solvitaire 2398305 among them, agree on
the positions on both sides of each losing move."""

from pathlib import Path

import msgspec
import pytest

from klondike.core.moves import parse_line
from klondike.core.rules import replay
from klondike.solver.advice.review import Review, review_line
from klondike.solver.pools.shipped import shipped_deals
from klondike.solver.search import solve as search
from support.lines import NO_ROOM, assert_purposeful, endgame, opening

GAMES = [
    (opening(game["deal"], game["draw"]), parse_line(game["moves"]), game["losing_move"])
    for game in msgspec.json.Decoder().decode_lines(
        Path(__file__).with_name("losing-moves.jsonl").read_bytes()
    )
]


@pytest.fixture
def solves(monkeypatch):
    """The positions that the solver is asked about."""
    asked, solve_position = [], search.solve_position

    def counted(position, budget):
        asked.append(position)
        return solve_position(position, budget)

    monkeypatch.setattr(search, "solve_position", counted)
    return asked


def test_the_losing_move_of_each_game_is_found_in_few_solves(solves):
    assert len(GAMES) == 40
    for start, line, losing in GAMES:
        review = review_line(start, line)
        assert review == Review("lost", losing, None, losing - 1, losing, review.winning_line)
        assert_purposeful(replay(start, line[: losing - 1]), review.winning_line)
    assert len(solves) < 8 * len(GAMES)


def test_a_small_budget_gives_a_range_and_never_a_wrong_move():
    ranges = 0
    for start, line, losing in GAMES:
        known = search.solve_position(start).moves
        review = review_line(start, line, budget=20, known_line=known)
        assert review.last_winnable < losing <= (review.first_lost or losing)
        assert review.losing_move in (None, losing)
        if review.losing_range:
            assert (review.verdict, review.losing_move) == ("lost", None)
            assert review.losing_range == (review.last_winnable + 1, review.first_lost)
            ranges += 1
    assert ranges >= 5


def test_an_unwinnable_deal_is_called_that():
    review = review_line(opening(2, 3), parse_line("draw draw"))
    assert review == Review("unwinnable", None, None, None, 0, [])


def test_nothing_is_claimed_when_nothing_is_proved():
    review = review_line(opening(3, 1), parse_line("draw"), budget=1)
    assert review == Review("unknown", None, None, None, None, [])


def test_a_won_game_and_one_on_its_known_line_need_no_solver(solves):
    start, line = opening(3, 3), shipped_deals(3)[3].moves
    assert review_line(start, line) == Review("won", None, None, len(line), None, [])
    review = review_line(start, line[:40], known_line=line)
    assert (review.verdict, review.last_winnable, review.losing_move) == ("winnable", 40, None)
    assert replay(start, line[:40] + review.winning_line).won
    assert not solves


def test_a_game_with_no_moves_is_as_good_as_its_deal():
    assert review_line(opening(2, 1), []).verdict == "winnable"


def test_in_draw_3_a_draw_can_be_the_losing_move():
    start = endgame(3, NO_ROOM, waste="2H", stock="KS QH 3H 4H")
    assert review_line(start, parse_line("draw draw redeal")).losing_move == 1
