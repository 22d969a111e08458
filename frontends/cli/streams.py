"""Standard output and error, set up so that no output is lost in silence."""

import io
import os
import sys


def prepare_streams() -> None:
    if sys.stdout is None:
        # It was closed, and Python would drop what is printed. Writing to this one fails.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    elif isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        # Under PYTHONUNBUFFERED, a write that a full disk cuts short raises nothing.
        sys.stdout = os.fdopen(sys.stdout.fileno(), "w", 1, sys.stdout.encoding, closefd=False)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A player's name must not stop a listing on a console that cannot show it.
            stream.reconfigure(errors="backslashreplace")


def drop_unwritten_output() -> None:
    """Python flushes again at exit, where a failure would change the exit status to 120."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
