"""One vetting run.

Two readers go through the plan. The first runs ahead and hands the workers each deal that the
library has no answer for. The second follows, and reports from the library whatever lies before
the first deal still open. So results come in order, all that is reported has been saved, a slow
deal holds up no worker, and the parent keeps next to nothing.
"""

import time
from contextlib import closing
from itertools import islice
from typing import Protocol

from klondike.core.deals import Deck
from klondike.core.errors import KlondikeError
from klondike.core.formats.numbers import label_of
from klondike.frontends.app.vetting.plans import Plan, Planned
from klondike.frontends.app.vetting.results import Row, Summary, VetResult
from klondike.frontends.app.vetting.settings import Settings
from klondike.solver.pools.shipped import shipped_deals
from klondike.solver.vetting.batches import Task
from klondike.solver.vetting.dispatcher import Dispatcher
from klondike.store.database import Database
from klondike.store.verdicts import SavedVerdict, save_verdicts, saved_verdicts

_DEALS_A_READ = 256
_TICK_SECONDS = 0.25
# On a slow disk, saves are spaced out to leave the library free for this multiple of their time.
_REST_AFTER_SAVING = 5


class Reporter(Protocol):
    def results(self, rows: list[Row]) -> None: ...

    def progress(self, done: int) -> None:
        """How far the run is towards the plan's goal."""

    def note(self, sentence: str) -> None: ...

    def finish(self, summary: Summary | None) -> None:
        """Called however the run ends. There is no summary if no result was reported."""


class Run:
    def __init__(self, db: Database, plan: Plan, settings: Settings, reporter: Reporter) -> None:
        self._db, self._plan, self._settings, self._reporter = db, plan, settings, reporter
        self._ahead, self._behind = plan.deals(), plan.deals()
        self._summary = Summary()
        self._unsaved: list[tuple[Task, SavedVerdict]] = []
        # Places in the plan: all before them have been looked up, saved and reported.
        self._scanned = self._saved = self._reported = 0
        self._plan_ended = False
        # Deals that the workers have yet to answer, and deals that count towards the goal.
        self._open = self._done = 0
        self._save_at = self._show_at = 0.0

    def carry_out(self) -> Summary:
        started = time.monotonic()
        try:
            if self._plan.note:
                self._reporter.note(self._plan.note)
            with closing(self._settings.crew(self._reporter.note)) as crew:
                self._work(Dispatcher(crew))
        finally:
            try:
                self._save()
            finally:
                self._summary.seconds = time.monotonic() - started
                self._reporter.finish(self._summary if self._reported else None)
        return self._summary

    def _work(self, dispatcher: Dispatcher) -> None:
        while self._wanted() or self._reported < self._scanned:
            if self._wanted() and dispatcher.hungry:
                self._scan(dispatcher)
            if self._open:
                busy = self._reported < self._saved or (self._wanted() and dispatcher.hungry)
                self._collect(dispatcher, 0 if busy else _TICK_SECONDS)
            if time.monotonic() >= self._save_at or not (self._open or self._wanted()):
                self._save()
            if not self._unsaved:
                first_open = dispatcher.first_open
                self._saved = self._scanned if first_open is None else first_open
            self._report()
            if time.monotonic() >= self._show_at or self._done == self._plan.goal:
                self._reporter.progress(self._done)
                self._show_at = time.monotonic() + _TICK_SECONDS

    def _wanted(self) -> int:
        """How many more deals are sure to be needed.

        Taking no more than these, a search for N winnable deals stops at the same deal whatever
        the number of workers.
        """
        return 0 if self._plan_ended else self._plan.goal - self._done - self._open

    def _scan(self, dispatcher: Dispatcher) -> None:
        count = min(_DEALS_A_READ, self._wanted())
        tasks = [(planned.draw, planned.deal) for planned in islice(self._ahead, count)]
        self._plan_ended = len(tasks) < count
        budget, memory = self._settings.limits
        for task, saved in zip(tasks, saved_verdicts(self._db, tasks), strict=True):
            if saved is None or (saved.verdict == "unknown" and _may_decide(saved, budget, memory)):
                dispatcher.add(self._scanned, task)
                self._open += 1
            else:
                self._count(saved)
            self._scanned += 1

    def _collect(self, dispatcher: Dispatcher, timeout: float) -> None:
        limits = self._settings.limits
        for task, (verdict, positions, seconds, moves) in dispatcher.step(timeout):
            saved = SavedVerdict(verdict, positions, seconds, limits.budget, limits.memory, moves)
            self._unsaved.append((task, saved))
            self._open -= 1
            self._summary.solved += 1
            self._count(saved)

    def _count(self, saved: SavedVerdict) -> None:
        self._done += saved.verdict == "winnable" or not self._plan.until_winnable

    def _save(self) -> None:
        if not self._unsaved:
            return
        unsaved, self._unsaved = self._unsaved, []
        started = time.monotonic()
        self._summary.joined += self._joining(unsaved)
        save_verdicts(self._db, unsaved)
        now = time.monotonic()
        self._save_at = now + min(5.0, max(_TICK_SECONDS, _REST_AFTER_SAVING * (now - started)))

    def _joining(self, unsaved: list[tuple[Task, SavedVerdict]]) -> int:
        """How many deals these verdicts add to the pool. A file may name one deal twice."""
        won = {task for task, saved in unsaved if saved.verdict == "winnable"}
        new = [task for task in won if _is_new_to_pool(*task)]
        return sum(
            saved is None or saved.verdict != "winnable"
            for start in range(0, len(new), _DEALS_A_READ)
            for saved in saved_verdicts(self._db, new[start : start + _DEALS_A_READ])
        )

    def _report(self) -> None:
        deals = list(islice(self._behind, min(_DEALS_A_READ, self._saved - self._reported)))
        if not deals:
            return
        verdicts = saved_verdicts(self._db, [(planned.draw, planned.deal) for planned in deals])
        rows = list(map(_row, deals, verdicts))
        self._reporter.results(rows)
        self._reported += len(rows)
        self._summary._add(rows)


def _may_decide(unknown: SavedVerdict, budget: int, memory: int) -> bool:
    """Whether these limits could decide what earlier ones left unknown."""
    return budget > unknown.budget or (memory > unknown.memory and budget > unknown.positions)


def _is_new_to_pool(draw: int, deal: int | Deck) -> bool:
    return isinstance(deal, int) and deal not in shipped_deals(draw)


def _row(planned: Planned, saved: SavedVerdict | None) -> Row:
    if saved is None:
        raise KlondikeError("Another program has removed verdicts from the library during the run.")
    draw, deal, label = planned
    found = (draw, saved.verdict, saved.positions, saved.seconds, saved.moves)
    if isinstance(deal, int):
        return VetResult(deal, *found, None, label_of(deal))
    return VetResult(None, *found, deal, label)
