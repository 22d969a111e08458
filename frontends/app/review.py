"""A game's review: the solver's findings, put in words, with a way to try again."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from klondike.core.counts import checked_count
from klondike.core.errors import BadInput
from klondike.core.moves import Move
from klondike.core.position import Position
from klondike.core.rules import replay
from klondike.events.state import GameState
from klondike.frontends.app.pool import vetted_deal
from klondike.solver.advice.review import ReviewVerdict, review_line
from klondike.store.database import Database

if TYPE_CHECKING:
    from klondike.frontends.app.game import Game


@dataclass(frozen=True, repr=False)
class Review:
    """What is proved about a game's line, whose moves are counted from 1.

    `verdict` is `won`, `winnable` (still), `lost` (it could have been won), `unwinnable` (it never
    could) or `unknown`. A lost game has `losing_move`, or where the budget left doubt
    `losing_range`, the first and last move that it may be. `winning_line` wins from `position`,
    which comes after the first `last_winnable` moves. `par` is given for a won game.
    """

    game: str
    verdict: ReviewVerdict
    losing_move: int | None
    losing_range: tuple[int, int] | None
    last_winnable: int | None
    winning_line: list[Move]
    move_count: int
    par: int | None
    line: list[Move]
    position: Position
    _fork: Callable[[list[Move]], "Game"] | None = field(default=None, compare=False)

    def retry(self) -> "Game":
        """A new, unranked game from the last position that is known to be winnable."""
        if self._fork is None or not self.winning_line:
            raise BadInput(f"There is no winnable position to try again from. {self}")
        return self._fork(self.line[: self.last_winnable])

    def __str__(self) -> str:
        if self.verdict == "won":
            return self._against_par()
        if self.verdict == "unwinnable":
            return "This deal could never be won, whatever was played."
        if not self.winning_line:
            return "The budget was too small to tell whether this deal can be won."
        win = f"{self._first_play()} leads to a win in {len(self.winning_line)} moves"
        if self.losing_move is not None:
            move = self.line[self.losing_move - 1]
            return f"Move {self.losing_move}, {move}, lost the game. Instead, {win}."
        if self.losing_range is not None:
            first, last = self.losing_range
            return (
                f"One of moves {first} to {last} lost the game; the budget was too small to tell "
                f"which. In place of move {first}, {win}."
            )
        if self.verdict == "winnable":
            return f"This game can still be won: {win}."
        return (
            f"The game was winnable after move {self.last_winnable}, where {win}. "
            "The budget was too small to tell whether it still is."
        )

    def __repr__(self) -> str:
        return f"<Review: {self}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from klondike.frontends.jupyter.review_panel import review_panel

        widget = review_panel(self)._repr_mimebundle_(**options)
        return widget | {"text/plain": str(self)}

    def _first_play(self) -> str:
        first = next(move for move in self.winning_line if move.card)
        return first if first == self.winning_line[0] else f"drawing and then playing {first}"

    def _against_par(self) -> str:
        over = self.move_count - (self.par or 0)
        margin = f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "level with par"
        return f"Won in {self.move_count} moves: {margin} ({self.par})."


def review_game(
    state: GameState,
    budget: int,
    database: Database,
    fork: Callable[[list[Move]], "Game"] | None = None,
) -> Review:
    """Review the latest attempt. `budget` is for each position that the solver is asked about."""
    opening, number, line = state.setup.opening, state.setup.deal.number, state.line
    vetted = None if number is None else vetted_deal(database, opening.draw, number)
    budget = checked_count(budget, "The budget")
    found = review_line(opening, line, budget, vetted.moves if vetted else ())
    par = None
    if state.won:
        from klondike.solver.lines.shorten import shorten

        par = vetted.par if vetted and vetted.par else len(shorten(opening, line))
    return Review(
        game=state.setup.game,
        verdict=found.verdict,
        losing_move=found.losing_move,
        losing_range=found.losing_range,
        last_winnable=found.last_winnable,
        winning_line=found.winning_line,
        move_count=state.move_count,
        par=par,
        line=line,
        position=replay(opening, line[: found.last_winnable or 0]),
        _fork=fork,
    )
