"""One SQLite file, shared safely between threads and processes."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import sqlite_utils

from klondike.store.errors import explained, not_a_library
from klondike.store.file_format import FileFormat
from klondike.store.interrupts import uninterrupted
from klondike.store.location import IN_MEMORY, PathLike, library_path
from klondike.store.schema import LIBRARY

LOCK_WAIT_SECONDS = 10.0
_SMALLEST_DATABASE = 512


class Database:
    """A library file, created or upgraded as it is opened.

    It keeps SQLite's rollback journal, because home folders are often on NFS, where WAL does
    not work. A reader therefore holds writers up: keep every transaction short.
    """

    def __init__(self, path: PathLike | None = None, file_format: FileFormat = LIBRARY) -> None:
        self.path = library_path(path)
        self._lock = threading.RLock()
        # SQLite would take a one-byte file for an empty database, and overwrite it.
        if self.path != IN_MEMORY and self.path.exists():
            size = self.path.stat().st_size
            if 0 < size < _SMALLEST_DATABASE:
                raise not_a_library(str(self.path))
        try:
            connection = sqlite3.connect(
                self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._close = weakref.finalize(self, connection.close)
            self._db = sqlite_utils.Database(connection, execute_plugins=False)
            self._db.execute("PRAGMA synchronous = FULL")
        except sqlite3.Error as error:
            raise explained(error, str(self.path)) from None
        self._bring_up_to_date(file_format)

    def reading(self) -> AbstractContextManager[sqlite_utils.Database]:
        """A transaction that sees one state of the file."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite_utils.Database]:
        """A transaction that is on the disk, whole, when the block ends, or is not there at all."""
        # A deferred BEGIN fails at once, without waiting, when two writers meet.
        return self._transaction("BEGIN IMMEDIATE")

    def use_write_ahead_log(self) -> None:
        """Let readers go on during a commit. Only for a file on a local disk, with one writer."""
        try:
            with self._lock:
                self._db.enable_wal()
        except sqlite3.Error as error:
            raise explained(error, str(self.path)) from None

    def close(self) -> None:
        with self._lock:
            self._close()

    def _bring_up_to_date(self, file_format: FileFormat) -> None:
        with self.reading() as db:
            if not file_format.needs_upgrade(db, str(self.path)):
                return
        with self.writing() as db:
            # Another process may have got there between the two transactions.
            if file_format.needs_upgrade(db, str(self.path)):
                file_format.upgrade(db)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite_utils.Database]:
        with uninterrupted(), self._lock:
            try:
                if self._db.conn.in_transaction:
                    yield self._db
                    return
                self._db.execute(begin)
                try:
                    yield self._db
                    self._db.commit()
                finally:
                    self._db.rollback()
            except sqlite3.Error as error:
                raise explained(error, str(self.path)) from error
