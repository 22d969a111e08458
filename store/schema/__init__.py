"""The library's format: one migration for each version, never edited once it is released."""

from importlib.resources import files

from sqlite_utils import Database

from klondike.store.file_format import FileFormat

LIBRARY = FileFormat("library", b"KLDK")


@LIBRARY.migrations()
def version_1(db: Database) -> None:
    _run(db, "v1")


@LIBRARY.migrations()
def version_2(db: Database) -> None:
    _run(db, "v1", "results.sql")  # a cache that was dropped is no reason to refuse the library
    _run(db, "v2")


def _run(db: Database, version: str, suffix: str = ".sql") -> None:
    for script in sorted((files(__name__) / version).iterdir(), key=lambda file: file.name):
        if script.name.endswith(suffix):
            db.executescript(script.read_text(encoding="utf-8"))
