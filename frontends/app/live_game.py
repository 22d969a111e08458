"""The one thing that changes a game: command, events, commit, then the new state."""

import threading
import time
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from klondike.core.errors import IllegalMove
from klondike.core.moves import Move
from klondike.core.rules import GAME_OVER
from klondike.events.audit import verified_state
from klondike.events.chain import Event
from klondike.events.commands import Command, Consult, Pause, Resume
from klondike.events.decide import decide
from klondike.events.state import GameState
from klondike.frontends.app.utc import utc_now
from klondike.store import log as logs
from klondike.store.database import Database
from klondike.store.errors import Conflict
from klondike.store.interrupts import uninterrupted

if TYPE_CHECKING:
    from klondike.solver.advice.hints import Hint, Hinter


class Listener(Protocol):
    def __call__(self, events: list[Event], /) -> None:
        """Told of each change, under the game's lock. No events: it caught up with a writer."""


class LiveGame:
    """A game being played. Any thread may send it commands."""

    def __init__(self, database: Database, state: GameState) -> None:
        self.database = database
        self.state = state
        self.imported = logs.is_imported(database, self.id)
        self.lock = threading.RLock()
        self._listeners: list[Listener] = []
        # The monotonic time at which the clock read zero. None while it stands, as it does in a
        # game just opened: the time since its last event was not spent at this table.
        self._origin: float | None = None

    @property
    def id(self) -> str:
        return self.state.setup.game

    @property
    def ranked(self) -> bool:
        return self.state.ranked and not self.imported

    @property
    def ticking(self) -> bool:
        return self._origin is not None

    def clock_ms(self, when: float | None = None) -> int:
        """The game clock now, or at the given `time.monotonic()`."""
        with self.lock:
            if self._origin is None:
                return self.state.clock
            moment = time.monotonic() if when is None else when
            return max(self.state.clock, int((moment - self._origin) * 1000))

    def send(
        self, command: Command, *, safe_up: bool = False, when: float | None = None
    ) -> list[Event]:
        """Commit what a command causes, and only then show it. If this raises, nothing was done.

        `when` is the `time.monotonic()` at which it really happened, if that was earlier.
        """
        with uninterrupted(), self.lock:
            while True:
                seen = _table_of(self.state)
                try:
                    return self._commit(command, safe_up, when)
                except (Conflict, IllegalMove):
                    if not self.catch_up():
                        raise
                # Another table that only stopped or started the clock has spoilt nothing.
                if seen != _table_of(self.state) and not isinstance(command, Pause | Resume):
                    raise Conflict

    def catch_up(self) -> bool:
        """Take in what another writer has added. False if there was nothing."""
        with uninterrupted(), self.lock:
            if logs.last_hash(self.database, self.id) == self.state.hash:
                return False
            self.state = verified_state(logs.read_log(self.database, self.id))
            if self.ticking:
                self._origin = None
                self._set_clock(time.monotonic())
            self._tell([])
            return True

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` after each change, until the returned function is called."""
        with self.lock:
            self._listeners = [*self._listeners, listener]

        def unsubscribe() -> None:
            with self.lock:
                self._listeners = [other for other in self._listeners if other is not listener]

        return unsubscribe

    def hint(self) -> "Hint":
        """Ask the solver, and log that it was asked. Taps go on while it thinks."""
        while True:
            position = self.state.position
            if position.won:
                raise IllegalMove(GAME_OVER)
            hint = self.hinter.hint(position)
            with uninterrupted(), self.lock:
                if self.state.position == position:
                    self.send(Consult("move", hint.status, hint.move))
                    return hint

    @cached_property
    def hinter(self) -> "Hinter":
        from klondike.solver.advice.hints import Hinter

        return Hinter(self.state.setup.opening, self.known_line())

    def known_line(self) -> list[Move]:
        """The stored winning line of a vetted deal; empty for any other."""
        from klondike.frontends.app.pool import vetted_deal

        number = self.state.setup.deal.number
        draw = self.state.position.draw
        vetted = None if number is None else vetted_deal(self.database, draw, number)
        return vetted.moves if vetted else []

    def _commit(self, command: Command, safe_up: bool, when: float | None) -> list[Event]:
        now = time.monotonic() if when is None else when
        events, state = decide(self.state, command, utc_now(), self.clock_ms(now), safe_up=safe_up)
        if events:
            logs.append(self.database, self.state.hash, events, state)
            self.state = state
        was_ticking = self.ticking
        if events or isinstance(command, Resume):
            self._set_clock(now)
        if events or self.ticking != was_ticking:
            self._tell(events)
        return events

    def _set_clock(self, now: float) -> None:
        if not self.state.running:
            self._origin = None
        elif self._origin is None:
            self._origin = now - self.state.clock / 1000

    def _tell(self, events: list[Event]) -> None:
        for listener in self._listeners:
            listener(events)


def _table_of(state: GameState) -> tuple[object, ...]:
    return state.position, state.selection, state.move_count, state.attempt
