"""The table in a native window. No Jupyter and no server are involved."""

import os
import queue
import subprocess
import sys
import threading
from importlib.util import find_spec
from typing import TYPE_CHECKING

import msgspec

from klondike.core.errors import KlondikeError
from klondike.frontends.game import Game
from klondike.frontends.library import Library
from klondike.frontends.table.controller import Controller
from klondike.frontends.table.page import window_page
from klondike.frontends.table.views import Reply, View

if TYPE_CHECKING:
    from webview import Window

_INSTEAD = "or play in a browser with `klondike notebook`"
_OPEN_QT = "import PySide6.QtWebEngineWidgets, PySide6.QtGui as gui; gui.QGuiApplication([])"
# The solver may be compiling when the window closes, and must not be cut off in native code.
_LAST_ERRANDS_SECONDS = 15


class _Bridge:
    """pywebview lets the page call each public method of this."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller

    def send(self, messages: list[object]) -> None:
        for message in messages:
            self._controller.receive(message)


def check_window_can_open() -> None:
    """Raise a sentence that says what to do, where Qt would abort the process."""
    linux = sys.platform.startswith("linux")
    if not all(map(find_spec, ("webview", "PySide6", "qtpy") if linux else ("webview",))):
        raise KlondikeError(
            'The window needs the desktop extra: run `pip install ".[desktop]"` in the '
            f"project's folder, {_INSTEAD}."
        )
    if linux:
        _check_qt()


def open_window(library: Library, game: Game) -> None:
    """Show the table until its window is closed."""
    import webview

    outbox: queue.SimpleQueue[View | Reply] = queue.SimpleQueue()
    controller = Controller(library, game, outbox.put)
    window = webview.create_window(
        "Klondike",
        html=window_page(),
        js_api=_Bridge(controller),
        width=1100,
        height=820,
        min_size=(360, 480),
        background_color="#14603c",
    )
    threading.Thread(target=_deliver, args=[outbox, window], daemon=True).start()
    try:
        webview.start(gui="qt" if sys.platform.startswith("linux") else None)
    except webview.WebViewException as error:
        raise KlondikeError(f"The window could not be opened: {error}") from None
    finally:
        controller.close()
    controller.errands.wait(_LAST_ERRANDS_SECONDS)


def _deliver(outbox: "queue.SimpleQueue[View | Reply]", window: "Window") -> None:
    """Running a script waits on the window, so it is never done under the game's lock."""
    window.events.loaded.wait()
    while not window.events.closed.is_set():
        window.run_js(f"window.klondikeReceive?.({msgspec.json.encode(outbox.get()).decode()})")


def _check_qt() -> None:
    if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise KlondikeError(f"There is no display for a window: run this on a desktop, {_INSTEAD}.")
    unboxed = os.environ.get("QTWEBENGINE_DISABLE_SANDBOX") or "--no-sandbox" in os.environ.get(
        "QTWEBENGINE_CHROMIUM_FLAGS", ""
    )
    if os.geteuid() == 0 and not unboxed:
        raise KlondikeError(
            f"The window does not run as root: use an ordinary account, {_INSTEAD}."
        )
    trial = subprocess.run([sys.executable, "-c", _OPEN_QT], capture_output=True, text=True)
    if "ImportError" in trial.stderr:
        cause = trial.stderr.rpartition("ImportError:")[2].strip()
        raise KlondikeError(f"Qt lacks a system library ({cause}): install it, {_INSTEAD}.")
    if trial.returncode:
        raise KlondikeError(
            "The display could not be opened: check that DISPLAY names a running one and that "
            f"libxcb-cursor0, libxcb-icccm4 and libxcb-keysyms1 are installed, {_INSTEAD}."
        )
