"""`game.replay()`: a read-only table under ipywidgets controls."""

import threading
from typing import Any

import anywidget
import ipywidgets as widgets
import msgspec
import traitlets

from klondike.events.facts import Fact
from klondike.events.narration import clock_text
from klondike.events.state import GameState
from klondike.frontends.app.timeline import Timeline
from klondike.frontends.jupyter.table_widget import widget_module, with_stills
from klondike.frontends.table.bundle import styles
from klondike.frontends.table.views import Frame

_COLOURS = {"winnable": "#2e9e5b", "lost": "#c8372d", "unknown": "#9aa0a6"}
_SPEEDS = [("Recorded pace", 1), ("2× pace", 2), ("4× pace", 4), ("16× pace", 16)]
# The list holds one page of events, so that a step costs the same in a log of any length.
_PAGE = 200


class Board(anywidget.AnyWidget):
    """A table that is only looked at."""

    _esm = widget_module("viewer/notebook_board.js")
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
        return with_stills(super()._repr_mimebundle_(**options), self._position)


class Replay(widgets.VBox):  # type: ignore[misc]
    """Scrub, step or play through a log. `seq` is the event on show, and can be assigned."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._lock = threading.RLock()
        self._stop = threading.Event()
        self._page = -1
        self._syncing = False

        self._board = Board(timeline.state(1))
        self._slider = widgets.IntSlider(
            1, min=1, max=len(timeline), readout=False, layout={"width": "auto", "margin": "0"}
        )
        self._bands = widgets.HTML(layout={"margin": "0 8px"})
        self._status = widgets.Label()
        self._list = widgets.Select(layout={"flex": "1 1 240px", "height": "auto"}, rows=28)
        self._playing = widgets.ToggleButton(description="Play", layout={"width": "80px"})
        self._speed = widgets.Dropdown(options=_SPEEDS, layout={"width": "140px"})
        controls = [
            self._button("First", lambda: 1),
            self._button("Back", lambda: self.seq - 1),
            self._playing,
            self._button("Next", lambda: self.seq + 1),
            self._button("Last", lambda: len(timeline)),
            self._speed,
        ]
        table = widgets.Box([self._board], layout={"flex": "3 1 420px", "display": "block"})
        wrapping = {"flex_flow": "row wrap"}
        super().__init__(
            [
                widgets.HBox([*controls, self._status], layout=wrapping),
                self._slider,
                self._bands,
                widgets.HBox([table, self._list], layout=wrapping),
            ]
        )
        self._slider.observe(self._show, "value")
        self._list.observe(self._on_chosen, "index")
        self._playing.observe(self._on_play, "value")
        self._show()
        self._paint()
        threading.Thread(target=self._judge, daemon=True).start()

    @property
    def seq(self) -> int:
        return int(self._slider.value)

    @seq.setter
    def seq(self, seq: int) -> None:
        self._slider.value = seq

    def close(self) -> None:
        self._stop.set()
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        state = self._timeline.state(self.seq)
        still = {"text/plain": str(state), "image/svg+xml": state._repr_svg_()}
        return super()._repr_mimebundle_(**options) | still

    def _button(self, name: str, target: Any) -> widgets.Button:
        button = widgets.Button(description=name, layout={"width": "64px"})
        button.on_click(lambda _: setattr(self, "seq", target()))
        return button

    def _show(self, _: object = None) -> None:
        with self._lock:
            seq, timeline = self.seq, self._timeline
            state = timeline.state(seq)
            self._board.show(state, timeline.events[seq - 1].payload)
            self._status.value = (
                f"Event {seq} of {len(timeline)} · attempt {state.attempt} · "
                f"move {state.move_count} · {clock_text(state.clock)} · {timeline.outlook(seq)}"
            )
            page, row = divmod(seq - 1, _PAGE)
            self._syncing = True
            try:
                if page != self._page:
                    self._page = page
                    on_page = range(page * _PAGE + 1, min((page + 1) * _PAGE, len(timeline)) + 1)
                    self._list.options = [f"{n}. {timeline.sentence(n)}" for n in on_page]
                self._list.index = row
            finally:
                self._syncing = False

    def _on_chosen(self, change: Any) -> None:
        with self._lock:
            if not self._syncing and change["new"] is not None:
                self.seq = self._page * _PAGE + change["new"] + 1

    def _on_play(self, change: Any) -> None:
        self._stop.set()
        self._playing.description = "Pause" if change["new"] else "Play"
        if change["new"]:
            if self.seq == len(self._timeline):
                self.seq = 1
            self._stop = threading.Event()
            threading.Thread(target=self._play, args=[self._stop], daemon=True).start()

    def _play(self, stop: threading.Event) -> None:
        while (seq := self.seq) < len(self._timeline):
            if stop.wait(self._timeline.seconds_before(seq + 1) / self._speed.value):
                return
            self.seq += 1
        self._playing.value = False

    def _judge(self) -> None:
        for _ in self._timeline.judge():
            if self.comm is None:
                return
            self._paint()
        self._show()

    def _paint(self) -> None:
        bands = "".join(
            f'<div data-outlook="{outlook}" title="{outlook}" '
            f'style="flex:{count};background:{_COLOURS[outlook]}"></div>'
            for outlook, count in self._timeline.bands()
        )
        key = " ".join(
            f'<span style="color:{colour}">■</span> {outlook}&ensp;'
            for outlook, colour in _COLOURS.items()
        )
        self._bands.value = (
            f'<div style="display:flex;height:8px;border-radius:4px;overflow:hidden">{bands}</div>'
            f'<div style="font-size:12px;line-height:22px">{key}</div>'
        )
