"""A real JupyterLab, started by `klondike notebook`. It serves Notebook 7 too."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import contextmanager

import httpx
import nbformat
from playwright.sync_api import expect

from support.waiting import wait_for

_OFFLINE = [
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",
]
_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


class Lab:
    def __init__(self, folder, url, token):
        self.library = folder / "games.db"
        self.notebooks = folder / "data/klondike/notebooks"
        self.url, self._token = url, token

    def write(self, name, *cells):
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.notebooks / name)

    def open(self, page, path):
        """Go to a notebook, and wait for its kernel."""
        page.goto(f"{self.url}{path}?token={self._token}")
        wait_for_kernel(page)

    def end_kernels(self):
        with httpx.Client(base_url=self.url, params={"token": self._token}, trust_env=False) as api:
            for session in api.get("api/sessions", timeout=60).json():
                api.delete(f"api/sessions/{session['id']}", timeout=60)


@contextmanager
def running_lab(folder):
    token = secrets.token_hex(16)
    for name, values in _SETTINGS.items():
        file = folder / f"jupyter/lab/user-settings/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    homes = {
        "XDG_DATA_HOME": "data",
        "XDG_CONFIG_HOME": "config",
        "JUPYTER_CONFIG_DIR": "jupyter",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "IPYTHONDIR": "ipython",
    }
    command = [sys.executable, "-m", "klondike", "notebook", "--db", "games.db", "--no-browser"]
    flags = ["--allow-root", "--ip", "127.0.0.1", "--port=0"]
    flags += [f"--{app}.expose_app_in_browser=True" for app in ("LabApp", "JupyterNotebookApp")]
    with (folder / "lab.log").open("w") as log:
        process = subprocess.Popen(
            [*command, *flags, f"--IdentityProvider.token={token}", *_OFFLINE],
            cwd=folder,
            env=os.environ | {name: str(folder / home) for name, home in homes.items()},
            stdout=log,
            stderr=log,
        )

    def announced():
        assert process.poll() is None, (folder / "lab.log").read_text()
        return next((file.read_text() for file in folder.glob("runtime/jpserver-*.json")), "")

    try:
        yield Lab(folder, json.loads(wait_for(announced))["url"], token)
    finally:
        process.terminate()
        process.wait(60)


def wait_for_kernel(page):
    page.wait_for_function(
        """() => {
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
            return kernel?.connectionStatus === "connected" && kernel.status === "idle";
        }"""
    )


def command(page, name, **arguments):
    page.evaluate(
        "([name, args]) => void jupyterapp.commands.execute(name, args)", [name, arguments]
    )


def run_cell(page, index, wait=True):
    """Run a cell without moving the page, and return it."""
    page.evaluate(
        "index => { jupyterapp.shell.currentWidget.content.activeCellIndex = index }", index
    )
    cell = page.locator(".jp-Notebook:visible .jp-CodeCell").nth(index)
    prompt = cell.locator(".jp-InputPrompt")
    before = prompt.text_content()
    command(page, "notebook:run-cell")
    expect(prompt).not_to_have_text(before)
    if wait:
        expect(prompt).not_to_have_text("[*]:")
    return cell
