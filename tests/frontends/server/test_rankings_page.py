import pytest
from playwright.sync_api import expect

from support.browser import chromium, new_page, serious_violations
from support.playing import won_script
from support.server import Server

MARKUP = "<img src=x onerror=alert(1)>&amp;"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def test_the_rankings_page(browser, tmp_path, cli):
    with Server(tmp_path) as server:
        server.submit(server.sign_up(MARKUP), won_script(ms_a_move=500, hints=2).export)
        ada = server.sign_up("Ada")
        for draw in (1, 3):
            server.submit(ada, won_script(draw=draw).export)
        page = new_page(browser)
        page.goto(server.url)
        players = page.locator("section", has_text="Draw 1").locator("td:nth-child(2)")
        expect(players).to_have_text([MARKUP, "Ada"])
        assert (page.locator("img").count(), serious_violations(page)) == (0, [])

        page.get_by_role("link", name="No hints").click()
        expect(players).to_have_text(["Ada"])
        page.goto(f"{server.url}/?per_page=1")
        page.get_by_role("link", name="Next page").click()
        expect(players).to_have_text(["Ada"])
        with page.expect_download() as download:
            page.get_by_role("link", name="log").first.click()
        assert cli("audit", download.value.path()).returncode == 0
