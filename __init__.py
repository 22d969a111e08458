"""Klondike solitaire: a card table for Jupyter, an auditable log and a fast solver.

The names in `__all__` are the public API. They load on first use, so the import is quick.
"""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from klondike.core.errors import BadInput, IllegalMove, KlondikeError
    from klondike.frontends.exports import audit
    from klondike.frontends.game import Game
    from klondike.frontends.library import Library
    from klondike.frontends.notebook import play
    from klondike.frontends.solving import solve
    from klondike.frontends.vetting import vet
    from klondike.store.errors import Conflict, LibraryError

__all__ = [
    "BadInput",
    "Conflict",
    "Game",
    "IllegalMove",
    "KlondikeError",
    "Library",
    "LibraryError",
    "audit",
    "play",
    "solve",
    "vet",
]

_HOMES = {
    "BadInput": "core.errors",
    "Conflict": "store.errors",
    "Game": "frontends.game",
    "IllegalMove": "core.errors",
    "KlondikeError": "core.errors",
    "Library": "frontends.library",
    "LibraryError": "store.errors",
    "audit": "frontends.exports",
    "play": "frontends.notebook",
    "solve": "frontends.solving",
    "vet": "frontends.vetting",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'klondike' has no attribute {name!r}")
    return getattr(_importlib.import_module(f"klondike.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
