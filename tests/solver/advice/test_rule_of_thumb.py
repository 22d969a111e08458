import pytest

from klondike.core.rules import apply_move
from klondike.solver.advice.rule_of_thumb import guess, sensible_move
from support.lines import endgame, opening, wander


@pytest.mark.parametrize(("draw", "fewest_wins"), [(1, 15), (3, 4)])
def test_sensible_moves_never_loop_and_often_win(draw, fewest_wins):
    wins = 0
    for number in range(40):
        _, position = wander(opening(number, draw), number % 3 * 5, number)
        seen = set()
        while move := sensible_move(position):
            assert position not in seen
            seen.add(position)
            position = apply_move(position, move)
        wins += position.won
    assert wins >= fewest_wins


def test_the_deepest_column_is_dug_first():
    position = endgame(1, ["KH | QD", "JH KD JD | QH", "KS"])
    assert guess(position) == "QH-3"


def test_a_card_comes_down_to_turn_another_up():
    position = endgame(1, ["KS", "TC KH KD QS JS QC KC | JC"])
    move = guess(position)
    assert move in ("QH-1", "QD-1")
    assert guess(apply_move(position, move)) == "JC-1"


def test_with_nothing_better_the_guess_is_the_stock():
    position = opening(2, 3)
    assert sensible_move(position) is None
    assert guess(position) == "draw"
