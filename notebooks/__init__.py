"""The notebooks that ship with the package, and the user's own copies of them."""

import hashlib
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
from platformdirs import user_data_path

PLAY = "play.ipynb"

_WIDGET = "application/vnd.jupyter.widget-view+json"


def writable_copies() -> Path:
    """Copy the notebooks to the user's data folder, and return it. An edited copy is kept."""
    folder = user_data_path("klondike", appauthor=False) / "notebooks"
    marks = folder / ".shipped"
    marks.mkdir(parents=True, exist_ok=True)
    for source in files(__name__).iterdir():
        if source.name.endswith(".ipynb"):
            _refresh(folder / source.name, marks / f"{source.name}.sha256", source.read_bytes())
    _clear_dead_tables(folder / PLAY)
    return folder


def _refresh(copy: Path, mark: Path, shipped: bytes) -> None:
    """`mark` holds the digest of the version that was last copied."""
    copied = mark.read_bytes() if mark.exists() else None
    if not copy.exists() or _digest(copy.read_bytes()) == copied != _digest(shipped):
        copy.write_bytes(shipped)
        mark.write_bytes(_digest(shipped))


def _digest(notebook: bytes) -> bytes:
    """Of the text of the cells alone: running a notebook is not editing it."""
    cells = ["".join(cell.get("source", "")) for cell in _parsed(notebook)["cells"]]
    return hashlib.sha256(msgspec.json.encode(cells)).hexdigest().encode()


def _clear_dead_tables(copy: Path) -> None:
    """A widget saved from an earlier kernel would greet the player with an error."""
    notebook = _parsed(copy.read_bytes())
    dead = [
        cell
        for cell in notebook["cells"]
        if any(_WIDGET in output.get("data", ()) for output in cell.get("outputs", ()))
    ]
    for cell in dead:
        cell.update(outputs=[], execution_count=None)
    if dead:
        fresh = copy.with_suffix(".new")
        fresh.write_bytes(msgspec.json.format(msgspec.json.encode(notebook), indent=1))
        fresh.replace(copy)


def _parsed(notebook: bytes) -> dict[str, Any]:
    """A file that is no notebook reads as one with no cells."""
    try:
        whole = msgspec.json.decode(notebook, type=dict[str, Any])
        msgspec.convert(whole.get("cells"), list[dict[str, Any]])
    except (msgspec.MsgspecError, UnicodeDecodeError):
        return {"cells": []}
    return whole
