"""Replay checks a win, but only comparison can check "unwinnable".

unwinnable-deals.txt was computed with lonelybot ae30d39. traps.jsonl holds winnable deals that
plausible prunings lose. losing-moves.jsonl is described in test_review.py.
"""

import random
from bisect import bisect_left
from functools import cache
from pathlib import Path

import msgspec
import pytest

from klondike.core.cards import CARDS
from klondike.core.house_rules import Rules
from klondike.core.moves import parse_line
from klondike.core.position import opening_position
from klondike.core.rules import replay
from klondike.solver.search.solve import solve_position
from klondike.solver.search.strategy import (
    RELAXATION_SWITCHES,
    RELAXATIONS,
    SWITCHES,
    Variant,
)
from support.endgames import exhaustive_verdict, is_lost_in, random_endgame
from support.lines import endgame, opening, positions_along, wander

HERE = Path(__file__).parent
DECIDED = ("winnable", "unwinnable")


def rows(name):
    return msgspec.json.Decoder().decode_lines((HERE / name).read_bytes())


def verdict(position, budget=20_000_000, without=()):
    solution = solve_position(position, budget, without=frozenset(without))
    if solution.verdict == "winnable":
        assert replay(position, solution.moves).won
    else:
        assert solution.moves == []
    return solution.verdict


@cache
def midgames(draw):
    """Positions after random play, and their verdicts."""
    positions = [wander(opening(7000 + n, draw), n % 90, seed=n)[1] for n in range(250)]
    return [(position, verdict(position)) for position in positions]


@pytest.mark.parametrize("draw", [1, 3])
def test_verdicts_agree_with_another_solver(draw):
    lines = (HERE / "unwinnable-deals.txt").read_text(encoding="utf-8").splitlines()
    lost = {int(n) for line in lines if line.startswith(f"{draw}:") for n in line.split()[1:]}
    quick = 0
    for number in range(1, 5001):
        solution = solve_position(opening(number, draw))
        assert solution.verdict == DECIDED[number in lost], number
        quick += solution.positions <= 30_000
    assert quick >= 0.99 * 5000


@pytest.mark.parametrize("trap", rows("traps.jsonl"), ids=lambda trap: trap["lost_by"])
def test_traps_are_won(trap):
    assert verdict(opening_position(tuple(trap["deck"].split()), Rules(trap["draw"]))) == "winnable"


def test_both_sides_of_each_losing_move():
    for game in rows("../advice/losing-moves.jsonl"):
        line = parse_line(game["moves"])[: game["losing_move"]]
        start = opening(game["deal"], game["draw"])
        assert (verdict(replay(start, line[:-1])), verdict(replay(start, line))) == DECIDED


@pytest.mark.parametrize("draw", [1, 3])
def test_endgames_agree_with_an_exhaustive_search(draw):
    chance = random.Random(draw)
    confirmed = dict.fromkeys(DECIDED, 0)
    for _ in range(1000):
        position = random_endgame(chance, draw)
        found = verdict(position)
        # Replay has checked the wins, so a few of them are enough to check the exhaustive search.
        if found == "unwinnable" or confirmed["winnable"] < 20:
            expected = exhaustive_verdict(position, limit=600)
            assert expected in (found, None), position
            assert verdict(position, 20_000, without=SWITCHES) in (found, "unknown"), position
            confirmed[found] += expected == found
    assert confirmed["winnable"] == 20
    assert confirmed["unwinnable"] >= 60


@pytest.mark.parametrize("switch", sorted(SWITCHES))
def test_a_switch_changes_the_effort_and_never_the_verdict(switch):
    # Other relaxations would hide the work of this one, and all of them that of a pruning.
    base = RELAXATION_SWITCHES - {switch}
    compared, effort_differs = dict.fromkeys(DECIDED, 0), False
    for position, expected in midgames(1)[:120] + midgames(3)[:120]:
        on = solve_position(position, 5000, without=base)
        off = solve_position(position, 5000, without=base | {switch})
        assert {on.verdict, off.verdict} <= {expected, "unknown"}, position
        compared[expected] += off.verdict == expected
        effort_differs |= on.positions != off.positions
    assert effort_differs
    assert min(compared.values()) >= 15


@pytest.mark.parametrize("draw", [1, 3])
def test_switches_may_be_combined(draw):
    chance = random.Random(draw)
    confirmed = dict.fromkeys(DECIDED, 0)
    for position, expected in midgames(draw):
        without = chance.sample(sorted(SWITCHES), chance.randint(2, len(SWITCHES) - 1))
        found = verdict(position, 10_000, without)
        assert found in (expected, "unknown"), (position, without)
        confirmed[expected] += found == expected
    assert min(confirmed.values()) >= 20


@pytest.mark.parametrize("draw", [1, 3])
def test_sleep_sets_skip_only_moves_that_lose(draw):
    chance = random.Random(draw)
    for _ in range(1500):
        position = random_endgame(chance, draw)
        alone = RELAXATION_SWITCHES | {"safe_cards", "restarts"}
        assert verdict(position, without=alone) == verdict(position, without={"sleep_sets"})


@pytest.mark.parametrize(
    ("draw", "game"), [(draw, game) for draw in (1, 3) for game in RELAXATIONS[draw]]
)
def test_a_relaxation_is_lost_only_when_the_real_one_is(draw, game):
    refuted = [expected for position, expected in midgames(draw) if is_lost_in(game, position)]
    assert set(refuted) == {"unwinnable"}
    assert len(refuted) >= 5


@pytest.mark.parametrize("draw", [1, 3])
def test_the_first_lost_position_of_a_random_walk_is_lost_without_shortcuts(draw):
    """A wrong pruning shows best where the last win has only just gone."""
    plain = SWITCHES - {"transpositions", "lazy_talon", "safe_cards"}
    confirmed = 0
    for number in range(8000, 8200):
        start = opening(number, draw)
        walk = positions_along(start, wander(start, 150, seed=number)[0])
        place = bisect_left(walk, True, key=lambda p: verdict(p, 5000) == "unwinnable")
        if 0 < place < len(walk):
            second_opinion = verdict(walk[place], 10_000, without=plain)
            assert second_opinion != "winnable", walk[place]
            confirmed += second_opinion == "unwinnable"
    assert confirmed >= 15


@pytest.mark.parametrize(
    ("number", "draw", "line"),
    [
        (
            521564,
            1,
            f"AH-F {'draw ' * 4} AS-F draw 2S-F {'draw ' * 4} AD-F {'draw ' * 3} 2H-F 5H-1 "
            "2H-5 JS-3",
        ),
        (
            505161,
            3,
            f"{'draw ' * 8} AS-F 3H-1 redeal {'draw ' * 4} AD-F {'draw ' * 3} 2D-F 2S-F 3S-F 4C-7 "
            "draw 3H-7 4S-F redeal 7D-6",
        ),
    ],
    ids=["draw 1", "draw 3"],
)
def test_a_win_that_hangs_on_which_twin_stays_in_a_column(number, draw, line):
    assert verdict(replay(opening(number, draw), parse_line(line))) == "winnable"


def test_an_eager_move_does_not_decide_which_free_twin_stays_in_a_column():
    columns = [
        "8S 6D 7S 2S | 4H",
        "TH KD | 5H",
        "8C QD TC | 6H",
        "5S JC | 4S",
        "9S 7C QC JH 8D KS | 3S",
        "6S 8H 9C | TS",
        "QH 9H JS KC TD | QS",
    ]
    position = endgame(1, columns, stock="7H", waste="7D JD 9D KH")
    assert verdict(position) == "winnable"
    assert not is_lost_in(Variant(0, frozenset(CARDS) - {"7H", "7D", "9D", "KH"}), position)
