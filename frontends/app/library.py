"""`Library`: one file of games and vetted deals."""

import secrets
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from weakref import WeakValueDictionary

from klondike.core.counts import checked_count
from klondike.core.deals import Deal, checked_mode, numbered_deal
from klondike.core.errors import BadInput
from klondike.core.moves import Move
from klondike.core.names import DEFAULT_NAME, checked_name
from klondike.events.audit import Audit, DamagedLog
from klondike.events.commands import Play
from klondike.events.decide import decide, first_event
from klondike.events.fold import begin
from klondike.events.state import GameState
from klondike.frontends.app import rows
from klondike.frontends.app.dealer import pool_deal
from klondike.frontends.app.exports import importable
from klondike.frontends.app.game import Game
from klondike.frontends.app.statistics import Statistics, statistics
from klondike.frontends.app.utc import utc_now
from klondike.store import log as logs
from klondike.store import results, upkeep
from klondike.store.database import Database
from klondike.store.location import PathLike
from klondike.store.options import read_option, write_option
from klondike.store.results import Standing

if TYPE_CHECKING:
    from klondike.frontends.app.deal_input import DealLike


class Library:
    """A library file: `path`, else `KLONDIKE_DB`, else the one in the user's data folder."""

    def __init__(self, path: PathLike | None = None) -> None:
        self._database = Database(path)
        # One Game for each id, so that every view of a game stays in step.
        self._games: WeakValueDictionary[str, Game] = WeakValueDictionary()
        self._games_lock = threading.Lock()

    @property
    def path(self) -> Path:
        return self._database.path

    @property
    def player(self) -> str:
        """The name that new games are dealt to. Assign to change it."""
        return read_option(self._database, "player", DEFAULT_NAME)

    @player.setter
    def player(self, name: str) -> None:
        write_option(self._database, "player", checked_name(name))

    def new_game(
        self, draw: int = 1, deal: "DealLike | None" = None, *, difficulty: str | None = None
    ) -> Game:
        """Deal a game and record it. With no `deal`, it is a vetted one of that difficulty."""
        draw = checked_mode(draw)
        if deal is None:
            return self._deal(numbered_deal(pool_deal(self._database, draw, difficulty)), draw)
        if difficulty is not None:
            raise BadInput("Give a deal or a difficulty, not both.")
        return self._deal(_resolved(deal), draw)

    def game(self, id: str) -> Game:
        """The game with this id. The start of an id will do, and `"last"` is the latest game."""
        game = self._game(logs.find_game(self._database, id))
        game._refresh()
        return game

    def games(self, draw: int | None = None) -> list[Game]:
        """The games of one mode or both, newest first. Each is replayed when it is first used."""
        games = [self._game(row.game) for row in results.summaries(self._database, _mode(draw))]
        for game in games:
            if game._loaded:
                game._refresh()
        return games

    def leaderboard(
        self, draw: int = 1, *, limit: int = 10, without_hints: bool = False
    ) -> list[Standing]:
        """The best ranked wins of a mode."""
        limit = checked_count(limit, "The limit")
        return results.leaderboard(
            self._database, checked_mode(draw), limit, without_hints=without_hints
        )

    def stats(self, draw: int | None = None) -> list[Statistics]:
        """Statistics for each mode, whole and by difficulty."""
        return statistics(self._database, _mode(draw))

    def game_rows(self, draw: int | None = None) -> list[dict[str, Any]]:
        """One flat row for each game, newest first, ready for a DataFrame."""
        return rows.game_rows(self._database, _mode(draw))

    def event_rows(self, game: str | None = None) -> Iterator[dict[str, Any]]:
        """One flat row for each event of a game, or of every game, ready for a DataFrame."""
        ids = [logs.find_game(self._database, game)] if game else logs.game_ids(self._database)
        return rows.event_rows(self._database, ids)

    def audit(self) -> Iterator[Audit]:
        """Audit every game in turn."""
        for game in logs.game_ids(self._database):
            yield upkeep.audit_game(self._database, game)

    def import_game(self, file: PathLike) -> Game:
        """Add the game in an export, unranked: all of it if it audits clean, else nothing."""
        log, state = importable(file)
        upkeep.import_log(self._database, log, state)
        return self.game(log.game)

    def backup(self, destination: PathLike) -> Path:
        """Copy the library to a new file. It is safe during play."""
        return upkeep.back_up(self._database, destination)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Library({str(self.path)!r})"

    def _resume(self, draw: int | None = None, deal: "DealLike | None" = None) -> Game:
        """The game to sit down to: the last one if it is unfinished and fits, else a new one."""
        last = results.last_played(self._database, _mode(draw))
        wanted = None if deal is None else _resolved(deal)
        if last and not last.won and (wanted is None or " ".join(wanted.deck) == last.deck):
            game = self.game(last.game)
            try:
                game._live  # noqa: B018 (a damaged log must not keep the player from a table)
            except DamagedLog:
                pass
            else:
                return game
        return self.new_game(draw or (last.draw if last and wanted is None else 1), wanted)

    def _fork(self, state: GameState, line: Sequence[Move]) -> Game:
        """A new game on the deal of `state`, with `line` already played."""
        origin = f"{state.setup.game}:{state.seq}"
        return self._deal(state.setup.deal, state.position.draw, origin, line)

    def _deal(
        self, deal: Deal, draw: int, forked_from: str | None = None, line: Sequence[Move] = ()
    ) -> Game:
        now = utc_now()
        first = first_event(secrets.token_hex(8), deal, draw, self.player, now, forked_from)
        moves, state = decide(begin(first), Play(list(line), "fork"), now, 0)
        logs.add_game(self._database, [first, *moves], state)
        return self.game(first.game)

    def _game(self, id: str) -> Game:
        with self._games_lock:
            return self._games.setdefault(id, Game(self, id))


def _mode(draw: int | None) -> int | None:
    return None if draw is None else checked_mode(draw)


def _resolved(deal: "DealLike") -> Deal:
    from klondike.frontends.app.deal_input import resolve_deal

    return resolve_deal(deal)
