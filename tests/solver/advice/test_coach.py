import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import klondike
from klondike.core.cards import PARENTS, parse_card
from klondike.core.moves import DRAW, parse_line
from klondike.core.rules import apply_move
from klondike.core.talon import with_turns
from klondike.solver.advice.coach import Coach
from klondike.solver.advice.objections import objection
from klondike.solver.advice.plan_facts import cards_under, in_reach, plays_of
from klondike.solver.advice.reasons import reason
from klondike.solver.fair.player import play_game
from support.fair import STUCK, follow_coach
from support.lines import endgame, opening, positions_along, wander

CARD = r"((?:10|[2-9AJQK])[♣♦♥♠])"


def moves_of(advice):
    return [coaching.move for _, coaching in advice if coaching.move]


@pytest.mark.parametrize("draw", [1, 3])
def test_following_the_coach_plays_the_fair_player_s_game_even_across_restarts(draw):
    start = opening(5, draw)
    expected = play_game(start).moves
    assert moves_of(follow_coach(start)) == expected
    assert moves_of(follow_coach(start, forgetful=True)) == expected


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from([1, 3]))
def test_it_ends_any_game_and_its_reasons_are_true(seed, draw):
    start = opening(seed, draw)
    met = set()
    for position, coaching in follow_coach(start, wander(start, seed % 40, seed)[0]):
        assert 0 <= coaching.chance <= 1
        assert coaching.reason.endswith(".")
        assert ". " not in coaching.reason
        if not coaching.reason.startswith("Look through"):
            assert position not in met
            met.add(position)
        if coaching.move:
            assert_true(position, coaching)


def assert_true(position, coaching):
    """Check each kind of claim against the rules."""
    text, along = coaching.reason, positions_along(position, coaching.plan)
    plays = plays_of(position, coaching.plan)
    for count, card in re.findall(rf"the (\d) face-down cards? under {CARD}", text):
        assert cards_under(position, parse_card(card)) == int(count), text
    for card, count in re.findall(rf"{CARD}(?:, which)? covers (?:only )?(\d)", text):
        assert cards_under(position, parse_card(card)) == int(count), text
    for card in re.findall(rf"gives {CARD} a place", text):
        assert plays[0].card in PARENTS[parse_card(card)], text
    for card in re.findall(rf"triples towards {CARD}", text):
        moves = [play.move for play in plays]
        upto = [play.card for play in plays].index(parse_card(card))
        with pytest.raises(klondike.IllegalMove):
            with_turns(plays[0].before, moves[1 : upto + 1])
    for card in re.findall(rf"brings {CARD}", text):
        assert parse_card(card) not in in_reach(plays[0].before), text
    if "costs nothing" in text or "for free" in text:
        after = apply_move(plays[0].before, plays[0].move)
        assert {*in_reach(plays[0].before)} - {*in_reach(after)} <= {plays[0].card}, text
    assert ("wins the game" in text) == (len(plays) == 1 and along[-1].won), text
    assert "triples" not in text or position.draw == 3, text
    for card, taps in re.findall(rf"{CARD}, (\d+) taps away", text):
        assert along[int(taps)].waste[-1] == parse_card(card), text
    if "turns up" in text and "when it turns up" not in text:
        assert along[-1].hidden != along[-2].hidden == position.hidden, text


@pytest.mark.parametrize("draw", [1, 3])
def test_it_uses_no_stock_card_that_the_player_has_not_seen(draw):
    start = opening(8, draw)
    later = start.after("draw draw")
    other = later.reshuffled(1)
    same_start = type(start)(
        start.rules, other.waste + other.stock, (), other.foundations, other.columns, other.hidden
    )
    said = [Coach(deal).hint([DRAW] * 2, set(later.waste)) for deal in (start, same_start)]
    assert said[0] == said[1]
    assert (said[0].status, said[0].move) == ("fair", "draw")
    assert said[0].reason.startswith(f"Look through the stock first ({24 - 2 * draw} unseen)")


def test_it_says_when_the_game_is_stuck_and_refuses_what_it_cannot_coach():
    stuck = Coach(STUCK).hint([], set())
    assert (stuck.status, stuck.move, stuck.chance) == ("stuck", None, 0)
    with pytest.raises(klondike.IllegalMove, match="won"):
        Coach(endgame(1, [])).hint([], set())
    with pytest.raises(klondike.BadInput, match="limit on passes"):
        Coach(opening(1, 3, 3)).hint([], set())


TWINS = endgame(1, ["9H KH | JH", "9D TH TD | JD", "QS", "KS", "KD | QD", "QH"])


def test_a_reason_names_the_rival_that_wants_the_same_place():
    why = reason(TWINS, parse_line("JD-3"), parse_line("JH-3"), None)
    assert why == (
        "J♦ on Q♠ turns up one of the 3 face-down cards in column 2; "
        "J♥ wants the same place, but covers only 2."
    )


def test_an_objection_names_the_card_that_loses_its_place():
    (move,), better = parse_line("JH-3"), plays_of(TWINS, parse_line("JD-3"))
    assert objection(TWINS, move, better) == (
        "takes the place on Q♠ from J♦, which covers 3 face-down cards"
    )
