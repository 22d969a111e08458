"""Pages of the rankings, remembered until a score on them may have changed."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar, cast

from starlette.concurrency import run_in_threadpool

from klondike.frontends.rankings.messages import PointsRankings, Rankings
from klondike.store.database import Database
from klondike.store.rankings import scores
from klondike.store.rankings.scores import Board, Result

_POINTS = "points"
_MOST_PAGES = 2000
_Page = TypeVar("_Page")


class Boards:
    """Used only on the event loop. Many who ask for one page share one query."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._pages: dict[Board | str, dict[tuple[int, int], asyncio.Future[Any]]] = {}
        self._remembered_pages = 0

    def forget(self, result: Result | None = None) -> None:
        """Forget the pages that a result could be on, or all of them."""
        stale: list[Board | str] = (
            [_POINTS, *scores.boards_of(result)] if result else [*self._pages]
        )
        for board in stale:
            self._remembered_pages -= len(self._pages.pop(board, ()))

    async def rankings(self, board: Board, page: int, per_page: int) -> Rankings:
        def query() -> Rankings:
            found = scores.board_page(self._database, board, (page - 1) * per_page, per_page)
            deal = None if board.deal is None else str(board.deal)
            return Rankings(board.draw, deal, page, per_page, *found)

        return await self._remembered(board, (page, per_page), query)

    async def points(self, page: int, per_page: int) -> PointsRankings:
        def query() -> PointsRankings:
            found = scores.points_page(self._database, (page - 1) * per_page, per_page)
            return PointsRankings(page, per_page, *found)

        return await self._remembered(_POINTS, (page, per_page), query)

    async def _remembered(
        self, board: Board | str, paging: tuple[int, int], query: Callable[[], _Page]
    ) -> _Page:
        if self._remembered_pages > _MOST_PAGES:
            self.forget()
        pages = self._pages.setdefault(board, {})
        if paging not in pages:
            pages[paging] = asyncio.ensure_future(run_in_threadpool(query))
            self._remembered_pages += 1
        try:
            return cast(_Page, await asyncio.shield(pages[paging]))
        except Exception:
            self.forget()
            raise
