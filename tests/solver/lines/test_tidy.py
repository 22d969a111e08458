import pytest
from hypothesis import given
from hypothesis import strategies as st

from klondike.core.errors import IllegalMove
from klondike.core.house_rules import Rules
from klondike.core.moves import parse_line
from klondike.core.rules import replay
from klondike.solver.lines.tidy import tidy
from klondike.solver.pools.shipped import shipped_deals
from klondike.solver.search.solve import solve_position
from support.lines import assert_purposeful, endgame, opening, wander


def tidied(position, text):
    line = parse_line(text)
    assert replay(position, line).won
    return " ".join(tidy(position, line))


@pytest.mark.parametrize(
    "detour",
    [
        "QH-2 QH-1",
        "QH-2",
        "QH-F QH-2",
        "QD-2 QD-F",
        "KS-3 KC-1 KS-2 KC-3 KS-1 KC-2",
    ],
)
def test_detours_are_dropped(detour):
    assert tidied(
        endgame(1, ["KS QH", "KC", "", "KH", "KD"]), f"{detour} QH-F KS-F KC-F KH-F KD-F"
    ) == ("QH-F KS-F KC-F KH-F KD-F")


def test_a_card_from_the_waste_goes_straight_up():
    position = endgame(1, ["KS", "KH"], stock="QH")
    assert tidied(position, "draw QH-1 QH-F KH-F KS-F") == "KS-F draw QH-F KH-F"


def test_a_card_comes_down_only_when_it_is_used():
    position = endgame(1, ["KS", "TC | JC", "QC", "KC", "KD", "KH"])
    line = "QH-1 KD-F JC-1 TC-F JC-F QC-F KC-F QH-F KH-F KS-F"
    assert tidied(position, line) == "KD-F QH-1 JC-1 TC-F JC-F QC-F KC-F QH-F KH-F KS-F"


def test_draw_1_takes_cards_as_they_come():
    position = endgame(1, [], stock="KC KD KH")
    line = "draw draw draw KH-F redeal draw KC-F draw KD-F"
    assert tidied(position, line) == "draw KC-F draw KD-F draw KH-F"


def test_draw_3_loses_its_idle_passes():
    position = endgame(3, [], stock="KC KD KH")
    assert tidied(position, "draw redeal draw KH-F redeal draw KD-F KC-F") == "draw KH-F KD-F KC-F"


def test_an_illegal_line_is_refused():
    with pytest.raises(IllegalMove):
        tidy(opening(1, 1), parse_line("KS-F"))


@given(st.sampled_from([1, 3]), st.integers(0, 599), st.integers(0, 75), st.integers(0, 60))
def test_any_wandering_win_becomes_purposeful_and_no_longer(draw, index, start, steps):
    deal = list(shipped_deals(Rules(draw)).values())[index]
    first = opening(deal.deal, draw)
    detour, position = wander(replay(first, deal.moves[:start]), steps, seed=index)
    found = solve_position(position, 20_000)
    line = deal.moves[:start] + detour + found.moves if found.verdict == "winnable" else deal.moves
    result = tidy(first, line)
    assert len(result) <= len(line)
    assert_purposeful(first, result)
    assert tidy(first, result) == result
