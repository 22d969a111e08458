"""Sending wins in the background, so that play never waits on the network."""

import logging
import threading
from collections.abc import Callable

from klondike.frontends.app.rankings.account import Account

_FIRST_WAIT, _LONGEST_WAIT = 1.0, 30.0


class Uploader:
    """Its thread lives only while there is something to send, and no failure ends it."""

    def __init__(self, account: Account, on_change: Callable[[], None]) -> None:
        """`on_change` is called, on that thread, whenever the status or `busy` may be new."""
        self._account, self._on_change = account, on_change
        self._lock = threading.Lock()
        self._woken = threading.Event()
        self._closed = self.busy = False

    def wake(self) -> None:
        """Sync soon, and keep trying until it works. Returns at once."""
        with self._lock:
            self._woken.set()
            if not self.busy:
                threading.Thread(target=self._run, name="klondike-uploader", daemon=True).start()
                self.busy = True

    def close(self) -> None:
        self._closed = True
        self._woken.set()

    def _run(self) -> None:
        wait = _FIRST_WAIT
        while not self._closed:
            self._woken.clear()
            done = self._account.sync()
            if self._tell() and done:
                with self._lock:
                    if not self._woken.is_set():
                        self.busy = False
                        break
            else:
                self._woken.wait(wait)
                wait = min(2 * wait, _LONGEST_WAIT)
        self._tell()

    def _tell(self) -> bool:
        try:
            self._on_change()
        except Exception:
            logging.getLogger(__name__).debug("The account could not be shown", exc_info=True)
            return False
        return True
