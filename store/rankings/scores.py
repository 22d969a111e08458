"""Accepted results, and the boards that rank them."""

import zlib
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from klondike.core.score import POINTS
from klondike.store.database import Database

Outcome: TypeAlias = Literal["added", "repeated", "taken", "different", "no account"]


class Board(NamedTuple):
    draw: int
    deal: int | None = None
    without_hints: bool = False

    @property
    def key(self) -> str:
        deal = "" if self.deal is None else self.deal
        return f"{self.draw}/{deal}/{'no hints' if self.without_hints else ''}"


class Result(Struct, frozen=True):
    """A win as the server's own replay found it."""

    game: str
    fingerprint: str
    draw: int
    deal: int
    score: int
    moves: int
    clock: int
    hints: int
    export: bytes


class Entry(Struct, frozen=True):
    """A row of a board. `deal` is text, because JavaScript cannot hold every deal number."""

    rank: int
    name: str
    score: int
    moves: int
    seconds: float
    hints: int
    deal: str
    game: str
    received_at: str


class PointsEntry(Struct, frozen=True):
    rank: int
    name: str
    points: int


def add_result(database: Database, account: int, result: Result, now: str) -> Outcome:
    with database.writing() as db:
        if not db.execute("SELECT 1 FROM accounts WHERE id = ?", [account]).fetchone():
            return "no account"
        earlier = db.execute(
            "SELECT account, fingerprint FROM results WHERE game = ? OR fingerprint = ?",
            [result.game, result.fingerprint],
        ).fetchone()
        if earlier:
            if earlier[0] != account:
                return "taken"
            return "repeated" if earlier[1] == result.fingerprint else "different"

        deal, merit = [result.draw, result.deal], [result.score, result.moves, result.clock]
        db.execute(
            "UPDATE accounts SET points = points + ? WHERE id = ? AND NOT EXISTS "
            "(SELECT 1 FROM results WHERE account = accounts.id AND draw = ? AND deal = ?)",
            [POINTS[result.draw], account, *deal],
        )
        row = db.execute(
            "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [result.game, result.fingerprint, account, *deal, *merit, result.hints, now],
        ).lastrowid
        db.execute("INSERT INTO exports VALUES (?, ?)", [row, zlib.compress(result.export, 1)])
        for board in boards_of(result):
            db.execute(
                "INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (account, board) "
                "DO UPDATE SET score = excluded.score, moves = excluded.moves, "
                "clock = excluded.clock, result = excluded.result "
                "WHERE (-excluded.score, excluded.moves, excluded.clock) < (-score, moves, clock)",
                [account, board.key, *merit, row],
            )
    return "added"


def board_page(database: Database, board: Board, skip: int, count: int) -> tuple[int, list[Entry]]:
    """How many players the board has, and one page of them."""
    with database.reading() as db:
        (players,) = db.execute(
            "SELECT count(*) FROM bests WHERE board = ?", [board.key]
        ).fetchone()
        rows = db.execute(
            "SELECT name, score, moves, clock / 1000.0, hints, CAST(deal AS TEXT), game, "
            "received_at FROM results JOIN accounts ON accounts.id = account WHERE results.id IN "
            "(SELECT result FROM bests WHERE board = ? "
            " ORDER BY score DESC, moves, clock, result LIMIT ? OFFSET ?) "
            "ORDER BY score DESC, moves, clock, results.id",
            [board.key, count, skip],
        )
        return players, [Entry(rank, *row) for rank, row in enumerate(rows, skip + 1)]


def points_page(database: Database, skip: int, count: int) -> tuple[int, list[PointsEntry]]:
    with database.reading() as db:
        (players,) = db.execute("SELECT count(*) FROM accounts WHERE points > 0").fetchone()
        rows = db.execute(
            "SELECT name, points FROM accounts WHERE points > 0 "
            "ORDER BY points DESC, id LIMIT ? OFFSET ?",
            [count, skip],
        )
        return players, [PointsEntry(rank, *row) for rank, row in enumerate(rows, skip + 1)]


def standing(database: Database, account: int, board: Board) -> tuple[int, int, int] | None:
    """An account's rank, the number of players, and its best score; None if it has no win."""
    with database.reading() as db:
        best = db.execute(
            "SELECT score, moves, clock, result FROM bests WHERE account = ? AND board = ?",
            [account, board.key],
        ).fetchone()
        if best is None:
            return None
        ahead, players = db.execute(
            "SELECT total((-score, moves, clock, result) < (-?, ?, ?, ?)), count(*) "
            "FROM bests WHERE board = ?",
            [*best, board.key],
        ).fetchone()
    return int(ahead) + 1, players, best[0]


def points_of(database: Database, account: int) -> int:
    with database.reading() as db:
        row = db.execute("SELECT points FROM accounts WHERE id = ?", [account]).fetchone()
    return int(row[0]) if row else 0


def stored_export(database: Database, game: str) -> bytes | None:
    with database.reading() as db:
        row = db.execute(
            "SELECT zlib FROM exports JOIN results ON id = result WHERE game = ?", [game]
        ).fetchone()
    return zlib.decompress(row[0]) if row else None


def boards_of(result: Result) -> list[Board]:
    return [
        Board(result.draw, deal, without_hints)
        for deal in (None, result.deal)
        for without_hints in ((False,) if result.hints else (False, True))
    ]
