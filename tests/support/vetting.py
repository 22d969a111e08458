"""Running `klondike vet` in the background, and comparing what runs found."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import psutil

from support import waiting

_LONGEST_RUN_SECONDS = 300


@contextmanager
def running(*arguments, env=None, **popen):
    """A Python process, killed with all its children when the block ends or its time is up.

    So reading the output of an endless run cannot wait for ever.
    """
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **popen},
        text=True,
        env={**os.environ, **(env or {})},
        start_new_session=True,
    ) as process:
        watchdog = threading.Timer(_LONGEST_RUN_SECONDS, _kill, [process])
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            _kill(process)


def _kill(process):
    if process.poll() is None:
        for child in [*psutil.Process(process.pid).children(recursive=True), process]:
            with suppress(psutil.Error):
                child.kill()


def vetting(*arguments, env=None):
    return running("-m", "klondike", "vet", "--json", *arguments, env=env)


def workers_of(pid):
    workers = []
    for child in psutil.Process(pid).children():
        with suppress(psutil.Error):
            if "spawn_main" in " ".join(child.cmdline()):
                workers.append(child)
    return workers


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_for(condition):
    """Workers may have the solver to compile first."""
    return waiting.wait_for(condition, seconds=180)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def findings(results):
    """Results from Python or JSON, without the one thing that differs between runs."""
    rows = (result if isinstance(result, dict) else result._asdict() for result in results)
    keys = ("deal", "draw", "verdict", "positions", "moves")
    return [tuple(row[key] for key in keys) for row in rows]
