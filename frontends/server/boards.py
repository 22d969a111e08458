"""Pages of the rankings, remembered until a score changes."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar, cast

from starlette.concurrency import run_in_threadpool

from klondike.frontends.rankings.messages import PointsRankings, Rankings
from klondike.store.database import Database
from klondike.store.rankings import scores
from klondike.store.rankings.scores import Board

_MOST_PAGES = 1000
_Page = TypeVar("_Page")


class Boards:
    """Used only on the event loop. Many who ask for one page share one query."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._pages: dict[object, asyncio.Future[Any]] = {}

    def changed(self) -> None:
        self._pages.clear()

    async def rankings(self, board: Board, page: int, per_page: int) -> Rankings:
        def query() -> Rankings:
            found = scores.board_page(self._database, board, (page - 1) * per_page, per_page)
            deal = None if board.deal is None else str(board.deal)
            return Rankings(board.draw, deal, page, per_page, *found)

        return await self._remembered((board, page, per_page), query)

    async def points(self, page: int, per_page: int) -> PointsRankings:
        def query() -> PointsRankings:
            found = scores.points_page(self._database, (page - 1) * per_page, per_page)
            return PointsRankings(page, per_page, *found)

        return await self._remembered((page, per_page), query)

    async def _remembered(self, key: object, query: Callable[[], _Page]) -> _Page:
        if key not in self._pages:
            if len(self._pages) >= _MOST_PAGES:
                self.changed()
            self._pages[key] = asyncio.ensure_future(run_in_threadpool(query))
        try:
            return cast(_Page, await asyncio.shield(self._pages[key]))
        except Exception:
            self._pages.pop(key, None)
            raise
