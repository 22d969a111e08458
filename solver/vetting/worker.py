"""The life of one local worker process."""

import os
import signal
import threading
from contextlib import suppress
from typing import Any

import msgspec
import multiprocess

from klondike.solver.vetting.batches import Limits, Outcome, Task, solve_batch


def work(pipe: Any, budget: int, memory: int) -> None:
    """Answer each batch with its outcomes, or with a sentence if the solver fails."""
    # Ctrl-C reaches the whole process group, and it is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # NumPy would start a thread for each core in each worker, and never use one.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with suppress(EOFError, OSError):
        while True:
            tasks = msgspec.msgpack.decode(pipe.recv_bytes(), type=list[Task])
            answer: list[Outcome] | str
            try:
                answer = solve_batch(tasks, Limits(budget, memory))
            except Exception as error:
                answer = f"{type(error).__name__}: {error}"
            pipe.send_bytes(msgspec.msgpack.encode(answer))


def _exit_with_parent() -> None:
    """The search releases the GIL, so this runs even in the middle of a long one."""
    multiprocess.parent_process().join()
    os._exit(1)
