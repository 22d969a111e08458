"""Standard output and error, set up so that no output is lost in silence."""

import io
import os
import sys
from typing import Any


class _StandardOutput(io.FileIO):
    """The system's error names no file, and would read as if the input or library were meant."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            cause = f"Standard output could not all be written: {error.strerror}"
            raise OSError(error.errno, cause) from None


def prepare_streams() -> None:
    if sys.stdout is None:
        # It was closed, and Python would drop what is printed. Writing to this one fails.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)
    buffer = getattr(sys.stdout, "buffer", None)
    # A Windows console is no FileIO, and stays as it is.
    if isinstance(getattr(buffer, "raw", buffer), io.FileIO):
        # Always buffered: under PYTHONUNBUFFERED, a write that a full disk cuts short is no error.
        sys.stdout = io.TextIOWrapper(
            io.BufferedWriter(_StandardOutput(sys.stdout.fileno(), "w", closefd=False)),
            sys.stdout.encoding,
            line_buffering=True,
        )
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
