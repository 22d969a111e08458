import json

import pytest

import klondike
from klondike.core.rules import replay
from klondike.events.commands import Tap
from klondike.frontends.app.timeline import Timeline
from support.playing import winning_line
from support.table_client import LOST_DEAL, LOST_LINE
from support.waiting import wait_for


@pytest.fixture
def lost(library):
    game = library.new_game(1, LOST_DEAL)
    game.play(*LOST_LINE, "JC-2")
    return game


def test_a_review_names_the_losing_move_and_offers_to_try_again(lost):
    events, review = lost.events, lost.review()
    assert (review.verdict, review.losing_move, lost.events) == ("lost", 20, events)
    assert str(review).startswith("Move 20, 3D-4, lost the game.")
    again = review.retry()
    assert (again.line, again.position, again.ranked) == (lost.line[:19], review.position, False)
    again.play(*review.winning_line)
    assert again.won


def test_reviewing_a_game_that_could_still_be_ranked_is_a_hint(library, cli):
    game, later = library.new_game(3, 3), library.new_game(1, 3)
    game.review()
    cli("review", game.id, "--budget", "1e6")
    assert (library.game(game.id).hints, game.seconds, library.game("last")) == (2, 0, later)


def test_a_small_budget_gives_no_guess(lost):
    review = lost.review(budget=1)
    assert (review.losing_move, "budget was too small" in str(review)) == (None, True)
    with pytest.raises(klondike.BadInput, match="budget"):
        lost.review(budget=0)


def test_reviews_of_games_that_no_move_lost(library):
    hopeless, fresh = library.new_game(3, 2).review(), library.new_game(3, 3).review()
    assert (hopeless.verdict, hopeless.losing_move, fresh.verdict) == (
        "unwinnable",
        None,
        "winnable",
    )
    assert replay(fresh.position, fresh.winning_line).won
    with pytest.raises(klondike.BadInput, match="could never be won"):
        hopeless.retry()

    game, par = library.new_game(3, 3), len(winning_line(3, 3))
    game.play("draw")
    game.undo()
    game.play(*winning_line(3, 3))
    assert str(game.review()) == f"Won in {par + 1} moves: 1 over par ({par})."


def test_the_review_command_reads_games_and_exports(lost, library, cli, tmp_path):
    (tmp_path / "lost.jsonl").write_text(lost.export())
    assert json.loads(cli("review", "lost.jsonl", "--json").stdout)["losing_move"] == 20
    assert "Move 20, 3D-4, lost" in cli("review", lost.id, "--retry").stdout
    assert library.game("last").line == lost.line[:19]


def test_the_timeline_judges_undone_branches_and_earlier_attempts(lost):
    for _ in range(5):
        lost.undo()
    lost.restart()
    lost.play("draw")
    timeline = Timeline(lost.events)
    assert timeline.bands() == [("unknown", 31)]
    list(timeline.judge())
    assert timeline.bands() == [("winnable", 20), ("lost", 7), ("winnable", 4)]


def test_the_replay_steps_lists_every_tap_and_changes_nothing(library):
    game = library.new_game(1, 1)
    for tap in [Tap("1", "7D"), Tap("2"), Tap("stock")]:
        game._live.send(tap)
    events, replay = game.events, game.replay()
    first, back, _, forward, last, _, status = replay.children[0].children
    for button, seq in [(last, 4), (forward, 4), (back, 3), (first, 1), (back, 1), (forward, 2)]:
        button.click()
        assert (replay.seq, replay._list.index) == (seq, seq - 1)
    assert replay._list.options[2].startswith("3. Refused: 7D cannot go on 6D")
    replay._list.index = 3
    assert (status.value.startswith("Event 4 of 4"), game.events) == (True, events)


def test_the_replay_plays_to_the_end_of_a_log_of_several_pages(library):
    game = library.new_game(1, 3)
    game.play(*["draw " * 24 + "redeal"] * 9)
    replay = game.replay()
    replay.seq, replay._speed.value, replay._playing.value = 190, 16, True
    wait_for(lambda: not replay._playing.value)
    assert (replay.seq, replay._list.value) == (226, "226. Redealt (from Python)")
