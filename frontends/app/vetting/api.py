"""`klondike.vet`."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from klondike.core.errors import BadInput
from klondike.core.formats.numbers import read_range
from klondike.core.moves import parse_line
from klondike.frontends.app.deal_input import DealLike
from klondike.frontends.app.vetting.plans import Plan, plan_file, plan_keep, plan_listed, plan_range
from klondike.frontends.app.vetting.progress import NotebookBar, TerminalBar, in_notebook
from klondike.frontends.app.vetting.results import Result, Row, Summary, VetResult, VetResults
from klondike.frontends.app.vetting.run import Run
from klondike.frontends.app.vetting.settings import checked_settings
from klondike.solver.solution import DEFAULT_MEMORY
from klondike.solver.vetting import VET_BUDGET
from klondike.store.database import Database
from klondike.store.location import PathLike

if TYPE_CHECKING:
    from klondike.frontends.app.library import Library

_NUMBERS = re.compile(r"[-–+.,0-9 ]*")


def vet(
    deals: Iterable[DealLike] | PathLike | None = None,
    draw: int | None = None,
    *,
    keep: int | None = None,
    start: int = 1,
    budget: int = VET_BUDGET,
    jobs: int | None = None,
    memory: int | str = DEFAULT_MEMORY,
    scheduler: str | None = None,
    library: "Library | PathLike | None" = None,
    progress: bool = True,
    on_result: Callable[[Result], object] | None = None,
) -> VetResults:
    """Solve many deals on worker processes, and add the winnable ones to the library's pool.

    `deals` is a range, text such as "1-1000", a file, or a list of anything that names a deal.
    Instead, `keep=N` vets deals from `start` on until N are winnable. `draw` is 1 unless a file
    says otherwise. Results are saved as they come, so after an interrupt the same call goes on,
    and a larger `budget` retries only the unknown deals.

    Returns a list of named tuples with a `.summary`. If `on_result` is given, each result goes
    to it as soon as it is saved, and the list stays empty.
    """
    settings = checked_settings(budget, memory, jobs, scheduler)
    if (deals is None) == (keep is None) or (keep is None and start != 1):
        raise BadInput("Give either the deals to vet, or `keep` and perhaps `start`.")
    plan = _plan(deals, draw) if keep is None else plan_keep(keep, start, draw)
    results = VetResults()
    with ExitStack() as stack:
        database = getattr(library, "_database", None)
        database = database or stack.enter_context(closing(Database(library)))  # type: ignore[arg-type]
        bar = (NotebookBar if in_notebook() else TerminalBar)(plan.goal) if progress else None
        reporter = _Reporter(on_result or results.append, bar)
        results.summary = Run(database, plan, settings, reporter).carry_out()
    return results


def _plan(deals: object, draw: int | None) -> Plan:
    if isinstance(deals, str) and _NUMBERS.fullmatch(deals):
        deals = read_range(deals)
    if isinstance(deals, range):
        return plan_range(deals, draw)
    if isinstance(deals, str | os.PathLike):
        return plan_file(deals, draw)
    if isinstance(deals, Iterable) and not isinstance(deals, bytes):
        return plan_listed(deals, draw)
    raise BadInput("Give the deals as a range, a list or a file, such as range(1, 101).")


class _Reporter:
    def __init__(
        self, receive: Callable[[Result], object], bar: NotebookBar | TerminalBar | None
    ) -> None:
        self._receive, self._bar = receive, bar

    def results(self, rows: list[Row]) -> None:
        for row in rows:
            self._receive(VetResult(*row[:5], parse_line(row.moves), *row[6:]))

    def progress(self, done: int) -> None:
        if self._bar:
            self._bar.show(done)

    def note(self, sentence: str) -> None:
        print(sentence, file=sys.stderr, flush=True)

    def finish(self, summary: Summary | None) -> None:
        if self._bar:
            self._bar.close()
