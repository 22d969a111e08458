"""The life of one local worker process."""

import gc
import os
import pickle
import signal
import threading
from contextlib import suppress
from typing import Any

import multiprocess

from klondike.core.errors import KlondikeError
from klondike.solver.jit.notices import watch_compiling
from klondike.solver.vetting.batches import COMPILING, run_batch


def work(pipe: Any, pickled_job: bytes) -> None:
    """Answer each batch with a list of outcomes or a KlondikeError. A string is only a notice."""
    # Ctrl-C reaches the whole process group, and it is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # NumPy would start a thread for each core in each worker, and never use one.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"

    def send(message: object) -> None:
        # The pipe's own `send` pickles with dill, which is many times slower.
        with suppress(OSError):
            pipe.send_bytes(pickle.dumps(message))

    try:
        with watch_compiling(lambda _: send(COMPILING)):
            # Importing Numba makes a great many objects, and none of them is garbage.
            gc.disable()
            job = pickle.loads(pickled_job)
            job.prepare()
            gc.freeze()
            gc.enable()
            while tasks := _next_batch(pipe):
                send(run_batch(job, tasks))
    except KlondikeError as error:
        send(KlondikeError(str(error)))
    except Exception as error:
        send(KlondikeError(f"The solver failed in a worker: {type(error).__name__}: {error}"))


def _next_batch(pipe: Any) -> Any:
    with suppress(EOFError, OSError):
        return pickle.loads(pipe.recv_bytes())


def _exit_with_parent() -> None:
    """Compiled code releases the GIL, so this runs even in the middle of a long search."""
    multiprocess.parent_process().join()
    os._exit(1)
