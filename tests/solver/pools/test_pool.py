import datetime
import hashlib
import subprocess
import sys
from collections import Counter
from importlib.resources import files

import pytest

from klondike.core.errors import BadInput
from klondike.core.house_rules import Rules
from klondike.solver.pools.casual_games import casual_wins
from klondike.solver.pools.difficulty import DIFFICULTIES, GAMES, difficulty_of
from klondike.solver.pools.shipped import daily_deal, shipped_deals
from klondike.solver.search.solve import solve_position
from support.lines import assert_purposeful, opening

both_modes = pytest.mark.parametrize("draw", [1, 3])


@both_modes
def test_every_shipped_line_wins_in_par(draw):
    pool = shipped_deals(draw)
    assert len(pool) == 600
    assert list(pool) == sorted(pool)
    for number, deal in pool.items():
        assert (deal.deal, deal.draw, deal.par) == (number, draw, len(deal.moves))
        assert_purposeful(opening(number, draw), deal.moves)


@both_modes
def test_no_deal_that_the_pool_passes_over_is_found_winnable(draw):
    pool = shipped_deals(draw)
    for number in set(range(1, max(pool))) - set(pool):
        assert solve_position(opening(number, draw), 5000).verdict != "winnable"


def test_the_documented_command_reproduces_the_pools(tmp_path):
    command = [sys.executable, "-m", "klondike.solver.pools", ".", "--size", "2"]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=300)
    for name in ("draw1.tsv", "draw3.tsv"):
        shipped = files("klondike.solver.pools").joinpath(name).read_text().splitlines()
        assert (tmp_path / name).read_text().splitlines() == shipped[:3]


@both_modes
def test_each_difficulty_has_a_fair_share_and_is_the_measured_one(draw):
    deals = list(shipped_deals(draw).values())
    shares = Counter(deal.difficulty for deal in deals)
    assert set(shares) == set(DIFFICULTIES)
    assert min(shares.values()) >= 150
    for deal in deals[::20]:
        wins = casual_wins(opening(deal.deal, draw))
        assert (difficulty_of(Rules(draw), wins), wins / GAMES) == (deal.difficulty, deal.win_rate)


@both_modes
def test_daily_deals_are_pool_deals_and_do_not_repeat_for_600_days(draw):
    start = datetime.date(2027, 3, 1)
    deals = [daily_deal(draw, start + datetime.timedelta(days)) for days in range(601)]
    assert set(deals) == set(shipped_deals(draw))
    assert deals[600] == deals[0]


def test_the_daily_list_is_frozen():
    """Everyone must get the same deal on a date, whichever version they have."""
    days = [datetime.date(2026, 1, 1) + datetime.timedelta(days) for days in range(-50, 650)]
    deals = [(daily_deal(1, day), daily_deal(3, day)) for day in days]
    assert deals[50] == (95, 328)
    assert hashlib.sha256(repr(deals).encode()).hexdigest()[:16] == "3e2c9afc9c86fa4d"


def test_a_bad_mode_is_refused():
    with pytest.raises(BadInput, match="draw 1 or draw 3"):
        shipped_deals(2)
    with pytest.raises(BadInput, match="draw 1 or draw 3"):
        daily_deal(2, datetime.date(2027, 1, 1))
