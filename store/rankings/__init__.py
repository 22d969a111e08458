"""The rankings server's file: one migration for each version, never edited once it is released."""

from importlib.resources import files

from sqlite_utils import Database

from klondike.store.file_format import FileFormat

RANKINGS = FileFormat("rankings file", b"KLRK")


@RANKINGS.migrations()
def version_1(db: Database) -> None:
    db.executescript((files(__name__) / "v1.sql").read_text(encoding="utf-8"))


@RANKINGS.migrations()
def version_2(db: Database) -> None:
    db.executescript((files(__name__) / "v2.sql").read_text(encoding="utf-8"))
