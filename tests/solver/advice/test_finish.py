import pytest

from klondike.core.rules import apply_move, replay
from klondike.solver.advice.finish import finishing_line
from klondike.solver.advice.rule_of_thumb import sensible_move
from klondike.solver.search.solve import solve_position
from support.lines import NO_ROOM, assert_purposeful, endgame, opening


def test_nothing_is_offered_while_a_card_is_face_down_or_after_the_win():
    assert finishing_line(endgame(1, ["KH | QH"])) is None
    assert finishing_line(endgame(1, [])) is None


def test_the_lowest_cards_go_up_first():
    assert finishing_line(endgame(1, ["KS QH", "KH"], stock="KD")) == [
        *("QH-F", "KS-F", "KH-F", "draw", "KD-F")
    ]


def test_the_stock_can_block_draw_3_but_not_draw_1():
    stock = "2H 3H 4H QH KS"
    assert finishing_line(endgame(1, NO_ROOM, stock))
    assert finishing_line(endgame(3, NO_ROOM, stock)) is None


def test_draw_3_plays_to_the_tableau_to_get_at_a_card():
    position = endgame(3, ["KS"], stock="JH KH QH")
    line = finishing_line(position)
    assert "QH-1" in line
    assert replay(position, line).won


@pytest.mark.parametrize("draw", [1, 3])
def test_a_finish_is_offered_exactly_when_one_exists(draw):
    offered = 0
    for number in range(60):
        position = opening(number, draw)
        while any(position.hidden) and (move := sensible_move(position)):
            position = apply_move(position, move)
        if not any(position.hidden):
            line = finishing_line(position)
            assert bool(line) == (solve_position(position).verdict == "winnable")
            if line:
                assert_purposeful(position, line)
                offered += 1
    assert offered >= 8
