"""Where a run keeps its findings until it reports them: in the library, or only in memory."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from klondike.core.deals import Deck
from klondike.core.errors import KlondikeError
from klondike.core.house_rules import Rules
from klondike.frontends.app.vetting.plans import Planned
from klondike.solver.pools.shipped import shipped_numbers
from klondike.solver.vetting.dispatcher import MOST_WAITING
from klondike.solver.vetting.findings import Findings

if TYPE_CHECKING:
    from klondike.store.database import Database


class Finished(NamedTuple):
    """A worker's findings on the deal at a place in the plan."""

    place: int
    rules: Rules
    deal: int | Deck
    found: Findings


class FindingsStore(Protocol):
    # How many findings may wait to be reported, and how many deals have joined the pool.
    room: int
    joined: int | None

    def known(self, deals: Sequence[Planned]) -> Sequence[Findings | None]: ...

    def save(self, finished: list[Finished]) -> None: ...

    def recall(self, first_place: int, deals: Sequence[Planned]) -> list[Findings]:
        """The findings of deals that were known or have been saved. Each is asked for once."""


class MemoryStore:
    def __init__(self) -> None:
        self.room = MOST_WAITING
        self.joined: int | None = None
        self._by_place: dict[int, Findings] = {}

    def known(self, deals: Sequence[Planned]) -> Sequence[Findings | None]:
        return [None] * len(deals)

    def save(self, finished: list[Finished]) -> None:
        self._by_place.update((one.place, one.found) for one in finished)

    def recall(self, first_place: int, deals: Sequence[Planned]) -> list[Findings]:
        return [self._by_place.pop(first_place + offset) for offset in range(len(deals))]


class LibraryStore:
    """Its imports wait until it is used, as a run's workers should start before SQLite loads."""

    def __init__(self, db: "Database") -> None:
        self.room = sys.maxsize
        self.joined: int | None = 0
        self._db = db

    def known(self, deals: Sequence[Planned]) -> Sequence[Findings | None]:
        from klondike.store.verdicts import saved_findings

        return saved_findings(self._db, [planned[:2] for planned in deals], Findings)

    def save(self, finished: list[Finished]) -> None:
        from klondike.store.verdicts import Key, save_findings

        for_pool: list[tuple[Key, Findings]] = []
        others: list[tuple[Key, Findings]] = []
        for _, rules, deal, found in finished:
            joins = found.verdict == "winnable" and isinstance(deal, int)
            group = for_pool if joins and deal not in shipped_numbers(rules) else others
            group.append(((rules, deal), found))
        with self._db.writing():
            joined = save_findings(self._db, for_pool)
            save_findings(self._db, others)
        self.joined = (self.joined or 0) + joined

    def recall(self, first_place: int, deals: Sequence[Planned]) -> list[Findings]:
        findings = [found for found in self.known(deals) if found is not None]
        if len(findings) < len(deals):
            raise KlondikeError(
                "Another program has removed verdicts from the library during the run."
            )
        return findings
