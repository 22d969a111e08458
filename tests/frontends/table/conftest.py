from contextlib import ExitStack

import pytest

from support.browser import chromium, new_page
from support.table_client import Client
from support.table_page import TableServer
from support.table_player import Player


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def closing():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def seat(library, closing):
    """A client of a real controller, with no browser."""
    return lambda game: closing.enter_context(Client.at_new_table(library, game))


@pytest.fixture
def sit(browser, library, closing):
    """A player at the real page. `player.server` has its controller."""

    def sit(game, reduced_motion="reduce", width=720, height=560, **options):
        server = closing.enter_context(TableServer(library, game))
        page = new_page(browser, width, height, reduced_motion=reduced_motion, **options)
        closing.callback(lambda: page.errors and pytest.fail("\n".join(page.errors)))
        closing.callback(page.close)
        server.show_in(page)
        player = Player(page)
        player.server = server
        return player

    return sit
