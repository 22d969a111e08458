"""One game at one table: what is played in it, and what the table has to say about it."""

from collections.abc import Callable

from klondike.core.position import PILES, Position, face_up, pile_of
from klondike.core.score import score
from klondike.events import commands, facts
from klondike.events.chain import Event
from klondike.events.narration import describe
from klondike.frontends.app.game import Game
from klondike.frontends.app.pool import rated_deal, vetted_deal
from klondike.frontends.app.utc import utc_today
from klondike.frontends.table import inputs
from klondike.frontends.table.adviser import Adviser
from klondike.frontends.table.executor import Executor
from klondike.frontends.table.gestures import command_for, late_command_for
from klondike.frontends.table.presence import presence_at
from klondike.frontends.table.rankings_messages import AccountLabel
from klondike.frontends.table.views import (
    DealLabel,
    Mark,
    Notice,
    Options,
    Phase,
    Score,
    Spread,
    View,
    Win,
)
from klondike.solver.pools.shipped import daily_deal
from klondike.store import results

TOO_LATE = Notice("The table changed before that tap arrived, so it was not played.", "warning")

_PLACES_NAMED = 100
_BUTTONS: dict[str, commands.Command] = {
    "put_back": commands.PutBack(),
    "undo": commands.Undo(),
    "redo": commands.Redo(),
    "restart": commands.Restart(),
    "pause": commands.Pause(),
    "resume": commands.Resume(),
}


class Session:
    """Everything here is guarded by the game's lock. `on_change` is told if cards have moved."""

    def __init__(
        self, game: Game, options: Options, executor: Executor, on_change: Callable[[bool], None]
    ) -> None:
        self.game, self.live, self.options = game, game._live, options
        self.presence = presence_at(self.live)
        self.adviser = Adviser(game, executor, self.tell)
        self.watched = False
        self.notice: Notice | None = None
        self.previous: str | None = None
        self._executor, self._on_change = executor, on_change
        self._refused: Mark | None = None
        self._said = ""
        self._label = self._deal_label()
        self._shown = self.live.state
        self.read_results()
        self._unsubscribe: Callable[[], None] | None = None

    def begin(self, watched: bool) -> None:
        with self.live.lock:
            self._unsubscribe = self.live.subscribe(self._on_events)
            self._shown, self.watched = self.live.state, watched
            self._look()
            if self._label.vetted and self._label.par is None:
                self._executor.start("rating", self._rate)

    def end(self) -> None:
        with self.live.lock:
            if self._unsubscribe:
                self._unsubscribe()
            self.adviser.light = None

    def play(self, given: inputs.Gesture | inputs.Press, late: bool) -> None:
        """Play an input. It is `late` if somebody else changed the table after it was made."""
        if isinstance(given, inputs.Press):
            self._press(given, late)
            return
        command = (late_command_for if late else command_for)(given, self.live.state)
        if command is None:
            self.refuse_as_late(given)
        else:
            self.live.send(command, safe_up=self.options.safe_up)

    def refuse_as_late(self, given: inputs.Gesture | inputs.Press) -> None:
        pile = getattr(given, "pile", None)
        self.live.send(commands.Refuse(pile if pile in PILES else None, TOO_LATE.text))

    def tell(self, notice: Notice | None) -> None:
        with self.live.lock:
            self.notice = notice or self.notice
            self._on_change(False)

    def use(self, options: Options) -> None:
        before, self.options = self.options, options
        if options.light != before.light:
            self._look()

    def watch(self, watched: bool, options: Options) -> None:
        """The table has come into sight or left it. Another may have changed the options."""
        with self.live.lock:
            self.watched, self.options = watched, options
            self._look()
            self.tell(None)

    def read_results(self) -> None:
        state, database = self.live.state, self.live.database
        draw = state.position.draw
        own = results.leaderboard(database, draw, 1, player=state.player)
        self._best = own[0].score if own else None
        self._win = None
        if state.won:
            board = results.leaderboard(database, draw, _PLACES_NAMED)
            place = next((row.rank for row in board if row.game == self.game.id), None)
            is_best = bool(own) and own[0].game == self.game.id
            self._win = Win(results.points_earned(database, self.game.id), place, is_best)

    def view(self, serial: int, acks: dict[str, int], account: AccountLabel, working: bool) -> View:
        state, adviser, clock = self.live.state, self.adviser, self.live.clock_ms()
        spread = Spread.of(state.position, state.selection)
        return View(
            serial=serial,
            acks=acks,
            game=self.game.id,
            attempt=state.attempt,
            seq=state.seq,
            spread=spread.face_down() if state.paused else spread,
            deal=self._label,
            player=state.player,
            account=account,
            options=self.options,
            moves=state.move_count,
            clock_ms=clock,
            phase=self._phase(),
            score=Score(score(state.move_count, clock)),
            best=self._best,
            win=self._win,
            ranked=self.live.ranked,
            hints=state.hints,
            can_undo=state.can_undo,
            can_redo=state.can_redo,
            can_finish=adviser.can_finish,
            solving=bool(adviser.solution),
            light=adviser.light,
            hint=adviser.hint,
            refused=self._refused,
            notice=self.notice,
            said=self._said,
            previous=self.previous,
            working=working,
        )

    def _look(self) -> None:
        # The light costs hints, so a table that nobody sees, as after a rerun cell, keeps it dark.
        self.adviser.look(self.options.light and self.watched)

    def _press(self, press: inputs.Press, late: bool) -> None:
        button = press.button
        if late and button in ("undo", "redo"):
            self.refuse_as_late(press)
        elif button in _BUTTONS:
            self.live.send(_BUTTONS[button])
        elif button == "solution_step":
            self.adviser.step()
        elif button == "stop_solution":
            self.adviser.solution = []
        else:
            self.adviser.ask(button)

    def _phase(self) -> Phase:
        state = self.live.state
        if state.won or state.paused:
            return "won" if state.won else "paused"
        if self.live.ticking:
            return "running"
        return "away" if state.begun else "waiting"

    def _on_events(self, events: list[Event]) -> None:
        before, state = self._shown, self.live.state
        self._shown = state
        moved = (state.position, state.selection) != (before.position, before.selection)
        if moved or not all(map(_passes_unseen, events)):
            self.notice = self._refused = self.adviser.hint = None
            self.adviser.solution = []
            told = events if len(events) <= 3 else [events[0], events[-1]]
            self._said = "".join(f"{describe(event).rstrip('.')}. " for event in told)
            self._said += "" if state.paused else _uncovered(before.position, state.position)
        if events and isinstance(refusal := events[-1].payload, facts.Refused):
            self._refused = Mark(refusal.card, refusal.pile)
            self.notice = Notice(refusal.reason, "warning")
        if state.position != before.position:
            self._look()
        if state.won and not before.won:
            self._executor.start("results", self._announce_win)
        self._on_change(moved)

    def _announce_win(self) -> None:
        with self.live.lock:
            self.read_results()
            self.tell(None)

    def _deal_label(self) -> DealLabel:
        number, draw = self.game.deal, self.game.draw
        if number is None:
            return DealLabel(None)
        vetted = vetted_deal(self.live.database, draw, number)
        if vetted is None:
            return DealLabel(str(number))
        daily = number == daily_deal(draw, utc_today())
        return DealLabel(str(number), True, daily, vetted.par, vetted.difficulty)

    def _rate(self) -> None:
        if self.game.deal is not None:
            rated_deal(self.live.database, self.game.draw, self.game.deal)
        self._label = self._deal_label()
        self.tell(None)


def _passes_unseen(event: Event) -> bool:
    """Whether an event leaves a hint, a notice or a running solution in place."""
    fact = event.payload
    if isinstance(fact, facts.Paused):
        return fact.away
    if isinstance(fact, facts.Hinted):
        return fact.kind in ("light", "review")
    return isinstance(fact, facts.Resumed | facts.Renamed)


def _uncovered(before: Position, after: Position) -> str:
    """For a screen reader: the cards that have come into view."""
    tops = [card for pile in PILES for card in face_up(after, pile)[-1:]]
    fresh = [card for card in tops if pile_of(before, card) is None or card in before.waste[:-1]]
    return f"{', '.join(fresh)} now showing." if 0 < len(fresh) <= 2 else ""
