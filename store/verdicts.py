"""What vetting found, and the ratings of winnable deals."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import msgspec

from klondike.core.deals import Deck
from klondike.core.moves import Move, parse_line
from klondike.store.database import Database


class SavedVerdict(NamedTuple):
    """A verdict with the limits under which it was reached. `moves` is the line as text."""

    verdict: Literal["winnable", "unwinnable", "unknown"]
    positions: int
    seconds: float
    budget: int
    memory: int
    moves: str


_FIELDS = ", ".join(SavedVerdict._fields)


def saved_verdicts(
    db: Database, deals: Sequence[tuple[int, int | Deck]]
) -> list[SavedVerdict | None]:
    """What is saved for each pair of a mode and a deal number or deck."""
    found = []
    with db.reading() as tables:
        for draw, deal in deals:
            column, value = _identity(deal)
            row = tables.conn.execute(
                f"SELECT {_FIELDS} FROM verdicts WHERE draw = ? AND {column} = ?", (draw, value)
            ).fetchone()
            found.append(SavedVerdict._make(row) if row else None)
    return found


def save_verdicts(db: Database, verdicts: Iterable[tuple[int, int | Deck, SavedVerdict]]) -> None:
    """Save verdicts, each with its mode and deal. Only `unknown` is ever replaced."""
    with db.writing() as tables:
        for draw, deal, saved in verdicts:
            column, value = _identity(deal)
            tables.conn.execute(
                f"INSERT INTO verdicts (draw, {column}, {_FIELDS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?) "
                f"ON CONFLICT (draw, {column}) WHERE {column} IS NOT NULL "
                f"DO UPDATE SET ({_FIELDS}) = (?3, ?4, ?5, ?6, ?7, ?8) WHERE verdict = 'unknown'",
                (draw, value, *saved),
            )


def winnable_deals(db: Database, draw: int, difficulty: str | None = None) -> list[int]:
    """The numbers of the winnable deals in rising order, or of those rated at a difficulty."""
    table, column = ("ratings", "difficulty") if difficulty else ("verdicts", "verdict")
    with db.reading() as tables:
        # One JSON array crosses from SQLite several times faster than a row for each deal.
        (numbers,) = tables.execute(
            f"SELECT json_group_array(deal) FROM {table} "
            f"WHERE draw = ? AND {column} = ? AND deal IS NOT NULL",
            (draw, difficulty or "winnable"),
        ).fetchone()
    return sorted(msgspec.json.decode(numbers, type=list[int]))


def saved_line(
    db: Database, draw: int, deal: int
) -> tuple[list[Move], int | None, str | None] | None:
    """A winnable deal's best line, with its par and difficulty if it has been rated."""
    with db.reading() as tables:
        row = tables.execute(
            "SELECT coalesce(ratings.moves, verdicts.moves), par, difficulty "
            "FROM verdicts LEFT JOIN ratings USING (draw, deal) "
            "WHERE draw = ? AND deal = ? AND verdict = 'winnable'",
            (draw, deal),
        ).fetchone()
    return (parse_line(row[0]), row[1], row[2]) if row else None


def save_rating(db: Database, draw: int, deal: int, moves: Sequence[Move], difficulty: str) -> None:
    """Keep a winnable deal's short line, whose length is its par, and its difficulty."""
    with db.writing() as tables:
        tables.execute(
            "REPLACE INTO ratings (draw, deal, par, difficulty, moves) VALUES (?, ?, ?, ?, ?)",
            (draw, deal, len(moves), difficulty, " ".join(moves)),
        )


def _identity(deal: int | Deck) -> tuple[str, int | str]:
    return ("deal", deal) if isinstance(deal, int) else ("deck", " ".join(deal))
