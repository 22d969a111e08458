"""Handing tasks to an executor in batches, and again whatever does not come back."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import Generic

from klondike.core.errors import KlondikeError
from klondike.solver.vetting.batches import Executor, Outcome, Task

# How many outcomes may wait in memory behind one slow task.
MOST_WAITING = 50_000

_SMALLEST_BATCH, _LARGEST_BATCH = 16, 512
_LOSSES_ALLOWED = 12


class Dispatcher(Generic[Task, Outcome]):
    """Tasks are known by their place in the run, and the earliest go out first."""

    def __init__(self, executor: Executor[Task, Outcome]) -> None:
        self._executor = executor
        self._waiting: list[tuple[int, Task]] = []
        # By the place of the batch's first task, which is also its ticket.
        self._out: dict[int, list[tuple[int, Task]]] = {}
        self._batch_size = 4 * _SMALLEST_BATCH
        self._losses_in_a_row = 0

    @property
    def first_open(self) -> int | None:
        """The earliest place that has no outcome yet."""
        return min([*self._out, *(place for place, _ in self._waiting[:1])], default=None)

    @property
    def hungry(self) -> bool:
        return len(self._waiting) < 4 * self._batch_size * self._executor.capacity

    def add(self, place: int, task: Task) -> None:
        heappush(self._waiting, (place, task))

    def step(self, timeout: float) -> list[tuple[int, Task, Outcome]]:
        """Keep the workers busy, and wait up to `timeout` seconds for outcomes."""
        self._hand_out()
        finished = []
        for ticket, outcomes in self._executor.collect(timeout):
            batch = self._out.pop(ticket)
            finished += [(*sent, outcome) for sent, outcome in zip(batch, outcomes, strict=False)]
            for left in batch[len(outcomes) :]:
                self.add(*left)
            self._batch_size = min(_LARGEST_BATCH, _SMALLEST_BATCH + 2 * len(outcomes))
            self._losses_in_a_row = 0 if outcomes else self._losses_in_a_row + 1
        if not finished and self._losses_in_a_row > _LOSSES_ALLOWED + 2 * self._executor.capacity:
            raise KlondikeError(
                "The workers keep dying. If memory is short, try fewer jobs or a smaller memory "
                "limit."
            )
        # At once, so that no worker waits while the caller saves and prints.
        self._hand_out()
        return finished

    def in_order(self, tasks: Iterable[Task], timeout: float) -> Iterator[list[Outcome]]:
        """The outcomes of all the tasks, with a list, perhaps empty, every `timeout` seconds."""
        unsent = enumerate(tasks)
        early: dict[int, Outcome] = {}
        next_place = 0
        while True:
            if self.hungry and (len(early) < MOST_WAITING):
                for place, task in islice(unsent, _LARGEST_BATCH):
                    self.add(place, task)
            if self.first_open is None:
                return
            early.update((place, outcome) for place, _, outcome in self.step(timeout))
            ready = []
            while next_place in early:
                ready.append(early.pop(next_place))
                next_place += 1
            yield ready

    def _hand_out(self) -> None:
        capacity = self._executor.capacity
        while self._waiting and len(self._out) < capacity:
            # Batches shrink towards the end, so that the workers finish together.
            size = min(self._batch_size, 1 + len(self._waiting) // (3 * capacity))
            batch = [heappop(self._waiting) for _ in range(size)]
            self._out[batch[0][0]] = batch
            self._executor.send(batch[0][0], [task for _, task in batch])
