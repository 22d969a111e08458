from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from support.playing import ranked_win

FOLDER = Path(__file__).parents[1] / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
MUST_SHOW = {
    "play": [WIDGET],
    "replay-and-audit": [WIDGET, "lost the game", "Won in", ": clean", "claims score 11000"],
    "statistics": ["Draw 3, all deals: 1 of 1 won", "image/png"],
    "vetting": ["image/png"],
}


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.ipynb")), ids=lambda file: file.stem)
def test_the_notebook_runs(file, library, tmp_path):
    ranked_win(library, draw=3)
    notebook = nbformat.read(file, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = str([cell.get("outputs") for cell in notebook.cells])
    assert [text for text in MUST_SHOW[file.stem] if text not in outputs] == []
