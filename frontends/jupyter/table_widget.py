"""The table in a notebook."""

from typing import TYPE_CHECKING, Any

import anywidget
import msgspec
import traitlets

from klondike.core.position import Position
from klondike.events.facts import Fact
from klondike.events.state import GameState
from klondike.frontends.table.bundle import linked, styles
from klondike.frontends.table.controller import Controller
from klondike.frontends.table.views import Frame, Reply, View

if TYPE_CHECKING:
    from klondike.frontends.app.game import Game
    from klondike.frontends.app.library import Library


def _widget_module(entry: str) -> str:
    return f"{linked(entry)}export default entry.default;"


def _with_stills(bundle: Any, position: Position) -> Any:
    """Add a text form and a picture, for viewers that have no kernel."""
    data, metadata = bundle
    return data | {"text/plain": str(position), "image/svg+xml": position._repr_svg_()}, metadata


class Table(anywidget.AnyWidget):
    """The card table. `game` is the game on it, which New Deal changes."""

    _esm = _widget_module("notebook_table.js")
    _css = styles()
    # Inputs and replies travel as messages, so no password is ever part of the widget's state.
    _view = traitlets.Dict().tag(sync=True)

    def __init__(self, library: "Library", game: "Game") -> None:
        super().__init__()
        self._controller = Controller(library, game, self._emit)
        self.on_msg(lambda _widget, message, _buffers: self._controller.receive(message))

    @property
    def game(self) -> "Game":
        return self._controller.game

    def close(self) -> None:
        if self.comm is not None and hasattr(self, "_controller"):
            self._controller.close()
        super().close()

    def __repr__(self) -> str:
        return f"<Table of {self.game!r}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return _with_stills(super()._repr_mimebundle_(**options), self.game.position)

    def _emit(self, message: View | Reply) -> None:
        if isinstance(message, View):
            self._view = msgspec.to_builtins(message)
        else:
            self.send(msgspec.to_builtins(message))


class Board(anywidget.AnyWidget):
    """A table that is only looked at."""

    _esm = _widget_module("viewer/notebook_board.js")
    _css = styles()
    _frame = traitlets.Dict().tag(sync=True)

    def __init__(self, state: GameState) -> None:
        super().__init__()
        self.show(state)

    def show(self, state: GameState, fact: Fact | None = None, caption: str = "") -> None:
        """Show a state. Given the fact that led to it, a refused tap or a hint is marked."""
        self._position = state.position
        self._frame = msgspec.to_builtins(Frame.of(state, fact, caption))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return _with_stills(super()._repr_mimebundle_(**options), self._position)
