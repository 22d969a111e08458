"""Checking a library's structure, without holding up the games being played in it."""

import sqlite3
from pathlib import Path

from klondike.store.database import Database
from klondike.store.errors import damaged, explained

# The tables that grow to gigabytes, each with the column that it is stored by.
_LONG_TABLES = {"events": "game", "verdicts": "rowid"}
_ROWS_A_READ = 20_000


def check_file(database: Database, *, skipping: tuple[str, ...] = ()) -> None:
    """Raise if the file's structure is damaged. Each of its many reads is short."""
    with database.reading() as db:
        tables = [table for table in db.table_names() if table not in skipping]
    for table in ("sqlite_master", *tables):
        if table not in _LONG_TABLES or _walk(database, table, _LONG_TABLES[table]) <= 1:
            check_table(database, table)


def check_table(database: Database, table: str) -> None:
    """Have SQLite check a table and its indexes, which it does in one read."""
    with database.reading() as db:
        quick_check(db.conn, database.path, db.quote(table))


def quick_check(connection: sqlite3.Connection, file: Path, scope: str = "1") -> None:
    """By default, of the whole file up to its first fault."""
    try:
        verdict = connection.execute(f"PRAGMA quick_check({scope})").fetchone()[0]
    except sqlite3.Error as error:
        raise explained(error, str(file)) from None
    if verdict != "ok":
        raise damaged(str(file))


def _walk(database: Database, table: str, key: str) -> int:
    """Step through all of a table's pages, which raises at a broken one. Counts the reads."""
    step = f"SELECT {key} FROM {table} WHERE {key} > ? ORDER BY 1 LIMIT 1 OFFSET {_ROWS_A_READ}"
    reached, reads = (-1,), 0
    while True:
        with database.reading() as db:
            row = db.execute(step, reached).fetchone()
        reads += 1
        if row in (None, reached):
            return reads
        reached = row
