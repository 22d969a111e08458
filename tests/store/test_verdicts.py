import pytest
from msgspec.structs import replace

from klondike.core.deals import LAST_DEAL, numbered_deal
from klondike.core.house_rules import Rules
from klondike.solver.vetting.findings import Findings
from klondike.store.database import Database
from klondike.store.verdicts import (
    ADDED_FIELDS,
    SEARCH_FIELDS,
    save_findings,
    saved_findings,
    winnable_deals,
)

ONE, THREE, VEGAS = Rules(1), Rules(3), Rules(1, 1)
WIN = Findings("winnable", 5, 0.1, 100, 2**30, "draw AS-F")
UNKNOWN = Findings("unknown", 100, 0.1, 100, 2**30, "")


@pytest.fixture
def db():
    return Database()


def test_the_columns_are_the_fields_of_findings():
    assert Findings.__struct_fields__ == (*SEARCH_FIELDS, *ADDED_FIELDS)


def test_deals_decks_and_rules_are_kept_apart(db):
    deck = numbered_deal(7).deck
    saved = {(ONE, LAST_DEAL): WIN, (ONE, 0): WIN, (THREE, 0): UNKNOWN, (ONE, deck): WIN}
    saved |= {(VEGAS, 0): UNKNOWN, (VEGAS, 8): WIN}
    assert save_findings(db, saved.items()) == len(saved)
    asked = [*saved, (THREE, deck), (VEGAS, deck), (ONE, 7), (ONE, 8), (Rules(1, 2), 8), (ONE, 0)]
    assert saved_findings(db, asked, Findings) == [saved.get(key) for key in asked]
    assert [winnable_deals(db, rules) for rules in (ONE, THREE, VEGAS)] == [[0, LAST_DEAL], [], [8]]


def test_only_a_better_try_replaces_an_unknown(db):
    larger = replace(UNKNOWN, budget=999)
    for saved, kept, new in [
        (UNKNOWN, UNKNOWN, 1),
        (larger, larger, 1),
        (UNKNOWN, larger, 0),
        (WIN, WIN, 1),
        (larger, WIN, 0),
    ]:
        assert save_findings(db, [((ONE, 7), saved)]) == new
        assert saved_findings(db, [(ONE, 7)], Findings) == [kept]


def test_what_two_runs_add_to_a_verdict_is_all_kept(db):
    graded = replace(WIN, difficulty="easy", casual_wins=900, fair=1, fair_player=5)
    for found in (graded, replace(WIN, positions=9, short_moves="AS-F"), WIN):
        save_findings(db, [((ONE, 7), found), ((ONE, 8), WIN)])
    assert saved_findings(db, [(ONE, 7)], Findings) == [replace(graded, short_moves="AS-F")]
    assert [winnable_deals(db, ONE, level) for level in ("easy", "hard")] == [[7], []]
    assert [winnable_deals(db, ONE, fair_player=version) for version in (5, 6)] == [[7], []]
