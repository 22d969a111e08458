import ast
from pathlib import Path

import pytest

import klondike

ROOT = Path(__file__).parents[1]
MAY_USE = {
    "core": {"core"},
    "events": {"core", "events"},
    "solver": {"core", "solver"},
    "store": {"core", "events", "store"},
    "frontends": {"core", "events", "solver", "store", "frontends", "notebooks"},
    "notebooks": set(),
}
IMPURE = {"datetime", "os", "pathlib", "secrets", "socket", "sqlite3", "threading", "time"}


def imports(layer):
    for file in (ROOT / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((file, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{file} has a relative import"
                yield from ((file, [*node.module.split("."), alias.name]) for alias in node.names)


@pytest.mark.parametrize("layer", MAY_USE)
def test_imports_point_one_way(layer):
    ours = [(file, name) for file, name in imports(layer) if name[0] == "klondike"]
    assert [(file, name) for file, name in ours if not MAY_USE[layer] & set(name[1:2])] == []


@pytest.mark.parametrize("layer", ["core", "events"])
def test_the_rules_and_the_fold_have_no_clock_and_no_files(layer):
    assert [(file, name) for file, name in imports(layer) if name[0] in IMPURE] == []


def test_the_public_surface_is_deliberate():
    """Each of these names is promised for ever: adding one is a decision, removing one a break."""

    def public(thing):
        return " ".join(name for name in dir(thing) if not name.startswith("_"))

    assert public(klondike) == (
        "BadInput Conflict Game IllegalMove KlondikeError Library LibraryError audit deck "
        "environment play position solve vet"
    )
    assert all(callable(getattr(klondike, name)) for name in klondike.__all__)
    assert public(klondike.Library) == (
        "audit backup chance_given_up close event_rows game game_rows games import_game "
        "leaderboard new_game path player stats"
    )
    assert public(klondike.Game) == (
        "at audit deal draw events export fork hint hints id legal_moves line money move_count "
        "passes play position ranked redo replay restart review score seconds selection undo won"
    )
