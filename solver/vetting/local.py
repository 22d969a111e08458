"""A crew of processes on this machine.

The stock `Pool` hangs when a worker is killed, and its workers outlive a killed parent. Here each
worker has a pipe of its own, whose closing tells of its death.
"""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any

import msgspec
import multiprocess
from multiprocess.connection import wait

from klondike.core.errors import KlondikeError
from klondike.solver.vetting.batches import Limits, Outcome, Task
from klondike.solver.vetting.worker import work

_ANSWER: msgspec.msgpack.Decoder[list[Outcome] | str] = msgspec.msgpack.Decoder(list[Outcome] | str)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class LocalCrew:
    """Workers start when there is a batch for them, so a dead one is replaced by the next."""

    def __init__(self, jobs: int, limits: Limits) -> None:
        self.capacity = jobs
        self._limits = limits
        # Both by the parent's end of the worker's pipe.
        self._processes: dict[Any, Any] = {}
        self._tickets: dict[Any, int] = {}

    def send(self, ticket: int, tasks: list[Task]) -> None:
        idle = (pipe for pipe in self._processes if pipe not in self._tickets)
        pipe = next(idle, None) or self._start_worker()
        self._tickets[pipe] = ticket
        # If the worker has died, `collect` finds out.
        with suppress(OSError):
            pipe.send_bytes(msgspec.msgpack.encode(tasks))

    def collect(self, timeout: float) -> list[tuple[int, list[Outcome]]]:
        return [
            (self._tickets.pop(pipe), self._receive(pipe)) for pipe in wait(self._tickets, timeout)
        ]

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()
        for pipe in list(self._processes):
            self._bury(pipe)

    def _receive(self, pipe: Any) -> list[Outcome]:
        try:
            answer = _ANSWER.decode(pipe.recv_bytes())
        except (EOFError, OSError):
            self._bury(pipe)
            return []
        if isinstance(answer, str):
            raise KlondikeError(f"The solver failed in a worker: {answer}")
        return answer

    def _start_worker(self) -> Any:
        # Not fork: a notebook's kernel has threads.
        context = multiprocess.get_context("spawn")
        pipe, far_end = context.Pipe()
        process = context.Process(target=work, args=(far_end, *self._limits), daemon=True)
        with far_end, _interrupts_blocked(), _main_module_hidden():
            process.start()
            self._processes[pipe] = process
        return pipe

    def _bury(self, pipe: Any) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """A spawned worker would run the user's script again, which needs a `__main__` guard."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A worker inherits the block, so that Ctrl-C cannot catch it before it ignores Ctrl-C."""
    if sys.platform == "win32":
        yield
        return
    from multiprocess import resource_tracker

    # Starting the tracker lifts the block, so it must come first.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
