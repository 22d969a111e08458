"""All that the solver tells a player at the table. It thinks on other threads, never under the
game's lock, and whatever it reveals is logged before it is shown.
"""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from klondike.core.moves import DRAW, Move
from klondike.core.position import Position
from klondike.events.commands import Consult, Play, PutBack, ShowSolution, Undo
from klondike.events.facts import HintStatus, status_of
from klondike.events.state import GameState
from klondike.frontends.app.game import Game
from klondike.frontends.app.live_game import LiveGame
from klondike.frontends.table.executor import Executor
from klondike.frontends.table.presence import presence_at
from klondike.frontends.table.views import Light, Mark, Notice
from klondike.solver.solution import SOLVE_BUDGET

_LIGHT_BUDGET = 1_000_000
_NEVER = "This deal could never be won, whatever was played."
_NO_WIN_FOUND = "The solver found no way to win this deal, and no proof that there is none."

# Kept by game, so that two tables that say the same thing cost one hint.
_logged_lights: WeakKeyDictionary[LiveGame, Light] = WeakKeyDictionary()


class Adviser:
    """Its methods are called under the game's lock. `tell` shows its news, with a notice if any."""

    def __init__(
        self, game: Game, executor: Executor, tell: Callable[[Notice | None], None]
    ) -> None:
        self._game, self._live, self._executor, self._tell = game, game._live, executor, tell
        self.hint: Mark | None = None
        self.light: Light | None = None
        self.can_finish: bool | None = False
        self.solution: list[Move] = []

    def look(self, light_on: bool) -> None:
        """Start on what depends on the position, which has changed."""
        position = self._live.state.position
        self.light = "checking" if light_on and not position.won else None
        self.can_finish = False if any(position.hidden) or position.won else None
        if self.light:
            self._start("light", partial(self._work_out_light, position))
        if self.can_finish is None:
            self._start("finish", partial(self._work_out_finish, position, play=False))

    def ask(self, request: str) -> None:
        """Begin a `hint`, `finish`, `rewind` or `show_solution`."""
        if self._live.state.won:
            return
        self._live.send(PutBack())
        state = self._live.state
        jobs = {
            "hint": partial(self._find_hint, state),
            "finish": partial(self._work_out_finish, state.position, play=True),
            "rewind": partial(self._rewind, state, then_solve=False),
            "show_solution": partial(self._solve, state),
        }
        self._tell(Notice("Thinking…", "busy"))
        self._start(request + " asked", partial(self._advise, jobs[request]))

    def step(self) -> None:
        """Play the next move of the solution."""
        if line := self.solution:
            self._live.send(Play(line[:1], "solution"))
            self.solution = line[1:]

    def _start(self, kind: str, job: Callable[[], None]) -> None:
        self._executor.start((self._game.id, kind), job)

    def _advise(self, job: Callable[[], None]) -> None:
        job()
        # Logged advice runs the clock, but the player may have left while it was worked out.
        presence_at(self._live).rest_if_unseen()

    def _untouched_since(self, state: GameState) -> bool:
        now = self._live.state
        return (now.position, now.selection, now.paused) == (state.position, None, state.paused)

    def _work_out_light(self, position: Position) -> None:
        verdict = self._live.hinter.verdict(position, _LIGHT_BUDGET)
        with self._live.lock:
            if self.light is None or self._live.state.position != position:
                return
            # One hint for each thing that it has to say, not one for each move.
            if verdict != _logged_lights.get(self._live):
                self._live.send(Consult("light", status_of(verdict)))
            self.light = _logged_lights[self._live] = verdict
            self._tell(None)

    def _work_out_finish(self, position: Position, play: bool) -> None:
        from klondike.solver.advice.finish import finishing_line

        line = finishing_line(position)
        with self._live.lock:
            if self._live.state.position != position:
                return
            self.can_finish = line is not None
            if play and line:
                self._live.send(Play(line, "finish"))
            refusal = Notice("Auto-finish needs every card face up and a sure win.", "warning")
            self._tell(refusal if play and not line else None)

    def _find_hint(self, state: GameState) -> None:
        hinter = self._live.hinter
        hint = hinter.hint(state.position)
        never = hint.status == "lost" and hinter.verdict(state.setup.opening) == "unwinnable"
        with self._live.lock:
            if not self._untouched_since(state):
                return
            self._live.send(Consult("move", hint.status, hint.move))
            self.hint = Mark.of(hint.move) if hint.move else None
            self._tell(Notice(_NEVER, "warning") if never else _hint_notice(hint.status, hint.move))

    def _solve(self, state: GameState) -> None:
        line = self._live.hinter.winning_line(state.position, SOLVE_BUDGET)
        if line is None:
            self._rewind(state, then_solve=True)
            return
        with self._live.lock:
            if self._untouched_since(state):
                self._begin_solution(line)

    def _rewind(self, state: GameState, then_solve: bool) -> None:
        review = self._game._review()
        with self._live.lock:
            if not self._untouched_since(state) or review.line != self._live.state.line:
                return
            self._live.send(Consult("rewind", status_of(review.verdict)))
            if not review.winning_line or review.last_winnable is None:
                never = review.verdict == "unwinnable"
                self._tell(Notice(_NEVER if never else _NO_WIN_FOUND, "warning"))
                return
            taken = review.line[review.last_winnable :]
            if taken:
                self._live.send(Undo(keep=review.last_winnable))
            if then_solve:
                self._begin_solution(review.winning_line)
            else:
                before = f"Back to just before {in_words(taken[0])}. " if taken else ""
                self._tell(Notice(f"{before}The game can be won from here."))

    def _begin_solution(self, line: list[Move]) -> None:
        self._live.send(ShowSolution())
        self.solution = line
        self._tell(None)


def _hint_notice(status: HintStatus, move: Move | None) -> Notice:
    if status == "lost":
        text = "This position is lost: it cannot be won. Undo to find another way."
        return Notice(text, "warning", ("rewind", "review"))
    if move is None:
        return Notice("No useful move is left. Undo to find another way.", "warning", ("rewind",))
    if status == "guess":
        return Notice(f"A guess, by rule of thumb: {in_words(move)}. It may not win.")
    return Notice(f"Hint: {in_words(move)}. It leads to a win.")


def in_words(move: Move) -> str:
    """The table spells out a card's move by itself."""
    return move if move.card else "a draw from the stock" if move == DRAW else "a redeal"
