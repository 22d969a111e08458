"""The promises of `solve_position`: limits, repeatable answers, threads and interrupts."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from msgspec.structs import replace

from klondike.core.errors import BadInput, IllegalMove
from klondike.core.house_rules import Rules
from klondike.core.moves import parse_line
from klondike.solver.search.solve import solve_position, warm_up
from klondike.solver.search.strategy import SWITCHES
from klondike.solver.search.workspace import Workspace
from support.interrupts import interrupt_after
from support.lines import endgame, opening

# With nothing remembered and no relaxation, this lost deal outlasts any budget.
ENDLESS = {"position": opening(544, 3), "without": SWITCHES}


def answer(position, *limits, **options):
    solution = solve_position(position, *limits, **options)
    return solution.verdict, solution.moves, solution.positions


@pytest.mark.parametrize(
    ("draw", "positions", "moves"), [(1, 65_079, 68_532), (3, 283_165, 60_404)]
)
def test_signature(draw, positions, moves):
    """Any change to the search shows here. Make sure that it is meant, then update the figures."""
    solutions = [solve_position(opening(number, draw)) for number in range(1, 501)]
    assert sum(solution.positions for solution in solutions) == positions
    assert sum(len(solution.moves) for solution in solutions) == moves


@pytest.mark.parametrize("number", [1, 3, 4, 248])
def test_the_budget_is_exact(number):
    position = opening(number, 3)
    verdict, moves, needed = answer(position)
    assert answer(position, needed) == answer(position, 10**18) == (verdict, moves, needed)
    for budget in (1, needed // 2, needed - 1):
        assert answer(position, budget) == ("unknown", [], budget)


@pytest.mark.parametrize("limit", [0, -1, 2.5, "9", None, True])
def test_a_bad_limit_is_refused(limit):
    with pytest.raises(BadInput, match="budget is a whole number"):
        solve_position(opening(1, 1), limit)
    with pytest.raises(BadInput, match="memory limit is a whole number"):
        solve_position(opening(1, 1), memory=limit)


def test_an_unknown_switch_is_refused():
    with pytest.raises(BadInput, match=r"'luck' is not a switch.*safe_cards"):
        solve_position(opening(1, 1), without=frozenset({"luck"}))


def test_a_position_that_no_game_reaches_is_refused():
    start = opening(1, 1)
    with pytest.raises(BadInput, match="lying on a face-up"):
        solve_position(replace(start, hidden=(0,) * 7))
    with pytest.raises(BadInput, match="more than 24 cards"):
        solve_position(replace(start, waste=start.columns[0], columns=((), *start.columns[1:])))


def test_a_won_position_needs_no_moves():
    assert answer(endgame(1, [])) == ("winnable", [], 0)


@pytest.mark.parametrize("memory", [1, 100, 2**18, 3_000_000])
def test_the_memory_limit_holds_and_gives_unknown(memory):
    warm_up()
    tracemalloc.start()
    try:
        solution = solve_position(**ENDLESS, memory=memory)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert solution.verdict == "unknown"
    assert peak <= memory + 50_000
    assert memory // 50 - 2 <= solution.positions <= memory // 16


def test_a_memory_limit_that_is_not_reached_changes_nothing():
    for number in range(1, 40):
        position = opening(number, 3)
        roomy = answer(position)
        assert answer(position, memory=50_000 + 60 * roomy[2]) == roomy


def test_answers_depend_on_neither_order_nor_threads():
    positions = [opening(number, draw) for number in range(1, 150) for draw in (1, 3)]
    expected = [answer(position) for position in positions]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, reversed(positions))) == expected[::-1]


def test_an_interrupt_ends_a_solve_and_spoils_nothing():
    expected = answer(opening(4, 3))
    with pytest.raises(KeyboardInterrupt), interrupt_after(0.2):
        solve_position(**ENDLESS, budget=10**12)
    assert answer(opening(4, 3)) == expected


@pytest.mark.parametrize("draw", [1, 3])
def test_lines_do_not_circle_the_talon_for_nothing(draw):
    for number in range(1, 200):
        card_moves = [m for m in solve_position(opening(number, draw)).moves if m != "draw"]
        assert ("redeal", "redeal") not in pairwise(card_moves)


@pytest.mark.parametrize(("line", "error"), [("KC-F", IllegalMove), ("QC-F", AssertionError)])
def test_a_wrong_line_is_never_reported(monkeypatch, line, error):
    monkeypatch.setattr(Workspace, "winning_line", lambda _: parse_line(line))
    with pytest.raises(error):
        solve_position(endgame(1, ["KC | QC"]))


def test_a_limit_on_passes_is_refused():
    with pytest.raises(BadInput, match="cannot decide Draw 3, 3 passes"):
        solve_position(replace(opening(1, 3), rules=Rules(3, 3)))
