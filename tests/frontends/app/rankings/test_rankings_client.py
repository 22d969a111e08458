import json
import stat

import pytest

from klondike.core.errors import BadInput
from klondike.frontends.app.rankings import account as account_module
from klondike.frontends.app.rankings.account import Account, PlainHttp
from klondike.frontends.app.rankings.connection import checked_server, exposes_passwords
from klondike.frontends.app.rankings.uploader import Courier
from klondike.store.credentials import load_credentials
from support.playing import ranked_win, winning_line
from support.server import PASSWORD, Server
from support.waiting import wait_for


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


def test_the_commands_from_registering_to_deleting(server, library, cli, tmp_path):
    earlier = ranked_win(library)
    library.new_game(3, 3).play(*winning_line(3, 3))
    too_fast = ranked_win(library, draw=3, seconds_a_move=0.01)

    joined = cli("register", "--server", server.url, stdin=f"[b]Ada[/b]\n{PASSWORD}\n")
    assert f"Draw 1: rank 1 of 1, with {earlier.score}." in joined.stdout
    assert f"Game {too_fast.id} was refused: No person plays" in joined.stdout
    assert "[b]Ada[/b]" in cli("rankings").stdout
    assert server.board(3) == []

    (token_file,) = (tmp_path / "config").rglob("*.json")
    token = load_credentials(library.path).token
    assert stat.S_IMODE(token_file.stat().st_mode) == 0o600
    assert not any(secret.encode() in library.path.read_bytes() for secret in (token, PASSWORD))

    assert cli("logout").stderr == "Signed out.\n"
    assert not token_file.exists()
    revoked = server.http.get("/v1/account", headers={"Authorization": f"Bearer {token}"})
    assert revoked.status_code == 401

    login = ["login", "--server", server.url, "--name", "[B]ADA[/B]", "--json"]
    assert "wrong" in cli(*login, stdin="not the password\n").stderr
    assert json.loads(cli(*login, stdin=PASSWORD).stdout)["points"] == 1
    assert cli("account", "--change-password", stdin=f"{PASSWORD}\nanother one\n").returncode == 0
    assert cli("account", "--delete", stdin="another one\n").returncode == 0
    assert (server.board(), len(library.games())) == ([], 3)


def test_wins_wait_while_the_server_is_down_and_go_up_when_it_is_back(server, library):
    account = Account(library._database)
    account.sign_in(server.url, "Ada", PASSWORD, new=True)
    server.kill()
    game, seen = ranked_win(library), []
    courier = Courier(account, lambda: seen.append(account.status()))
    courier.wake()
    wait_for(lambda: seen)
    assert (seen[0].waiting, "cannot be reached" in seen[0].problem) == (1, True)
    server.start()
    wait_for(lambda: seen[-1].ranks)
    courier.close()
    assert (seen[-1].waiting, seen[-1].problem) == (0, None)
    assert server.board()[0]["game"] == game.id


def test_a_revoked_token_keeps_the_win_for_the_next_sign_in(server, library):
    account = Account(library._database)
    account.sign_in(server.url, "Ada", PASSWORD, new=True)
    token = load_credentials(library.path).token
    server.http.delete("/v1/tokens", headers={"Authorization": f"Bearer {token}"})
    ranked_win(library)
    account.sync()
    status = account.status()
    assert (status.signed_in, status.waiting, "sign in again" in status.problem) == (False, 1, True)
    account.sign_in(server.url, "Ada", PASSWORD)
    account.sync()
    assert len(server.board()) == 1


def test_no_token_outlives_a_new_sign_in_or_a_logout_without_its_library(server, library, cli):
    account, tokens = Account(library._database), []
    for name in ["Ada", "Bob"]:
        account.sign_in(server.url, name, PASSWORD, new=True)
        tokens.append({"Authorization": f"Bearer {load_credentials(library.path).token}"})
    library.path.unlink()
    assert cli("logout").stderr == "Signed out.\n"
    assert [server.http.get("/v1/account", headers=t).status_code for t in tokens] == [401, 401]


def test_plain_http_to_another_machine_is_warned_of_before_any_connection(library, monkeypatch):
    monkeypatch.setattr(account_module, "Connection", lambda *_: pytest.fail("it connected"))
    with pytest.raises(PlainHttp, match="could read the password"):
        Account(library._database).sign_in("http://cards.invalid", "Ada", PASSWORD)


def test_server_addresses():
    assert checked_server(" Cards.Invalid/klondike/ ") == "https://cards.invalid/klondike"
    assert checked_server("localhost:8000") == "http://localhost:8000"
    assert exposes_passwords("http://127.0.0.1.cards.invalid")
    assert not any(map(exposes_passwords, ["http://[::1]:80", "https://cards.invalid"]))
    for url in [
        "",
        "ftp://x",
        "http://",
        "http://x:port",
        "http://a:b@x",
        "http://x?y",
        "http://[",
    ]:
        with pytest.raises(BadInput):
            checked_server(url)


def test_there_is_no_default_server(cli):
    assert cli("login").returncode == cli("rankings").returncode == 2
