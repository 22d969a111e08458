"""A cache of the chance given up in each attempt, which takes seconds to work out."""

from collections.abc import Sequence
from contextlib import suppress

from klondike.store.database import Database
from klondike.store.errors import LibraryError


def read_given_up(database: Database, game: str, attempt: int, line: Sequence[str]) -> float | None:
    """None if it was never saved, or was saved for another line."""
    with database.reading() as db:
        row = db.execute(
            "SELECT given_up FROM reviews WHERE game = ? AND attempt = ? AND line = ?",
            [game, attempt, " ".join(line)],
        ).fetchone()
    return None if row is None else float(row[0])


def save_given_up(
    database: Database, game: str, attempt: int, line: Sequence[str], given_up: float
) -> None:
    """A library that cannot be written is no reason to withhold a review."""
    with suppress(LibraryError), database.writing() as db:
        db.execute(
            "REPLACE INTO reviews (game, attempt, line, given_up) VALUES (?, ?, ?, ?)",
            [game, attempt, " ".join(line), given_up],
        )
