"""Ctrl-C from a test, for code that runs until it is interrupted."""

import _thread
import os
import signal
import sys
import time
from contextlib import contextmanager


@contextmanager
def interrupt_after(seconds):
    """Send SIGINT once, and again only if it lands in a finalizer, where Python drops it.

    An interrupt that the product itself swallows is not sent again, so the test still fails.
    """

    def send(delay):
        time.sleep(delay)
        os.kill(os.getpid(), signal.SIGINT)

    def send_again_if_dropped(dropped):
        if dropped.exc_type is KeyboardInterrupt:
            _thread.start_new_thread(send, (0.05,))
        else:
            report(dropped)

    report, sys.unraisablehook = sys.unraisablehook, send_again_if_dropped
    try:
        # `Thread.start` waits on a lock, and an early interrupt would land there.
        _thread.start_new_thread(send, (seconds,))
        yield
    finally:
        sys.unraisablehook = report
