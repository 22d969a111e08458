"""Looking after a library: audits against its caches, rebuilding them, imports and backups."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from klondike.core.errors import BadInput, quoted
from klondike.events.audit import Audit, examine, report
from klondike.events.chain import Finding, Log
from klondike.events.state import GameState
from klondike.store import log as logs
from klondike.store import results
from klondike.store.database import Database
from klondike.store.errors import UnusableLibrary, damaged, explained
from klondike.store.location import PathLike, library_path
from klondike.store.schema import restore_caches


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
    check_file(database)
    with database.writing() as db:
        restore_caches(db)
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


def import_log(database: Database, log: Log, state: GameState) -> bool:
    """Add an audited log to the library. False if it was there already, or has since grown."""
    with database.writing():
        if not logs.has_game(database, log.game):
            logs.add_game(database, log.events, state, imported=True)
            return True
        if logs.read_log(database, log.game).events[: len(log.events)] == log.events:
            return False
    raise BadInput(
        f"The library already has a different log of game {log.game}, so nothing was imported. "
        "Import it into another library."
    )


def check_file(database: Database) -> None:
    """Raise if SQLite finds the file's structure damaged."""
    with database.reading() as db:
        _check(db.conn, database.path)


def back_up(database: Database, destination: PathLike) -> Path:
    """Copy the library as it is at one moment. The copy appears whole and sound, or not at all."""
    target = library_path(destination)
    if target.exists():
        raise BadInput(f"{target} already exists, and a backup never overwrites a file.")
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        partial = Path(folder, target.name)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            with database.reading() as db:
                db.table_names()  # takes the read lock, waiting for a writer if need be
                try:
                    db.conn.backup(copy)
                except sqlite3.Error as error:
                    raise explained(error, str(target)) from None
            _check(copy, database.path)  # on the copy, so that play is not held up
        partial.replace(target)
    return target


def _check(connection: sqlite3.Connection, name: Path) -> None:
    try:
        verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        raise explained(error, str(name)) from None
    if verdict != "ok":
        raise damaged(str(name))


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
