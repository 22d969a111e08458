"""Tell front ends when a wait is for the compiler. Importing this does not load Numba."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

_listeners: list[Callable[[bool], object]] = []


@contextmanager
def watch_compiling(listener: Callable[[bool], object]) -> Iterator[None]:
    """Call `listener(True)` when compiling begins in this process, and `listener(False)` after it.

    Loading from the cache is not compiling. One answer may take a few functions, each with its own
    pair of calls. They come on the thread that compiles, so the listener must be quick.
    """
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def announce_compiling(compiling: bool) -> None:
    for listener in tuple(_listeners):
        listener(compiling)
