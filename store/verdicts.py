"""What vetting found, and the ratings of winnable deals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import msgspec

from klondike.core.deals import Deck
from klondike.core.moves import Move, parse_line
from klondike.store.database import Database

# A mode, and a deal number or a deck.
_Key = tuple[int, int | Deck]


class SavedVerdict(NamedTuple):
    """A verdict with the limits under which it was reached. `moves` is the line as text."""

    verdict: Literal["winnable", "unwinnable", "unknown"]
    positions: int
    seconds: float
    budget: int
    memory: int
    moves: str


_FIELDS = ", ".join(SavedVerdict._fields)


def saved_verdicts(db: Database, deals: Sequence[_Key]) -> list[SavedVerdict | None]:
    """What is saved for each of a few hundred deals."""
    keys = [(draw, *_identity(deal)) for draw, deal in deals]
    found = {}
    with db.reading() as tables:
        for draw, column in {key[:2] for key in keys}:
            values = [key[2] for key in keys if key[:2] == (draw, column)]
            for row in tables.conn.execute(
                f"SELECT {column}, {_FIELDS} FROM verdicts INDEXED BY verdicts_by_{column} "
                f"WHERE draw = ? AND {column} IN ({', '.join('?' * len(values))})",
                (draw, *values),
            ):
                found[draw, column, row[0]] = SavedVerdict._make(row[1:])
    return [found.get(key) for key in keys]


def save_verdicts(db: Database, verdicts: Iterable[tuple[_Key, SavedVerdict]]) -> None:
    """Save verdicts. Only `unknown` gives way, to a better try."""
    rows = defaultdict(list)
    for (draw, deal), saved in verdicts:
        column, value = _identity(deal)
        rows[column].append((draw, value, *saved))
    with db.writing() as tables:
        for column in rows:
            tables.conn.executemany(
                f"INSERT INTO verdicts (draw, {column}, {_FIELDS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?) "
                f"ON CONFLICT (draw, {column}) WHERE {column} IS NOT NULL "
                f"DO UPDATE SET ({_FIELDS}) = (?3, ?4, ?5, ?6, ?7, ?8) WHERE verdict = 'unknown' "
                "AND (?3 != 'unknown' OR ?6 > budget OR ?7 > memory)",
                rows[column],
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
