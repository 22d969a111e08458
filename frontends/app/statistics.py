"""A player's record, by mode and by difficulty."""

from collections.abc import Sequence
from statistics import median

from msgspec import Struct

from klondike.core.deals import MODES
from klondike.core.score import POINTS
from klondike.frontends.app.pool import pool_numbers
from klondike.solver.pools.difficulty import DIFFICULTIES
from klondike.store import results
from klondike.store.database import Database
from klondike.store.results import Summary

ALL, UNRATED = "all", "unrated"


class Statistics(Struct, frozen=True):
    """`games` counts each attempt with a move in it, so a restart is a game that was not won."""

    draw: int
    difficulty: str
    games: int
    wins: int
    streak: int
    best_streak: int
    best_score: int | None
    best_moves: int | None
    median_moves: float | None
    best_seconds: float | None
    median_seconds: float | None
    points: int


def statistics(database: Database, draw: int | None) -> list[Statistics]:
    """For each mode, a row for all its games, then one for each difficulty that was played."""
    table = []
    for mode in MODES if draw is None else (draw,):
        listed = reversed(results.summaries(database, mode))
        played = [game for game in listed if game.attempts and not (game.imported or game.forked)]
        rated: dict[int | None, str] = {
            deal: level for level in DIFFICULTIES for deal in pool_numbers(database, mode, level)
        }
        table.append(_record(mode, ALL, played, played))
        for level in (*DIFFICULTIES, UNRATED):
            games = [game for game in played if rated.get(game.deal, UNRATED) == level]
            if games:
                table.append(_record(mode, level, games, played))
    return table


def _record(
    draw: int, difficulty: str, games: Sequence[Summary], played: Sequence[Summary]
) -> Statistics:
    wins = [game for game in games if _is_win(game)]
    ranked = [game for game in wins if game.ranked]
    moves, seconds = [win.moves for win in ranked], [win.clock / 1000 for win in ranked]
    streak = best_streak = 0
    for game in games:
        if game.attempts > 1:
            streak = 0
        if _is_win(game):
            streak += 1
        elif game is not played[-1] or game.solution_shown:
            streak = 0  # the latest game may yet be won
        best_streak = max(best_streak, streak)
    return Statistics(
        draw=draw,
        difficulty=difficulty,
        games=sum(game.attempts for game in games),
        wins=len(wins),
        streak=streak,
        best_streak=best_streak,
        best_score=max((win.score or 0 for win in ranked), default=None),
        best_moves=min(moves, default=None),
        median_moves=median(moves) if ranked else None,
        best_seconds=min(seconds, default=None),
        median_seconds=round(median(seconds), 3) if ranked else None,
        points=POINTS[draw] * len({(win.player, win.deck) for win in ranked}),
    )


def _is_win(game: Summary) -> bool:
    return game.won and not game.solution_shown
