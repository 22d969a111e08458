"""Scores and the account, on the real page."""

import msgspec
from playwright.sync_api import expect

from support.playing import ranked_win
from support.server import PASSWORD, Server
from support.table_client import all_face_up

MARKUP = "<img src=x onerror=alert(1)>"
NEW_PASSWORD = f"{PASSWORD} staple"


def sign_in(player, server, name, button, password=PASSWORD):
    for label, text in {"Server": server, "Name": name, "Password": password}.items():
        player.dialog.get_by_label(label).fill(text)
    player.press(button)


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
        player.server.put_on_table(game)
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
