"""The cache of each game's result, and the lists and leaderboards that are read from it."""

from collections.abc import Sequence
from typing import Any

import msgspec
import sqlite_utils
from msgspec import Struct

from klondike.core.score import POINTS
from klondike.events.state import GameState
from klondike.store.database import Database
from klondike.store.errors import LibraryError


class Summary(Struct, frozen=True):
    """A row of the `games` table."""

    game: str
    draw: int
    deal: int | None
    deck: str
    player: str
    started_at: str
    last_at: str
    events: int
    attempts: int
    moves: int
    clock: int
    hints: int
    won: bool
    score: int | None
    ranked: bool
    solution_shown: bool
    imported: bool
    forked: bool


class Standing(Struct, frozen=True):
    """A row of a leaderboard."""

    rank: int
    player: str
    score: int
    moves: int
    seconds: float
    hints: int
    deal: int | None
    draw: int
    won_at: str
    game: str


_FIELDS = Summary.__struct_fields__
_SELECT = f"SELECT {', '.join(f'games.{name}' for name in _FIELDS)} FROM games"
_SAVE = f"REPLACE INTO games ({', '.join(_FIELDS)}) VALUES ({', '.join('?' * len(_FIELDS))})"


def summary_of(state: GameState, imported: bool) -> Summary:
    setup = state.setup
    return Summary(
        game=setup.game,
        draw=state.position.draw,
        deal=setup.deal.number,
        deck=" ".join(setup.deal.deck),
        player=state.player,
        started_at=setup.started_at,
        last_at=state.at,
        events=state.seq,
        attempts=state.attempts_played,
        moves=state.move_count,
        clock=state.clock,
        hints=state.hints,
        won=state.won,
        score=state.score,
        ranked=state.ranked and not imported,
        solution_shown=state.solution_shown,
        imported=imported,
        forked=setup.forked_from is not None,
    )


def save_summary(db: sqlite_utils.Database, state: GameState, imported: bool) -> None:
    db.execute(_SAVE, msgspec.structs.astuple(summary_of(state, imported)))


def drop_summary(db: sqlite_utils.Database, game: str) -> None:
    db.execute("DELETE FROM games WHERE game = ?", [game])


def cached_row(database: Database, game: str) -> dict[str, Any] | None:
    """A game's cached values exactly as they are stored."""
    with database.reading() as db:
        row = db.execute(f"{_SELECT} WHERE game = ?", [game]).fetchone()
    return None if row is None else dict(zip(_FIELDS, row, strict=True))


def summaries(
    database: Database, draw: int | None = None, limit: int | None = None, offset: int = 0
) -> list[Summary]:
    """Games, newest first."""
    return _select(
        database,
        "JOIN logs USING (game) WHERE coalesce(draw = ?, 1) ORDER BY logs.id DESC LIMIT ? OFFSET ?",
        [draw, -1 if limit is None else limit, offset],
    )


def last_played(database: Database, draw: int | None = None) -> Summary | None:
    """The game most recently dealt or played in, in one mode or in either."""
    found = _select(
        database,
        "JOIN logs USING (game) WHERE turn > 0 AND coalesce(draw = ?, 1) "
        "ORDER BY turn DESC LIMIT 1",
        [draw],
    )
    return found[0] if found else None


def seen_deals(database: Database, draw: int) -> set[int]:
    with database.reading() as db:
        return {deal for (deal,) in db.execute("SELECT deal FROM games WHERE draw = ?", [draw])}


def leaderboard(
    database: Database,
    draw: int,
    limit: int = 10,
    *,
    without_hints: bool = False,
    player: str | None = None,
    deal: int | None = None,
) -> list[Standing]:
    """Ranked wins, best first. Ties go to fewer moves, then less time, then the earlier win."""
    wins = _select(
        database,
        "WHERE won AND ranked AND draw = ? AND NOT (? AND hints) AND coalesce(player = ?, 1) "
        "AND (? IS NULL OR deal = ?) ORDER BY score DESC, moves, clock, last_at LIMIT ?",
        [draw, without_hints, player, deal, deal, limit],
    )
    return [
        Standing(
            rank=rank,
            player=win.player,
            score=win.score or 0,
            moves=win.moves,
            seconds=win.clock / 1000,
            hints=win.hints,
            deal=win.deal,
            draw=win.draw,
            won_at=win.last_at,
            game=win.game,
        )
        for rank, win in enumerate(wins, 1)
    ]


def total_points(database: Database, player: str) -> int:
    with database.reading() as db:
        row = db.execute("SELECT total(points) FROM points WHERE player = ?", [player]).fetchone()
    return int(row[0])


def points_earned(database: Database, game: str) -> int:
    """A game's points: none unless it is the player's first ranked win of its deal and mode."""
    with database.reading() as db:
        row = db.execute(
            "SELECT first.game, first.draw FROM games AS this JOIN games AS first "
            "USING (player, draw, deck) WHERE this.game = ? AND first.won AND first.ranked "
            "ORDER BY first.last_at LIMIT 1",
            [game],
        ).fetchone()
    return POINTS[row[1]] if row and row[0] == game else 0


def _select(database: Database, clauses: str, values: Sequence[object]) -> list[Summary]:
    with database.reading() as db:
        rows = db.execute(f"{_SELECT} {clauses}", values).fetchall()
    try:
        named = [dict(zip(_FIELDS, row, strict=True)) for row in rows]
        return msgspec.convert(named, list[Summary], strict=False)
    except msgspec.ValidationError:
        raise LibraryError(
            f"The list of games in {database.path} is damaged. `klondike rebuild` restores it."
        ) from None
