"""A real marimo, which serves a notebook as an app."""

import os
import socket
import subprocess
import sys
import textwrap
from contextlib import contextmanager, suppress

from support.waiting import wait_for


@contextmanager
def running_marimo(folder, *cells):
    """Yields the app's address. Each cell can use `klondike`, and shows its last line's value."""
    source = "import marimo\napp = marimo.App()\nwith app.setup:\n    import klondike\n"
    for cell in cells:
        source += f"@app.cell\ndef _():\n{textwrap.indent(cell, '    ')}\n    return\n"
    (folder / "app.py").write_text(source, "utf-8")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    flags = ["--headless", "--no-token", "--host", "127.0.0.1", "--port", str(port)]
    homes = {"XDG_STATE_HOME": str(folder / "state"), "XDG_CACHE_HOME": str(folder / "cache")}
    with (folder / "marimo.log").open("w") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "marimo", "run", "app.py", *flags],
            cwd=folder,
            env=os.environ | homes | {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"},
            stdout=log,
            stderr=log,
        )

    def listening():
        assert process.poll() is None, (folder / "marimo.log").read_text()
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    try:
        wait_for(listening)
        yield f"http://127.0.0.1:{port}/"
    finally:
        process.terminate()
        process.wait(60)
