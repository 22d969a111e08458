"""A replay and a review as cells' values, in real JupyterLab and marimo."""

import pytest
from playwright.sync_api import expect

from klondike.solver.fair.player import warm_up
from support.browser import new_page
from support.lab import run_cell, running_lab
from support.marimo_app import running_marimo
from support.table_client import LOSING_MOVE, LOST_DEAL, LOST_LINE

DEAL = f"game = klondike.Library().new_game(1, {LOST_DEAL})\ngame.play({' '.join(LOST_LINE)!r})\n"
REPLAY = "replay = game.replay()\nreplay.seq = 10\nreplay"


@pytest.fixture
def page(browser):
    warm_up()  # so that no wait in the browser is for the compiler
    opened = new_page(browser, 1100, 800, reduced_motion="reduce")
    yield opened
    opened.close()
    assert [error for error in opened.errors if "klondike/" in error] == []


def step_and_see_the_review_fill_in(viewer):
    expect(viewer).to_contain_text("Event 10 of 23")
    viewer.get_by_role("button", name="Next event").click()
    viewer.page.keyboard.press("ArrowRight")
    expect(viewer).to_contain_text("Event 12 of 23")
    expect(viewer.locator('[data-outlook="lost"]')).to_be_visible()
    expect(viewer.locator(".kl-stage")).to_contain_text("Chance")


def try_again(viewer):
    expect(viewer.locator(".kl-stage")).to_contain_text(f"Move{LOSING_MOVE}Time")
    viewer.get_by_role("button", name="Try again from just before it").click()
    moves = viewer.page.locator('[data-stat="moves"]')
    expect(moves).to_have_text(str(LOSING_MOVE - 1))
    viewer.page.locator('.kl-play [data-pile="stock"]').click()
    expect(moves).to_have_text(str(LOSING_MOVE))
    viewer.get_by_role("button", name="Try again from just before it").click()
    expect(moves).to_have_text(str(LOSING_MOVE - 1))


def test_in_jupyterlab(page, tmp_path):
    with running_lab(tmp_path) as lab:
        lab.write(
            "look.ipynb",
            f"import klondike\n{DEAL}{REPLAY}",
            "print(replay.seq)\nreplay.seq = 3",
            "game.review()",
        )
        lab.open(page, "lab/tree/look.ipynb")
        replay = run_cell(page, 0).locator(".kl-viewer")
        step_and_see_the_review_fill_in(replay)
        expect(run_cell(page, 1).locator(".jp-OutputArea")).to_contain_text("12")
        expect(replay).to_contain_text("Event 3 of 23")
        try_again(run_cell(page, 2).locator(".kl-viewer"))


def test_in_marimo(page, tmp_path):
    review = "klondike.Library().game('last').review() if replay else None"
    with running_marimo(tmp_path, DEAL + REPLAY, review) as url:
        page.goto(url)
        step_and_see_the_review_fill_in(page.locator(".kl-viewer").first)
        try_again(page.locator(".kl-viewer").last)
