import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klondike.core.cards import CARDS
from klondike.core.deals import LAST_DEAL, checked_deck, checked_mode, numbered_deal
from klondike.core.errors import BadInput
from klondike.core.house_rules import Rules
from klondike.core.position import opening_position

DEAL_1 = (
    "7D 9C 4D 8H 8D 5S JD 6D 9S JC 5D KD 3C 2D JH 5H 7H 4H 2C AD 6S KC KH TH TS JS "
    "TD 8S QC 4S 6C 7C AS 5C AH KS 6H QS QH QD 9D 3D 3S AC 4C 2H 8C TC 3H 2S 9H 7S"
)


def test_deal_numbers_mean_the_same_cards_for_ever():
    assert " ".join(numbered_deal(1).deck) == DEAL_1
    assert " ".join(numbered_deal(LAST_DEAL).deck[:8]) == "5C JC 8H AH TD 9H 2C TC"
    decks = " ".join(card for number in range(200) for card in numbered_deal(number).deck)
    assert hashlib.sha256(decks.encode()).hexdigest()[:16] == "d3f0521381dfadb2"


@given(st.integers(0, LAST_DEAL))
def test_every_number_gives_each_card_once(number):
    assert sorted(numbered_deal(number).deck) == sorted(CARDS)


@pytest.mark.parametrize(
    "number", [-1, LAST_DEAL + 1, 1.0, True, "1", pytest.param(10**5000, id="huge")]
)
def test_other_numbers_are_refused(number):
    with pytest.raises(BadInput, match="whole number from 0"):
        numbered_deal(number)


@pytest.mark.parametrize("draw", [0, 2, True, "3", None])
def test_other_modes_are_refused(draw):
    with pytest.raises(BadInput, match="draw 1 or draw 3"):
        checked_mode(draw)


def test_a_damaged_deck_is_refused_with_its_faults():
    with pytest.raises(BadInput, match="AC appears twice; it lacks KS"):
        checked_deck([*CARDS[:-1], "AC"])
    with pytest.raises(BadInput, match="holds 31 cards"):
        checked_deck(CARDS[:31])


def test_the_tableau_is_dealt_row_by_row():
    position = opening_position(numbered_deal(1).deck, Rules(3))
    assert position.columns[:3] == (("7D",), ("9C", "6D"), ("4D", "9S", "2D"))
    assert position.hidden == (0, 1, 2, 3, 4, 5, 6)
    assert (position.stock[0], len(position.stock)) == ("QC", 24)
