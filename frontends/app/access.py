"""What the front ends may reach behind `Library` and `Game`. None of it is public API."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from klondike.core.moves import Move
from klondike.events.state import GameState
from klondike.frontends.app.game import Game
from klondike.frontends.app.library import Library
from klondike.frontends.app.live_game import LiveGame
from klondike.store.database import Database

if TYPE_CHECKING:
    from klondike.frontends.app.review import Review


def database_of(library: Library) -> Database:
    return library._database


def library_of(game: Game) -> Library:
    return cast(Library, game._library)


def live_of(game: Game) -> LiveGame:
    """A game's state, lock and commands. Raises DamagedLog if its log fails the audit."""
    return game._live


def fork_of(library: Library, state: GameState, line: Sequence[Move]) -> Game:
    """A new, unranked game on the deal of `state`, with `line` already played."""
    return library._fork(state, line)


def unlogged_review(game: Game, attempt: int | None = None) -> "Review":
    """A review for a caller that goes on to `consult` before it shows any of it."""
    return game._review(attempt=attempt)
