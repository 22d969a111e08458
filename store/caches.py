"""What is derived from the logs: auditing it, and rebuilding it whatever state it is in."""

from collections.abc import Iterator

import sqlite_utils

from klondike.core.errors import quoted
from klondike.events.audit import Audit, examine, report
from klondike.events.chain import Finding
from klondike.store import log as logs
from klondike.store import results
from klondike.store.database import Database
from klondike.store.errors import UnusableLibrary
from klondike.store.integrity import check_file, check_table
from klondike.store.schema import LIBRARY

_CACHES = ("games", "reviews")


def audit_game(database: Database, game: str) -> Audit:
    """Audit a game's log, and check that its row in the lists and leaderboards agrees."""
    try:
        with database.reading():
            log = logs.read_log(database, game)
            cached = results.cached_row(database, game)
            provenance = logs.provenance(database, game)
    except UnusableLibrary as error:
        return report(game, [Finding(None, f"Its rows cannot be read: {error.__cause__}.")])
    findings, state = examine(log)
    if state is not None:
        findings += _cache_faults(cached, results.row_of(state, provenance))
    elif cached and cached["won"] and cached["ranked"]:
        findings.append(Finding(None, "It has a leaderboard row, which this log does not support."))
    return report(game, findings)


def rebuild_caches(database: Database) -> Iterator[Audit]:
    """Write each game's cached row again from its events. A faulty game is left with none."""
    check_file(database, skipping=_CACHES)
    for table in _CACHES:
        _discard_if_broken(database, table)
    with database.writing() as db:
        _restore_definitions(db)
        db.execute("DELETE FROM games WHERE NOT coalesce(game IN (SELECT game FROM logs), 0)")
        db.execute("DELETE FROM reviews")
    for game in logs.game_ids(database):
        audit = audit_game(database, game)
        if not audit.ok:
            with database.writing() as db:
                findings, state = examine(logs.read_log(database, game))
                if state is None:
                    results.drop_summary(db, game)
                else:
                    results.save_summary(db, state, logs.provenance(database, game))
            audit = report(game, findings)
        yield audit


def _cache_faults(cached: dict[str, object] | None, true: dict[str, object]) -> list[Finding]:
    cure = "`klondike rebuild` restores it."
    if cached is None:
        return [Finding(None, f"Its row in the list of games is missing. {cure}")]
    return [
        Finding(
            None,
            f"Its row in the lists and leaderboards has {name} {quoted(cached[name])}, "
            f"but the log gives {quoted(value)}. {cure}",
        )
        for name, value in true.items()
        if cached[name] != value
    ]


def _discard_if_broken(database: Database, table: str) -> None:
    with database.reading() as db:
        if table not in db.table_names():
            return
    try:
        check_table(database, table)
    except UnusableLibrary:
        database.abandon(table)


def _restore_definitions(db: sqlite_utils.Database) -> None:
    """Make the cache tables, their indexes and the views as a new library has them."""
    listing = "SELECT name, type, sql FROM sqlite_master WHERE sql IS NOT NULL"
    with sqlite_utils.Database(memory=True, execute_plugins=False) as model:
        LIBRARY.upgrade(model)
        derived = f"{listing} AND (type = 'view' OR tbl_name IN {_CACHES}) ORDER BY rowid"
        wanted = model.execute(derived).fetchall()
    for name, kind, sql in wanted:
        if db.execute(f"{listing} AND name = ?", [name]).fetchone() != (name, kind, sql):
            db.execute(f"DROP {kind} IF EXISTS {name}")
            db.execute(sql)
