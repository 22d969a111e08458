"""Handing tasks to a crew in batches, and again whatever does not come back."""

from heapq import heappop, heappush

from klondike.core.errors import KlondikeError
from klondike.solver.vetting.batches import Crew, Outcome, Task

_LARGEST_BATCH = 128
_LOSSES_ALLOWED = 12


class Dispatcher:
    """Tasks are known by their place in the run, and the earliest go out first."""

    def __init__(self, crew: Crew) -> None:
        self._crew = crew
        self._waiting: list[tuple[int, Task]] = []
        # By the place of the batch's first task, which is also its ticket.
        self._out: dict[int, list[tuple[int, Task]]] = {}
        self._losses_in_a_row = 0

    @property
    def first_open(self) -> int | None:
        """The earliest place that has no outcome yet."""
        return min([*self._out, *(place for place, _ in self._waiting[:1])], default=None)

    @property
    def hungry(self) -> bool:
        return len(self._waiting) < 4 * _LARGEST_BATCH * self._crew.capacity

    def add(self, place: int, task: Task) -> None:
        heappush(self._waiting, (place, task))

    def step(self, timeout: float) -> list[tuple[Task, Outcome]]:
        """Keep the crew busy, and wait up to `timeout` seconds for outcomes."""
        self._hand_out()
        finished: list[tuple[Task, Outcome]] = []
        for ticket, outcomes in self._crew.collect(timeout):
            batch = self._out.pop(ticket)
            finished += zip((task for _, task in batch), outcomes, strict=False)
            for job in batch[len(outcomes) :]:
                self.add(*job)
            self._losses_in_a_row = 0 if outcomes else self._losses_in_a_row + 1
        if not finished and self._losses_in_a_row > _LOSSES_ALLOWED + 2 * self._crew.capacity:
            raise KlondikeError(
                "The workers keep dying. If memory is short, try fewer jobs or a smaller memory "
                "limit. The results so far are saved."
            )
        # At once, so that no worker waits while the caller saves and prints.
        self._hand_out()
        return finished

    def _hand_out(self) -> None:
        capacity = self._crew.capacity
        while self._waiting and len(self._out) < capacity:
            # Batches shrink towards the end, so that the workers finish together.
            size = min(_LARGEST_BATCH, 1 + len(self._waiting) // (3 * capacity))
            batch = [heappop(self._waiting) for _ in range(size)]
            self._out[batch[0][0]] = batch
            self._crew.send(batch[0][0], [task for _, task in batch])
