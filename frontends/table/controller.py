"""The Python half of a table, the same for the notebook widget and the desktop window."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import msgspec

from klondike.core.errors import BadInput, KlondikeError
from klondike.core.position import STOCK
from klondike.events.commands import Rename
from klondike.frontends.app.dealer import any_shuffle
from klondike.frontends.app.game import Game
from klondike.frontends.app.library import Library
from klondike.frontends.app.utc import utc_today
from klondike.frontends.table import inputs
from klondike.frontends.table.answers import Answers
from klondike.frontends.table.envelope import Envelope, Request
from klondike.frontends.table.executor import Executor, sentence_for
from klondike.frontends.table.membership import Membership
from klondike.frontends.table.questions import Question
from klondike.frontends.table.replies import Replies
from klondike.frontends.table.session import Session
from klondike.frontends.table.views import Notice, Options, Reply, View
from klondike.solver.pools.difficulty import DIFFICULTIES
from klondike.solver.pools.shipped import daily_deal
from klondike.store.options import read_option, write_option

_OPTIONS = "table"
_NOT_A_CLIENT = ""


class Controller:
    """Plays the inputs of any number of clients, and emits each new view to all of them.

    Locks are taken in this order: `_turn`, then the game's, then `_emitting`.
    """

    def __init__(self, library: Library, game: Game, emit: Callable[[View | Reply], None]) -> None:
        self._library, self._emit = library, emit
        self._turn, self._emitting = threading.Lock(), threading.Lock()
        self.executor = Executor(self._show_error)
        self._answers = Answers(library)
        self._membership = Membership(library, self._publish)
        self._replies = Replies(emit)
        self._serial = 0
        self._said_working = False
        self._acks: dict[str, int] = {}
        self._onlookers: set[str] = set()
        # The serial of the first view to show each client's last change, and the present game.
        self._changes: dict[str, int] = {}
        self._seated = 0
        # The client whose input is being played, and the thread that plays it.
        self._author: tuple[str, int] | None = None
        self._difficulty: str | None = None
        self._session = self._sit(game)
        self._session.begin(watched=False)
        self._publish()

    @property
    def game(self) -> Game:
        return self._session.game

    def receive(self, message: object) -> None:
        """Handle one message from a client. Whatever goes wrong is shown, not raised."""
        try:
            envelope = msgspec.convert(message, Envelope)
        except msgspec.ValidationError as error:
            self._show_error(f"The table sent something unreadable: {error}.")
            return
        client, given = envelope.client, envelope.input
        if envelope.asks:
            self._replies.expect(client, envelope.n)
        if isinstance(given, Request):
            answer = partial(self._answer, given)
            job = partial(self._replies.work_out, client, envelope.n, answer)
            self.executor.start((client, envelope.n), job)
            return
        if isinstance(given, inputs.Fetch):
            self._catch_up(envelope)
            self._replies.resend(client, dict(given.awaited))
            return
        with self._turn:
            handled = self._acks.setdefault(client, 0)
            if isinstance(given, inputs.Hello | inputs.Here | inputs.Away):
                self._attend(client, given)
            elif envelope.n > handled and isinstance(given, inputs.Gesture | inputs.Press):
                self._play(envelope, given)
            elif envelope.n > handled and isinstance(given, inputs.Change):
                with self._handling(envelope):
                    self._change(given)

    def close(self) -> None:
        """Stop the clock, unless another table still shows the game."""
        with self._turn, suppress(KlondikeError):
            self._membership.close()
            self._session.end()
            for client in self._acks:
                self._session.presence.leave(client)

    def _attend(self, client: str, given: inputs.Hello | inputs.Here | inputs.Away) -> None:
        try:
            if isinstance(given, inputs.Hello):
                self.executor.start("warm up", _warm_up)
                self.executor.start("rankings", self._membership.sync)
                self._publish()
            elif isinstance(given, inputs.Here):
                self._onlookers.add(client)
                self._session.presence.arrive(client)
            else:
                self._onlookers.discard(client)
                self._session.presence.leave(client)
            if bool(self._onlookers) != self._session.watched:
                self._session.watch(bool(self._onlookers), self._options())
        except Exception as error:
            self._show_error(sentence_for(error))

    def _play(self, envelope: Envelope, given: inputs.Gesture | inputs.Press) -> None:
        session, client = self._session, envelope.client
        if given == inputs.Press("restart") and self.game.won:
            with self._handling(envelope):
                deal = session.live.state.setup.deal
                self._seat(self._library.new_game(self.game.draw, deal))
            return
        with session.live.lock, self._handling(envelope):
            late = any(at > envelope.seen for who, at in self._changes.items() if who != client)
            session.presence.hear(client)
            on_stock = isinstance(given, inputs.Tap) and given.pile == STOCK
            if envelope.seen < self._seated and not (on_stock or isinstance(given, inputs.Press)):
                session.refuse_as_late(given)
            else:
                session.play(given, late)

    @contextmanager
    def _handling(self, envelope: Envelope) -> Iterator[None]:
        """One view shows all that an input did, with its acknowledgement."""
        failure = None
        self._author = envelope.client, threading.get_ident()
        try:
            yield
        except Exception as error:
            failure = sentence_for(error)
        finally:
            with self._session.live.lock:
                if failure and not envelope.asks:
                    self._session.notice = Notice(failure, "error")
                    self._session.adviser.solution = []
                    # The taps queued behind this one counted on it, so they are late.
                    self._changes[_NOT_A_CLIENT] = self._serial + 1
                self._author = None
                self._acks[envelope.client] = envelope.n
                self._publish()
        if envelope.asks:
            self._replies.send(Reply(envelope.client, envelope.n, error=failure))

    def _change(self, given: inputs.Change) -> None:
        session = self._session
        match given:
            case inputs.NewDeal():
                self._seat(self._deal(given))
            case inputs.SetOption(name, on):
                options = msgspec.structs.replace(self._options(), **{name: on})
                write_option(self._library._database, _OPTIONS, options)
                with session.live.lock:
                    session.use(options)
            case inputs.Rename(name):
                self._library.player = name
                with session.live.lock:
                    session.live.send(Rename(name))
                    session.read_results()

    def _deal(self, wish: inputs.NewDeal) -> Game:
        draw, new_game = wish.draw or self.game.draw, self._library.new_game
        match wish.source:
            case "any":
                return new_game(draw, any_shuffle())
            case "daily":
                return new_game(draw, daily_deal(draw, utc_today()))
            case "typed":
                from klondike.core.formats import read_deal

                if not wish.text.strip():
                    raise BadInput("Type a deal number, or paste a deal.")
                return new_game(draw, read_deal(wish.text))
            case str(source):
                self._difficulty = source if source in DIFFICULTIES else None
        return new_game(draw, difficulty=self._difficulty)

    def _seat(self, game: Game) -> None:
        """Leave the present game for another."""
        old, new = self._session, self._sit(game)
        if game is old.game:
            return
        watching = [client for client in self._acks if client in old.presence]
        for client in watching:
            old.presence.leave(client)
        old.end()
        left = old.live.state
        new.previous = old.game.id if left.done and not left.won else None
        with new.live.lock:
            self._session, self._seated = new, self._serial + 1
            new.begin(old.watched)
            for client in watching:
                new.presence.arrive(client)

    def _sit(self, game: Game) -> Session:
        def on_change(moved: bool) -> None:
            if session is self._session:
                self._on_change(moved)

        session = Session(game, self._options(), self.executor, on_change)
        return session

    def _options(self) -> Options:
        return read_option(self._library._database, _OPTIONS, Options())

    def _on_change(self, moved: bool) -> None:
        client, thread = self._author or (_NOT_A_CLIENT, None)
        own = thread == threading.get_ident()
        if moved:
            self._changes[client if own else _NOT_A_CLIENT] = self._serial + 1
        if moved and self.game.won:
            self.executor.start("rankings", self._membership.sync)
        if not own:
            self._publish()

    def _publish(self) -> None:
        session = self._session
        with session.live.lock, self._emitting:
            if session is self._session:
                self._serial += 1
                self._said_working = self.executor.busy
                account = self._membership.label_for(session.game.id)
                self._emit(
                    session.view(self._serial, dict(self._acks), account, self._said_working)
                )

    def _catch_up(self, envelope: Envelope) -> None:
        if envelope.seen < self._serial or self._said_working != self.executor.busy:
            self._publish()

    def _show_error(self, sentence: str) -> None:
        self._session.tell(Notice(sentence, "error"))

    def _answer(self, request: Request) -> object:
        if not isinstance(request, Question):
            return self._membership.answer(request)
        answer = self._answers.to(request)
        if not isinstance(answer, Game):
            return answer
        with self._turn:
            self._seat(answer)
            self._publish()
        return None


def _warm_up() -> None:
    from klondike.solver.advice.hints import warm_up

    warm_up()
