import pytest

from klondike.core.moves import DRAW
from klondike.events import commands as c
from klondike.events.audit import verified_state
from support.playing import Script, won_script

ASKS = [c.Consult("move", "guess"), c.Consult("coach", "fair"), c.Consult("rewind", "lost")]
LIGHT, REVIEW = c.Consult("light", "winning"), c.Consult("review", "winning")


def hints_after(script, *commands):
    """The count after each command, with the state replayed each time as a restart would."""
    counts = []
    for command in commands:
        script.send(command)
        script.state = verified_state(script.log)
        counts.append(script.state.hints)
    return counts


@pytest.mark.parametrize("ask", ASKS)
def test_asking_for_a_move_counts_every_time_ranked_or_not(ask):
    assert hints_after(Script(), ask, ask, c.Play([DRAW], "python"), ask) == [1, 2, 2, 3]


def test_the_light_counts_once_for_each_thing_that_it_has_to_say():
    lost = c.Consult("light", "lost")
    commands = [LIGHT, c.Tap("stock"), LIGHT, lost, lost, c.Restart(), LIGHT]
    assert hints_after(Script(), *commands) == [1, 1, 1, 2, 2, 2, 3]


def test_a_review_counts_again_only_after_another_move():
    commands = [c.Tap("stock"), REVIEW, REVIEW, c.Undo(), REVIEW, c.Tap("stock"), REVIEW]
    assert hints_after(Script(), *commands) == [0, 1, 1, 1, 1, 1, 2]


@pytest.mark.parametrize("unranking", [c.Play([DRAW], "python"), c.ShowSolution()])
def test_how_an_unranked_game_stands_is_free(unranking):
    assert hints_after(Script(), unranking, LIGHT, REVIEW) == [0, 0, 0]


def test_nothing_counts_after_the_win():
    assert hints_after(won_script(), *ASKS, LIGHT, REVIEW) == [0] * 5
