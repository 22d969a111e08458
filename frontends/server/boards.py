"""Pages of the rankings, remembered until a score on them may have changed."""

from collections.abc import Callable
from typing import TypeVar, cast

from klondike.frontends.app.rankings.messages import PointsRankings, Rankings
from klondike.store.database import Database
from klondike.store.rankings import scores
from klondike.store.rankings.scores import Board, Result

_POINTS = "points"
_MOST_PAGES = 2000
_Page = TypeVar("_Page")


class Boards:
    """Queries run on the event loop: each is one index range, and a thread would wait longer
    for the GIL than the query takes.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._pages: dict[Board | str, dict[tuple[int, int], object]] = {}
        self._remembered_pages = 0
        self._deletions = 0

    def forget(self, result: Result) -> None:
        """Forget the pages that a new result could be on."""
        stale: list[Board | str] = [*scores.boards_of(result.draw, result.deal, result.hints)]
        for board in [_POINTS, *stale]:
            self._remembered_pages -= len(self._pages.pop(board, ()))

    def rankings(self, board: Board, page: int, per_page: int) -> Rankings:
        def query() -> Rankings:
            found = scores.board_page(self._database, board, (page - 1) * per_page, per_page)
            deal = None if board.deal is None else str(board.deal)
            return Rankings(board.draw, deal, page, per_page, *found)

        return self._remembered(board, (page, per_page), query)

    def points(self, page: int, per_page: int) -> PointsRankings:
        def query() -> PointsRankings:
            found = scores.points_page(self._database, (page - 1) * per_page, per_page)
            return PointsRankings(page, per_page, *found)

        return self._remembered(_POINTS, (page, per_page), query)

    def _remembered(
        self, board: Board | str, paging: tuple[int, int], query: Callable[[], _Page]
    ) -> _Page:
        deletions = scores.deletions(self._database)
        if self._remembered_pages > _MOST_PAGES or deletions != self._deletions:
            self._pages, self._remembered_pages, self._deletions = {}, 0, deletions
        pages = self._pages.setdefault(board, {})
        if paging not in pages:
            pages[paging] = query()
            self._remembered_pages += 1
        return cast(_Page, pages[paging])
