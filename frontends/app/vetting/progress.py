"""Progress bars: one for a terminal, and one for a notebook."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_LOG_SECONDS = 10.0


class TerminalBar:
    """A bar on standard error. Where that is not a terminal, a plain line now and then."""

    def __init__(self, goal: int) -> None:
        self._goal = goal
        self._log_at = time.monotonic() + _LOG_SECONDS
        self._bar: Any = None
        if sys.stderr.isatty():
            from rich import progress
            from rich.console import Console

            self._bar = progress.Progress(
                progress.TextColumn("Vetting"),
                progress.BarColumn(),
                progress.TextColumn("{task.completed:,} of {task.total:,}"),
                progress.TimeElapsedColumn(),
                progress.TimeRemainingColumn(),
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._task = self._bar.add_task("", total=goal)

    def show(self, done: int) -> None:
        if self._bar is not None:
            self._bar.start()
            self._bar.update(self._task, completed=done, refresh=True)
        elif time.monotonic() >= self._log_at:
            print(f"Vetting: {done:,} of {self._goal:,}", file=sys.stderr, flush=True)
            self._log_at = time.monotonic() + _LOG_SECONDS

    @contextmanager
    def lifted(self) -> Iterator[None]:
        """Take the bar away while other text is written to its terminal."""
        showing = self._bar is not None and self._bar.live.is_started
        self.close()
        yield
        if showing:
            self._bar.start()

    def close(self) -> None:
        if self._bar is not None and self._bar.live.is_started:
            self._bar.stop()


class NotebookBar:
    def __init__(self, goal: int) -> None:
        import ipywidgets
        from IPython.display import display

        self._goal = goal
        self._bar = ipywidgets.FloatProgress(max=1.0, description="Vetting")
        self._label = ipywidgets.Label(f"0 of {goal:,}")
        display(ipywidgets.HBox([self._bar, self._label]))  # type: ignore[no-untyped-call]

    def show(self, done: int) -> None:
        self._bar.value = done / self._goal
        self._label.value = f"{done:,} of {self._goal:,}"

    def close(self) -> None:
        self._bar.bar_style = "success" if self._bar.value == 1 else "warning"


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
