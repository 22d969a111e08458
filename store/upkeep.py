"""Into and out of a library: imports and backups."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from klondike.core.errors import BadInput
from klondike.events.chain import Log
from klondike.events.state import GameState
from klondike.store import log as logs
from klondike.store.database import Database
from klondike.store.errors import explained
from klondike.store.integrity import quick_check
from klondike.store.location import PathLike, library_path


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
            quick_check(copy, database.path)  # on the copy, so that play is not held up
        partial.replace(target)
    return target
