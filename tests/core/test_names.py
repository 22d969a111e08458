from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klondike.core.errors import BadInput
from klondike.core.names import checked_name, is_recordable_name, name_key

REAL_NAMES = {
    "ideographic space": "山田\u3000太郎",
    "no-break space": "Jean\u00a0Luc",
    "Persian non-joiner": "گل\u200cپری",
    "joined emoji": "Ada 👩\u200d💻",
    "emoji with a selector": "🏳\ufe0f\u200d🌈",
    "flag of Wales": "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "emoji newer than Python 3.11": "\U0001fa77",
}
NO_NAMES = ["", " ", "a\x1b[2J", "a\x9bb", "a \nb", "a\u202eb", "a\u200bb", "x" * 41, "\ud800"]


@pytest.mark.parametrize("name", REAL_NAMES.values(), ids=REAL_NAMES)
def test_real_names_are_kept_as_they_were_typed(name):
    assert checked_name(f" {name}\u3000") == name
    assert is_recordable_name(name)


@pytest.mark.parametrize("name", NO_NAMES, ids=ascii)
def test_what_is_no_name_is_neither_taken_nor_believed_in_a_log(name):
    with pytest.raises(BadInput):
        checked_name(name)
    assert not is_recordable_name(name)


@pytest.mark.parametrize("name", ["\u200d", "\u3164", "Ada\u200d", "A\u200cda"], ids=ascii)
def test_a_character_that_draws_and_joins_nothing_makes_no_new_name(name):
    with pytest.raises(BadInput):
        checked_name(name)


def test_spaces_and_joiners_do_not_tell_names_apart():
    assert checked_name("Ada \u00a0 L") == "Ada L"
    assert name_key("山田\u3000太郎") == name_key("山田 太郎")
    assert name_key("گل\u200cپری") == name_key("گلپری")


def test_a_letter_that_only_a_later_python_knows_may_be_in_a_log():
    assert is_recordable_name("a\u0cf3")


@given(st.text(max_size=12))
def test_a_checked_name_is_settled_and_recordable(text):
    name = "Ada"
    with suppress(BadInput):
        name = checked_name(text)
    assert (checked_name(name), is_recordable_name(name)) == (name, True)
