import pytest

from klondike.core.deals import LAST_DEAL, numbered_deal
from klondike.store.database import Database
from klondike.store.verdicts import (
    SavedVerdict,
    save_rating,
    save_verdicts,
    saved_line,
    saved_verdicts,
    winnable_deals,
)

WIN = SavedVerdict("winnable", 5, 0.1, 100, 2**30, "draw AS-F")
UNKNOWN = SavedVerdict("unknown", 100, 0.1, 100, 2**30, "")


@pytest.fixture
def db():
    return Database()


def test_deals_decks_and_modes_are_kept_apart(db):
    deck = numbered_deal(7).deck
    save_verdicts(db, [((1, LAST_DEAL), WIN), ((1, 0), WIN), ((3, 0), UNKNOWN), ((1, deck), WIN)])
    asked = [(3, 0), (1, deck), (3, deck), (1, 7), (1, LAST_DEAL)]
    assert saved_verdicts(db, asked) == [UNKNOWN, WIN, None, None, WIN]
    assert (winnable_deals(db, 1), winnable_deals(db, 3)) == ([0, LAST_DEAL], [])
    assert saved_line(db, 3, 0) is None


def test_only_a_better_try_replaces_an_unknown(db):
    larger = UNKNOWN._replace(budget=999)
    for saved, kept in [
        (UNKNOWN,) * 2,
        (larger,) * 2,
        (UNKNOWN, larger),
        (WIN, WIN),
        (larger, WIN),
    ]:
        save_verdicts(db, [((1, 7), saved)])
        assert saved_verdicts(db, [(1, 7)]) == [kept]


def test_a_rating_gives_the_line_and_leaves_the_verdict(db):
    save_verdicts(db, [((1, 7), WIN), ((1, 8), WIN)])
    assert saved_line(db, 1, 7) == (["draw", "AS-F"], None, None)
    save_rating(db, 1, 7, ["AS-F"], "easy")
    assert saved_line(db, 1, 7) == (["AS-F"], 1, "easy")
    assert saved_verdicts(db, [(1, 7)]) == [WIN]
    assert (winnable_deals(db, 1, "easy"), winnable_deals(db, 1, "hard")) == ([7], [])
