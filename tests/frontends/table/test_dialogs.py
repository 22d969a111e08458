"""The dialogs, on the real page."""

import msgspec
from playwright.sync_api import expect

from klondike.core.deals import numbered_deal
from support.playing import ranked_win
from support.server import PASSWORD, Server
from support.table_client import LOSING_MOVE, LOST_DEAL, LOST_LINE, all_face_up, lost_game
from support.waiting import wait_for

MARKUP = "<img src=x onerror=alert(1)>"
NEW_PASSWORD = f"{PASSWORD} staple"


def sign_in(player, server, name, button, password=PASSWORD):
    for label, text in {"Server": server, "Name": name, "Password": password}.items():
        player.dialog.get_by_label(label).fill(text)
    player.press(button)


def test_the_deal_box_explains_a_damaged_deck_and_takes_a_whole_one(library, sit):
    player = sit(library.new_game(1, 3))
    deck = numbered_deal(2).deck
    player.press("Choose a deal")
    box = player.dialog.get_by_role("textbox")
    box.fill(" ".join(deck[1:]))
    player.press("Deal it")
    expect(player.dialog.get_by_role("alert")).to_contain_text("51 cards")

    box.fill("\n".join(deck).lower())
    box.press("Enter")
    expect(player.dialog).to_be_hidden()
    expect(player.table.locator(".kl-deal")).to_have_text("Your own deckUnvetted")
    player.expect_in(deck[0], "1")

    player.press("Choose a deal")
    box.fill("9223372036854775807")
    box.press("Enter")
    expect(player.stat("deal")).to_have_text("Deal 9223372036854775807")
    player.press("Choose a deal")
    player.dialog.get_by_role("button", name="Daily").click()
    expect(player.table.locator(".kl-facts")).to_contain_text("Daily")


def test_pausing_hides_the_cards_and_a_dialog_stops_the_clock(library, sit):
    player = sit(game := lost_game(library, 3))
    wait_for(lambda: game._live.ticking)
    player.page.keyboard.press("?")
    expect(player.dialog).to_contain_text("The solver sees the face-down cards")
    wait_for(lambda: not game._live.ticking)
    player.page.keyboard.press("Escape")
    wait_for(lambda: game._live.ticking)

    player.page.keyboard.press("p")
    expect(player.table.locator(".kl-ink, [data-card]")).to_have_count(0)
    assert not game._live.ticking
    player.press("Resume")
    player.expect_in("AS", "FS")
    expect(player.stat("time")).not_to_have_text(player.stat("time").text_content())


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


def test_the_light_offers_the_way_back_and_the_solution_plays_itself(library, sit):
    player = sit(game := lost_game(library))
    player.press("Options")
    player.dialog.get_by_label("Still winnable").check()
    player.press("Close")
    player.press("Back to last winnable")
    expect(player.table.locator(".kl-light")).to_have_text("Still winnable")
    assert game.line == LOST_LINE[: LOSING_MOVE - 1]

    player.press("Show the solution")
    player.press("Play it out")
    wait_for(lambda: len(game.line) > LOSING_MOVE)
    player.press("Stop the solution")
    expect(player.button("Stop the solution")).to_be_hidden()
    assert not game.ranked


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


def test_a_name_is_only_ever_text(library, sit):
    library.player = MARKUP
    ranked_win(library)
    player = sit(library.new_game(1))
    player.press("Leaderboard and statistics")
    expect(player.dialog.get_by_role("cell", name=MARKUP)).to_be_visible()
    expect(player.page.locator("img")).to_have_count(0)


def test_signing_in_sends_wins_shows_the_rank_and_keeps_no_password(library, sit, tmp_path):
    ranked_win(library, draw=3)
    player = sit(library.new_game(3))
    with Server(tmp_path) as server:
        player.press("Leaderboard and statistics")
        player.press("Account")
        sign_in(player, server.url, "Ada", "Sign in")
        expect(player.dialog.get_by_role("alert")).to_contain_text("password")
        sign_in(player, server.url, "Ada", "Register")
        expect(player.dialog).to_contain_text("Signed in as Ada")
        player.dialog.get_by_role("button", name="Leaderboard").click()
        expect(player.dialog).to_contain_text("Global rank1 of 1")
        player.press("Close")

        game, last = all_face_up(library)
        # Long enough ago for a person to have made these moves.
        game._live._origin -= 300
        player.server.controller.receive(
            {"client": "test", "n": 1, "input": {"type": "open", "game": game.id}}
        )
        player.expect_moves(game.move_count)
        player.play(last)
        player.press("Auto-finish")
        expect(player.table.get_by_role("group", name="You won!")).to_contain_text("Global rank 1")
        assert [entry["score"] for entry in server.board(1)] == [game.score]

        for name in ("Leaderboard", "Account", "Change password"):
            player.press(name)
        player.dialog.get_by_label("Present password").fill(PASSWORD)
        player.dialog.get_by_label("New password", exact=True).fill(NEW_PASSWORD)
        for again in ("a slip of the finger", NEW_PASSWORD):
            player.dialog.get_by_label("New password again").fill(again)
            expect(player.dialog.locator("input:invalid")).to_have_count(int(again != NEW_PASSWORD))
        player.press("Save the password")
        expect(player.dialog).to_contain_text("Password changed")
        player.press("Sign out")
        expect(player.dialog.get_by_label("Password")).to_have_value("")

        sign_in(player, server.url, "Ada", "Sign in", NEW_PASSWORD)
        player.press("Delete account")
        for password, outcome in ((PASSWORD, "wrong"), (NEW_PASSWORD, "Account deleted")):
            player.dialog.get_by_label("Password").fill(password)
            player.press("Delete it for good")
            expect(player.dialog).to_contain_text(outcome)
        expect(player.button("Register")).to_be_visible()
        assert server.board(1) == []
    assert PASSWORD.encode() not in msgspec.json.encode(player.server.sent)
    assert PASSWORD.encode() not in library.path.read_bytes()


def test_plain_http_to_another_machine_is_warned_of_before_anything_is_sent(
    library, sit, monkeypatch
):
    connections = []
    monkeypatch.setattr("klondike.frontends.app.rankings.account.Connection", connections.append)
    player = sit(library.new_game(1, 3), height=360)
    player.press("Leaderboard and statistics")
    player.press("Account")
    sign_in(player, "http://cards.invalid", "Ada", "Sign in")
    expect(player.dialog.get_by_role("alert")).to_contain_text("plain HTTP")
    expect(player.button("Send it anyway")).to_be_in_viewport()
    assert connections == []
