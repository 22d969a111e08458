"""Sending wins in the background, so that play never waits on the network."""

import threading
from collections.abc import Callable
from contextlib import suppress

from klondike.frontends.app.rankings.account import Account
from klondike.store.errors import LibraryError

_FIRST_WAIT, _LONGEST_WAIT = 1.0, 30.0


class Courier:
    """Its thread lives only while there is something to send."""

    def __init__(self, account: Account, on_change: Callable[[], None]) -> None:
        """`on_change` is called, on that thread, whenever `account.status()` may be new."""
        self._account, self._on_change = account, on_change
        self._lock = threading.Lock()
        self._woken = threading.Event()
        self._running = self._closed = False

    def wake(self) -> None:
        """Sync soon, and keep trying until it works. Returns at once."""
        with self._lock:
            self._woken.set()
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="klondike-courier", daemon=True).start()

    def close(self) -> None:
        self._closed = True
        self._woken.set()

    def _run(self) -> None:
        wait = _FIRST_WAIT
        while not self._closed:
            self._woken.clear()
            done = False
            with suppress(LibraryError, OSError):
                done = self._account.sync()
                self._on_change()
            if done:
                with self._lock:
                    if not self._woken.is_set():
                        self._running = False
                        return
            else:
                self._woken.wait(wait)
                wait = min(2 * wait, _LONGEST_WAIT)
