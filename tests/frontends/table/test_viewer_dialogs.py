"""Past games, the replay and the review, on the real page."""

from playwright.sync_api import expect

from support.table_client import LOSING_MOVE, LOST_DEAL, lost_game


def test_a_game_that_was_left_is_reviewed_and_tried_again(library, sit):
    player = sit(lost_game(library))
    player.press("New Deal")
    player.press("Review last game")
    expect(player.dialog).to_contain_text(f"Move {LOSING_MOVE}, 3 to column 4, lost the game")
    player.press("What you played")
    expect(player.dialog.locator(".kl-hinted")).to_have_attribute("data-card", "3D")
    player.press("Try again from just before it")
    player.expect_in("3D", "waste")
    expect(player.table.locator(".kl-facts")).to_contain_text("Unranked")
    expect(player.table.locator(".kl-board :focus")).to_have_count(1)


def test_past_games_are_replayed_and_opened(library, sit):
    old = lost_game(library, 3)
    for _ in range(20):
        library.new_game(3, 3)
    player = sit(library.new_game(1, 3))
    row = player.dialog.get_by_role("row").filter(has_text=str(LOST_DEAL))
    player.press("Past games")
    player.press("Older")
    expect(player.button("Newer")).to_be_visible()
    expect(player.dialog).to_be_focused()
    row.get_by_role("button", name="Replay").click()
    expect(player.dialog).to_contain_text("Event 1 of 6")
    player.dialog.get_by_role("slider").fill("3")
    expect(player.dialog.locator(".kl-lifted")).to_have_attribute("data-card", "AH")
    player.press("Play")
    expect(player.dialog.locator('[data-pile="FS"] [data-card="AS"]')).to_be_visible()

    for name in ("Close", "Past games", "Older"):
        player.press(name)
    row.get_by_role("button", name="Open").click()
    player.expect_moves(3)
    assert player.server.controller.game is old
