from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from support.playing import ranked_win

FOLDER = Path(__file__).parents[1] / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
MUST_SHOW = {
    "play": [WIDGET],
    "play-better": ["That one move costs", "image/png", WIDGET],
    "replay-and-audit": [WIDGET, "lost the game", "Won in", ": clean", "claims score 11000"],
    "statistics": ["Draw 3, all deals: 1 of 1 won", "image/png"],
    "vetting": ["image/png"],
    "write-a-bot": ["The fair player: ", "image/png", WIDGET],
}


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def outputs_of(notebook, folder):
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()
    return str([cell.get("outputs") for cell in notebook.cells])


@pytest.mark.parametrize("name", sorted(file.stem for file in FOLDER.glob("*.ipynb")))
def test_the_notebook_runs(name, library, tmp_path):
    ranked_win(library, draw=3)
    notebook = read(name)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    outputs = outputs_of(notebook, tmp_path)
    assert [text for text in MUST_SHOW[name] if text not in outputs] == []


def test_an_empty_library_gets_a_sentence_and_no_blank_chart(tmp_path):
    outputs = outputs_of(read("statistics"), tmp_path)
    assert ("No games yet" in outputs, "image/png" in outputs) == (True, False)


def test_looking_back_at_a_game_of_ones_own_adds_nothing_to_the_library(library, tmp_path):
    game = library.new_game(3, 2)
    game.play("draw")
    notebook, advice = read("replay-and-audit"), 'game = klondike.Library().game("last")'
    assert advice in notebook.cells[0].source
    notebook.cells[1].source += f"\n{advice}"
    assert "could never be won" in outputs_of(notebook, tmp_path)
    assert library.games() == [game]
