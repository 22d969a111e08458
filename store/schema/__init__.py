"""The library's format: one migration for each version, never edited once it is released."""

from importlib.resources import files

from sqlite_utils import Database

from klondike.store.file_format import FileFormat

LIBRARY = FileFormat("library", b"KLDK")


@LIBRARY.migrations()
def version_1(db: Database) -> None:
    for script in sorted((files(__name__) / "v1").iterdir(), key=lambda file: file.name):
        if script.name.endswith(".sql"):
            db.executescript(script.read_text(encoding="utf-8"))
