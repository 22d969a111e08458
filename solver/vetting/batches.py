"""What a worker does with a batch of tasks, and what an executor of batches must offer."""

import time
from collections.abc import Sequence
from typing import Protocol, TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
_Task_contra = TypeVar("_Task_contra", contravariant=True)
_Outcome_co = TypeVar("_Outcome_co", covariant=True)

COMPILING = "Compiling. This takes some seconds, and only the first time."

# Long enough to hide a round trip, and short enough that a stop loses next to nothing.
_BATCH_SECONDS = 0.1


class Job(Protocol[_Task_contra, _Outcome_co]):
    """The same work for each of many tasks. It is pickled, as are its tasks and outcomes."""

    def prepare(self) -> None:
        """Load what any task will need, while the parent is still starting."""

    def __call__(self, task: _Task_contra, /) -> _Outcome_co: ...


class Executor(Protocol[Task, Outcome]):
    """Workers that run `run_batch` for one job."""

    @property
    def capacity(self) -> int:
        """How many batches may be out at once."""

    def send(self, ticket: int, tasks: list[Task]) -> None: ...

    def collect(self, timeout: float) -> list[tuple[int, list[Outcome]]]:
        """Tickets that have come back. One with no outcomes was lost with its worker."""

    def close(self) -> None: ...


def run_batch(job: Job[Task, Outcome], tasks: Sequence[Task]) -> list[Outcome]:
    """Do tasks from the first on, until time is up.

    A few deals take a thousand times as long as the rest. Handing back what is left after one
    of them lets other workers take it.
    """
    deadline = time.monotonic() + _BATCH_SECONDS
    outcomes = []
    for task in tasks:
        outcomes.append(job(task))
        if time.monotonic() > deadline:
            break
    return outcomes
