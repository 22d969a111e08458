"""The limits of a vetting run, and where it runs."""

import re
from collections.abc import Callable

from msgspec import Struct

from klondike.core.counts import checked_count
from klondike.core.errors import BadInput, quoted
from klondike.solver.vetting.batches import Crew, Limits
from klondike.solver.vetting.local import LocalCrew, usable_cores

_MOST_JOBS = 1024
_SIZE = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,9})?) ?([kmgt]?)(?:i?b)?", re.I | re.A)


class Settings(Struct, frozen=True):
    limits: Limits
    jobs: int
    scheduler: str | None

    def crew(self, tell: Callable[[str], None]) -> Crew:
        if self.scheduler is None:
            return LocalCrew(self.jobs, self.limits)

        from klondike.solver.vetting.cluster import ClusterCrew

        return ClusterCrew(self.scheduler, self.limits, tell)


def checked_settings(
    budget: int, memory: int | str, jobs: int | None, scheduler: str | None
) -> Settings:
    if scheduler is not None:
        if not isinstance(scheduler, str) or not re.fullmatch(r"(\w+://)?\S+:[0-9]+", scheduler):
            raise BadInput(
                f"{quoted(scheduler)} is not a scheduler's address, such as tcp://127.0.0.1:8786."
            )
        if jobs is not None:
            raise BadInput("Give jobs or a scheduler, not both: a cluster uses all its workers.")
    return Settings(
        Limits(checked_count(budget, "The budget"), _bytes(memory)),
        usable_cores() if jobs is None else checked_count(jobs, "The number of jobs", _MOST_JOBS),
        scheduler,
    )


def _bytes(memory: int | str) -> int:
    """`512MB`, `2G` or a number of bytes. As usual for memory, each unit is 1024 of the last."""
    if match := _SIZE.fullmatch(str(memory).strip()):
        size = int(float(match[1]) * 1024 ** " kmgt".index(match[2].lower() or " "))
        if 2**20 <= size <= 2**50:
            return size
    raise BadInput(
        f"The memory limit is a size of at least 1MB, such as 512MB or 2G, not {quoted(memory)}."
    )
