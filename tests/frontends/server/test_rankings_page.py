import re

import pytest
from playwright.sync_api import expect

import klondike
from support.browser import chromium, new_page, serious_violations
from support.playing import Script, won_script
from support.server import Server, human_win
from support.table_player import BOXES

MARKUP = "<img src=x onerror=alert(1)>&amp;"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        win = human_win(1, script=Script(player=MARKUP))
        running.submit(running.sign_up(MARKUP), win.export)
        ada = running.sign_up("Ada")
        for draw in (1, 3):
            running.submit(ada, won_script(draw=draw, ms_a_move=3000, hints=2).export)
        yield running


@pytest.fixture
def page(browser, server):
    page = new_page(browser)
    page.on("console", lambda line: "Content Security" in line.text and page.errors.append(line))
    page.goto(server.url)
    yield page
    page.close()
    assert page.errors == []


def test_the_boards_their_filters_and_their_pages(page, server, cli):
    players = page.locator("section", has_text="Draw 1").locator("td:nth-child(2)")
    expect(players).to_have_text([MARKUP, "Ada"])
    assert (page.locator("img").count(), serious_violations(page)) == (0, [])

    page.get_by_role("link", name="No hints").click()
    expect(players).to_have_text([MARKUP])
    expect(page.get_by_role("heading", level=2)).to_have_text(
        ["Draw 1, without hints", "Draw 3, without hints", "All-time points"]
    )
    page.goto(f"{server.url}/?per_page=1")
    page.get_by_role("link", name="Next page").click()
    expect(players).to_have_text(["Ada"])
    expect(page.locator("section", has_text="Draw 3")).to_contain_text("ends on page 1")
    with page.expect_download() as download:
        page.get_by_role("link", name="log").first.click()
    assert cli("audit", download.value.path()).returncode == 0


def test_a_ranked_game_plays_in_the_viewer_under_a_strict_policy(page, server):
    with page.expect_response("**/games/*") as response:
        page.get_by_role("link", name="replay").first.click()
    scripts = re.search("script-src ([^;]*)", response.value.headers["content-security-policy"])
    assert re.fullmatch("'sha256-[^']+' blob:", scripts[1])
    expect(page.locator("body")).to_contain_text(MARKUP)
    page.get_by_role("slider").first.press("End")
    expect(page.locator('[data-pile="FS"] [data-card="KS"]')).to_be_visible()
    expect(page.locator("img")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the log").click()
    assert klondike.audit(download.value.path()).ok
    page.get_by_role("link", name="Rankings").click()
    expect(page).to_have_url(f"{server.url}/")


def test_a_replay_is_headed_with_the_name_on_the_board(page, tmp_path):
    with Server(tmp_path) as own:
        sent = own.submit(own.sign_up("Grace"), human_win(1, script=Script(player="Player")).export)
        page.goto(f"{own.url}/games/{sent.json()['game']}")
        expect(page.locator(".kl-viewer-head")).to_contain_text("Grace")


def test_a_phone_shows_every_column(page):
    page.set_viewport_size({"width": 280, "height": 600})
    boxes = page.locator("td").evaluate_all(BOXES)
    assert len(boxes) == 3 * 8 + 2 * 3
    assert all(0 <= box["left"] < box["right"] <= 280 for box in boxes)


@pytest.mark.parametrize("path", ["/ranking/of/<b>", "/?page=two", "/games/unknown"])
def test_a_mistyped_address_gets_a_page_that_leads_back(page, server, path):
    assert page.goto(server.url + path).status in (400, 404)
    expect(page.locator("b")).to_have_count(0)
    page.get_by_role("link", name="Go to the rankings").click()
    expect(page.get_by_role("heading", name="Draw 1")).to_be_visible()
