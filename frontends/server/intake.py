"""Storing results. Those that arrive during one commit share the next."""

import asyncio

from starlette.concurrency import run_in_threadpool

from klondike.frontends.app.utc import utc_now
from klondike.store.database import Database
from klondike.store.rankings.scores import Outcome, Result, add_result

_Submission = tuple[int, Result]


class Intake:
    """Used only on the event loop."""

    def __init__(self, writer: Database) -> None:
        self._writer = writer
        self._turn = asyncio.Lock()
        self._gathering: tuple[list[_Submission], asyncio.Task[list[Outcome]]] | None = None

    async def add(self, account: int, result: Result) -> Outcome:
        """Returns only once the result is on the disk."""
        if self._gathering is None:
            fresh: list[_Submission] = []
            self._gathering = fresh, asyncio.create_task(self._commit_in_turn(fresh))
        batch, commit = self._gathering
        place = len(batch)
        batch.append((account, result))
        return (await asyncio.shield(commit))[place]

    async def _commit_in_turn(self, batch: list[_Submission]) -> list[Outcome]:
        async with self._turn:
            self._gathering = None
            return await run_in_threadpool(self._commit, batch)

    def _commit(self, batch: list[_Submission]) -> list[Outcome]:
        with self._writer.writing():
            return [add_result(self._writer, *submission, utc_now()) for submission in batch]
